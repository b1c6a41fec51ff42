"""A client's copy of the table: what it has been told, and the clocks that run on from there."""

import time

from kuhhandel import record
from kuhhandel.protocol.moments import MomentKind, moment_at
from kuhhandel.protocol.news import (
    Countdown,
    Held,
    News,
    Notice,
    Said,
    Story,
    TableState,
    Told,
    Update,
    WholeRecord,
)
from kuhhandel.protocol.requests import Request, SawFurther
from kuhhandel.rules import Event, Over, View, view_for
from kuhhandel.text.problems import Problem


class TableMirror:
    def __init__(self) -> None:
        self.table: TableState | None = None
        self.game_id: str | None = None
        self.told: list[Told] = []
        # The events that happened while this player was away, until they have been shown.
        self.missed: list[Event] = []
        self.view: View | None = None
        self.countdown: Countdown | None = None
        # While the host holds the table for a moment. `view` is already the one after it.
        self.held: Held | None = None
        # Of the game that has just ended.
        self.record: record.Record | None = None
        self.record_text = ""
        self._counted_at = 0.0
        self.moves_seen = 0

    def send(self, request: Request) -> None:
        """A session passes this on to the host."""

    @property
    def seconds_left(self) -> float:
        if self.countdown is None:
            return 0.0
        passed = time.monotonic() - self._counted_at if self.countdown.running else 0.0
        return max(0.0, self.countdown.left / 1000 - passed)

    @property
    def held_seconds_left(self) -> float:
        passed = time.monotonic() - self._counted_at
        return max(0.0, self.held.left / 1000 - passed) if self.held else 0.0

    @property
    def moment(self) -> tuple[MomentKind, float] | None:
        """The moment to show just now, and how far it is, from 0 to 1."""
        if self.held is None:
            return None
        return moment_at(self.held.events, 1 - self.held_seconds_left * 1000 / self.held.total)

    @property
    def events(self) -> list[Event]:
        return [told for told in self.told if not isinstance(told, Said | Notice)]

    def _apply(self, news: News) -> None:
        match news:
            case Update():
                self.view, self.countdown, self.held = news.view, news.countdown, news.held
                self._counted_at = time.monotonic()
                self.told += news.events
                self._follow_moves(news.moves)
            case TableState():
                if self.table and len(self.table.players) != len(news.players):
                    self.view = None
                self.table = news
            case Story(game, told):
                if game != self.game_id:
                    # An unsaved game that gives way to a lobby, with no result, is lost whole.
                    if game is None and not self.record and self.table and not self.table.saving:
                        self._follow_moves(0)
                    self.moves_seen = 0
                    self.view = self.record = self.held = None
                self.game_id, self.told = game, list(told)
                self.missed = self.events[-news.missed :] if news.missed else []
            case Said() | Notice():
                self.told.append(news)
            case WholeRecord(text):
                self._keep(text)

    def _follow_moves(self, moves: int) -> None:
        if moves < self.moves_seen:
            self.send(SawFurther(self.moves_seen))
        self.moves_seen = moves

    def _keep(self, text: str) -> None:
        try:
            whole = record.parse(text)
            game = whole.outcome()
        except Problem:
            return
        self.record, self.record_text, self.held = whole, text, None
        # It ended while we were away, so the last view still asks for a move.
        view = self.view
        if view and len(view.herds) == len(game.seats) and not isinstance(view.phase, Over):
            self.view, self.countdown = view_for(game, view.seat), None

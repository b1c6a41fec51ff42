"""Asking the coach about a game, and jumping to the decisions that it names."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from textwrap import wrap

from kuhhandel.bots.coach import review as coach
from kuhhandel.rules import Seat
from kuhhandel.text import likeness
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer
from kuhhandel_client.play.core.settings import player_name
from kuhhandel_client.play.core.text import short_names
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.play.visit.visit import VisitPage
from kuhhandel_client.words import coaching as words

# Its own thread, so that several guests who ask at once hold up no saving.
_thinker = ThreadPoolExecutor(1)
_SECONDS_BEFORE_SAYING_SO = 0.5
# The text for which the smallest terminal has room, with blank lines between the remarks.
_WIDTH, _LINES = 70, 10
_SLOW = "the coach is slow"


class Coaching:
    def __init__(self, page: Page, replay: Replay, go: Callable[[int], object]) -> None:
        """`go` shows a step of the game in the review."""
        self._page, self._replay, self._go = page, replay, go
        self._thinking: asyncio.Task[object] | None = None

    def ask(self) -> None:
        """About the seat last asked about, or else the player's own."""
        seat = self._own_seat() if self._replay.coached is None else self._replay.coached
        if seat is None:
            self._ask_whom()
        else:
            self._ask_about(seat)

    def _own_seat(self) -> Seat | None:
        names, mine = self._replay.frames[-1].names, likeness(self._own_name())
        people = [seat for seat in range(len(names)) if seat not in self._replay.header.bots]
        named = [seat for seat in people if likeness(names[seat]) == mine] or people
        return named[0] if len(named) == 1 else None

    def _own_name(self) -> str:
        """At a table it may differ from the one in the settings."""
        for page in self._page.visitor.pages:
            if isinstance(page, VisitPage) and (table := page.visit.table).seat is not None:
                return table.players[table.seat].name
        return player_name(self._page.visitor)

    def _ask_whom(self) -> None:
        seats = [
            Choice(str(seat + 1), name, partial(self._ask_about, seat))
            for seat, name in enumerate(self._replay.frames[-1].names)
        ]
        offer(self._page.visitor, _("Whose game should the coach look at?"), seats)

    def _ask_about(self, seat: Seat) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._replay.coached = seat
        self._thinking = self._page.tasks.start(self._think(seat))

    async def _think(self, seat: Seat) -> None:
        page, replay = self._page, self._replay
        if seat not in replay.remarks:
            say_so = partial(page.visitor.display.toast, _("The coach is thinking…"), seconds=1.5)
            page.tasks.set_timer(_SLOW, _SECONDS_BEFORE_SAYING_SO, say_so)
            thinking = _thinker.submit(coach.examine, replay.turns, seat)
            replay.remarks[seat] = await asyncio.wrap_future(thinking)
        page.tasks.stop_timer(_SLOW)
        if page.in_front:
            self._show(seat, replay.remarks[seat])

    def _show(self, seat: Seat, remarks: list[coach.Remark]) -> None:
        paragraphs, jumps = [], []
        for number, remark in enumerate(remarks, 1):
            names = short_names(self._replay.frames[remark.made.step].names, 12)
            paragraphs.append(f"{number}. {words.heading(remark)}\n{words.tell(remark, names)}")
            label = _("See turn {turn} in the review").format(turn=remark.made.turn)
            jumps.append(Choice(str(number), label, partial(self._go, remark.made.step)))
        title = _("The coach, to {name}")
        lines = sum(len(wrap(text, _WIDTH)) for each in paragraphs for text in each.splitlines())
        gap = "\n\n" if lines <= _LINES or self._page.visitor.in_browser else "\n"
        offer(
            self._page.visitor,
            title.format(name=self._replay.frames[-1].names[seat]),
            [*jumps, Choice("p", _("Another player…"), self._ask_whom)],
            gap.join(paragraphs) or _("The coach finds nothing to improve in this game."),
            wide=True,
        )

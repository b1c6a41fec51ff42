"""Past games and the standings. A game opens in the review."""

import asyncio
from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from kuhhandel.record import GameKind
from kuhhandel.record.standings import Standings, Summary
from kuhhandel.system.files import games_folder
from kuhhandel.text import clean
from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _, explain, ngettext
from kuhhandel_client.play.core import text
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.dialogs import Reading, tell
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.storage.history import Archive, History, PastGame, open_for_review
from kuhhandel_client.words import history as words

# While new files are being read: how long keys may have to wait, and how often the list grows.
SECONDS_AT_A_STRETCH = 0.02
SECONDS_BETWEEN_DRAWS = 0.3


class PastGamesView(NamedTuple):
    past: History
    games_title: str
    standings_title: str
    # The headings, then a row to each player; so many rows at the top share the lead.
    standings: Sequence[Sequence[str]]
    leaders: int
    # The selected game's scores, a piece to each player.
    details: Sequence[Line]
    notice: Line
    commands: Sequence[Choice]


class PastGamesPage(Page):
    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self._archive = Archive()
        self.past = self._archive.history()
        # The selected game, and whether the arrows are on the standings instead.
        self.cursor = 0
        self.on_standings = False
        self._solo = False
        # A display with more room sets this higher.
        self.longest_name = 15

    def view(self) -> PastGamesView:
        standings = self._standings
        most = max((each.wins for each in standings.totals), default=0)
        if self._selected:
            details = _scores(self._selected.summary, self.longest_name)
        else:
            details = [] if self._archive.unread else [line(words.no_games(), Tone.STRONG)]
        return PastGamesView(
            self.past,
            _("Past games"),
            words.title(standings),
            words.total_rows(standings),
            sum(0 < each.wins == most for each in standings.totals),
            details,
            self._notice(),
            self.shortcuts(),
        )

    def shortcuts(self) -> list[Choice]:
        other = _("games") if self.on_standings else _("standings")
        kind = _("together") if self._solo else _("solo")
        return [
            *only_if(
                self.past.games,
                Choice("enter", _("review"), self.review),
                Choice("s", other, self._swap, also=("tab", "left", "right")),
            ),
            *only_if(self.past.standings[1:], Choice("w", kind, self._swap_kind)),
            *only_if(self.past.problems, Choice("f", _("files left out"), self._show_problems)),
            Choice("escape", _("back"), self.close),
            Choice("q", _("quit"), self.visitor.ask_to_quit),
        ]

    def review(self) -> None:
        # Imported late, so that the list is quick to appear.
        from kuhhandel_client.play.review.page import ReviewPage
        from kuhhandel_client.play.review.replay import Replay

        if self._selected and self.in_front:
            try:
                replay = Replay(open_for_review(self._selected.file))
            except Problem as problem:
                tell(self.visitor, _("Past games"), clean(f"{explain(problem)}."))
            else:
                self.visitor.open(ReviewPage(self.visitor, replay))

    def on_open(self) -> None:
        self.reading = self.tasks.start(self._read_on())

    def on_close(self) -> None:
        super().on_close()
        self._archive.save()

    @property
    def _selected(self) -> PastGame | None:
        return self.past.games[self.cursor] if self.past.games else None

    @property
    def _standings(self) -> Standings:
        kinds = self.past.standings or [Standings(GameKind.LAN, 0, [])]
        return kinds[-1 if self._solo else 0]

    async def _read_on(self) -> None:
        rested = drawn = monotonic()
        for _file in self._archive.read():
            if monotonic() - drawn > SECONDS_BETWEEN_DRAWS:
                self._take_stock()
                drawn = monotonic()
            if monotonic() - rested > SECONDS_AT_A_STRETCH:
                await asyncio.sleep(0.003)
                rested = monotonic()
        self._archive.save()
        self._take_stock()

    def _take_stock(self) -> None:
        """A cursor that has been moved stays on its game."""
        selected = self._selected if self.cursor else None
        self.past = self._archive.history()
        keys = [game.summary.key for game in self.past.games]
        self.cursor = keys.index(selected.summary.key) if selected else 0
        self.changed()

    def _notice(self) -> Line:
        if left := len(self._archive.unread):
            said = ngettext("Reading {count} more game…", "Reading {count} more games…", left)
            return line(said.format(count=left), Tone.LOUD)
        if bad := len(self.past.problems):
            said = ngettext("{count} file is left out.", "{count} files are left out.", bad)
            return line(said.format(count=bad), Tone.ALARM)
        return BLANK

    def _swap(self) -> None:
        self.on_standings = not self.on_standings

    def _swap_kind(self) -> None:
        self._solo = not self._solo

    def _show_problems(self) -> None:
        folder = games_folder()
        lines = [line(clean(_("Folder: {folder}").format(folder=folder)), Tone.QUIET), BLANK]
        for file, problem in self.past.problems:
            place = _("{file}, line {line}") if problem.line else "{file}"
            name = place.format(file=file.relative_to(folder), line=problem.line)
            lines += [line(clean(name), Tone.LOUD), line(f"  {explain(problem.cause)}.")]
        self.visitor.open(Reading(self.visitor, _("Files left out"), lines))


def _scores(game: Summary, longest: int) -> list[Line]:
    names = text.short_names(words.players(game), longest)
    entries = [
        line("★ " * (seat in game.winners), Tone.LOUD)
        + text.name(names[seat], seat)
        + line(f" {game.scores[seat]}")
        for seat in sorted(range(len(names)), key=lambda seat: -game.scores[seat])
    ]
    return entries + [line(mark, Tone.QUIET) for mark in words.marks(game)]

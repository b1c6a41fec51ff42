"""Past games and the standings. A game opens in the review, and a player on their own page."""

import asyncio
from collections.abc import Sequence
from time import monotonic
from typing import NamedTuple

from kuhhandel.record.standings import Summary
from kuhhandel.system.files import games_folder
from kuhhandel.text import clean
from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _, explain, ngettext
from kuhhandel_client.play.core import text
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.dialogs import Reading, tell
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.home.career import CareerPage
from kuhhandel_client.play.home.season import Season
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
        self._season = Season(self._archive)
        # The selected game and player, and whether the arrows are on the standings.
        self.cursor = self.player_cursor = 0
        self.on_standings = False
        # A display with more room sets this higher.
        self.longest_name = 15

    @property
    def past(self) -> History:
        return self._season.past

    def view(self) -> PastGamesView:
        standings = self._season.standings
        if self._selected:
            details = _scores(self._selected.summary, self.longest_name)
        else:
            details = [] if self._archive.unread else [line(words.no_games(), Tone.STRONG)]
        return PastGamesView(
            self.past,
            _("Past games"),
            words.title(standings),
            self._season.rows,
            sum(each.rank == 1 for each in standings.totals),
            details,
            self._notice(),
            self.shortcuts(),
        )

    def shortcuts(self) -> list[Choice]:
        other = _("games") if self.on_standings else _("standings")
        enter = Choice("enter", _("review"), self.review)
        if self.on_standings:
            enter = Choice("enter", _("player"), self.open_player)
        return [
            *only_if(
                self.past.games,
                enter,
                Choice("s", other, self._swap, also=("tab", "left", "right")),
            ),
            *self._season.choices(),
            *only_if(self.past.problems, Choice("f", _("files"), self._show_problems)),
            Choice("escape", _("back"), self.close),
            # With every other key shown there is no room for its label.
            Choice("q", "" if self.past.problems else _("quit"), self.visitor.ask_to_quit),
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

    def open_player(self) -> None:
        totals = self._season.standings.totals
        if self.player_cursor < len(totals) and self.in_front:
            self.visitor.open(CareerPage(self.visitor, self._season, totals[self.player_cursor]))

    def on_open(self) -> None:
        self.reading = self.tasks.start(self._read_on())

    def on_close(self) -> None:
        super().on_close()
        self._archive.save()

    @property
    def _selected(self) -> PastGame | None:
        return self.past.games[self.cursor] if self.past.games else None

    async def _read_on(self) -> None:
        if not self._archive.unread:
            return
        rested = monotonic()
        due = rested + SECONDS_BETWEEN_DRAWS
        for _file in self._archive.read():
            if (began := monotonic()) > due:
                self._take_stock()
                # Thousands of games are slow to rate, which must not crowd out the reading.
                due = monotonic() + max(SECONDS_BETWEEN_DRAWS, 5 * (monotonic() - began))
            if monotonic() - rested > SECONDS_AT_A_STRETCH:
                await asyncio.sleep(0.003)
                rested = monotonic()
        self._archive.save()
        self._take_stock()

    def _take_stock(self) -> None:
        """A cursor that has been moved stays on its game."""
        selected = self._selected if self.cursor else None
        self._season.refresh()
        keys = [game.summary.key for game in self.past.games]
        self.cursor = keys.index(selected.summary.key) if selected else 0
        for page in self.visitor.pages:
            page.changed()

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

    def _show_problems(self) -> None:
        folder = games_folder()
        lines = [line(clean(_("Folder: {folder}").format(folder=folder)), Tone.QUIET), BLANK]
        for file, problem in self.past.problems:
            place = _("{file}, line {line}") if problem.line else "{file}"
            short = file.relative_to(folder) if file.is_relative_to(folder) else file
            name = place.format(file=short, line=problem.line)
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

"""Past games and the standings. A game opens in the review."""

import asyncio
from collections.abc import Sequence
from time import monotonic

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kuhhandel.record.standings import Summary
from kuhhandel.system.files import games_folder
from kuhhandel.text import clean
from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _, explain, ngettext
from kuhhandel_client.storage.history import Archive, PastGame, open_for_review
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.choices import Choice, find, only_if
from kuhhandel_client.ui.review.rows import Rows
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.screens.dialogs import Dialog, message
from kuhhandel_client.ui.widgets.bars import Hints
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.words import history as words

# While new files are being read: how long keys may have to wait, and how often the list grows.
SECONDS_AT_A_STRETCH = 0.02
SECONDS_BETWEEN_DRAWS = 0.3
_DATE, _NUMBER = 12, 8
_SIDE_BY_SIDE = 150


class PastGamesScreen(BaseScreen):
    CSS_PATH = "past_games.tcss"

    def __init__(self) -> None:
        super().__init__()
        self._archive = Archive()
        self.past = self._archive.history()

    def body(self) -> ComposeResult:
        self._games = Rows("games", self._game_row, self._activate, self._review)
        self._totals = Rows("totals", self._total_row, self._activate)
        self._games.active = True
        self._details, self._notice = Panel("details"), Panel("notice")
        self._hints = Hints(lambda choice: choice.action(), "hints")
        yield Vertical(self._totals, self._games, id="lists")
        yield from (self._details, self._notice, self._hints)

    def on_mount(self) -> None:
        self.run_worker(self._read_on())

    def on_unmount(self) -> None:
        self._archive.save()

    def redraw(self) -> None:
        self.set_class(self.size.width >= _SIDE_BY_SIDE, "side-by-side")
        self._games.count, self._totals.count = len(self.past.games), len(self.past.totals)
        self._games.entitle(Content(_("Past games")))
        count = self._games.count
        title = ngettext("Standings after {count} game", "Standings after {count} games", count)
        self._totals.entitle(Content(title.format(count=count)))
        self._games.draw()
        self._totals.draw()
        width = self.size.width - 2
        self._details.put([paint.centre(line, width) for line in self._describe(width)])
        self._notice.put([paint.centre(self._news(), width)])
        self._hints.offer(self._commands())

    def press(self, key: str) -> bool:
        if choice := find(self._commands(), key):
            choice.action()
        return bool(choice) or (self._games if self._games.active else self._totals).press(key)

    @property
    def _selected(self) -> PastGame | None:
        return self.past.games[self._games.cursor] if self.past.games else None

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
        selected = self._selected if self._games.cursor else None
        self.past = self._archive.history()
        keys = [game.summary.key for game in self.past.games]
        self._games.cursor = keys.index(selected.summary.key) if selected else 0
        if self.ready:
            self.redraw()

    def _game_row(self, index: int | None, width: int) -> Content:
        column = min(max((width - _DATE - _NUMBER) // 4, 14), 24)
        rest = width - _DATE - column - _NUMBER - 2
        if index is None:
            date, winner, score, players = words.game_columns()
            style = ""
        else:
            game = self.past.games[index].summary
            winners = [game.players[seat] for seat in game.winners]
            date, score, style = words.day(game), str(max(game.scores)), paint.LOUD
            winner = _listed(winners, column) or words.nobody()
            players = _listed(game.players, rest)
        return (
            paint.pad(paint.text(paint.shorten(date, _DATE - 1)), _DATE)
            + paint.pad(paint.text(paint.shorten(winner, column), style), column)
            + paint.text(f"{score:>{_NUMBER}}  {players}")
        )

    def _total_row(self, index: int | None, width: int) -> Content:
        if index is None:
            name, *numbers = words.total_columns()
            style = ""
        else:
            total = self.past.totals[index]
            name, numbers = total.name, [str(n) for n in (total.games, total.wins, total.best)]
            style = paint.LOUD if total.wins and total.wins == self.past.totals[0].wins else "bold"
        right = paint.text("".join(f"{number:>{_NUMBER}}" for number in numbers))
        return paint.spread(paint.text(name, style), right, min(width, _DATE + 14 + 3 * _NUMBER))

    def _describe(self, width: int) -> list[Content]:
        """The selected game's scores in full, with no name broken across the two lines."""
        if not self._selected:
            return [] if self._archive.unread else [paint.text(words.no_games(), "bold")]
        lines = [Content()]
        for entry in _scores(self._selected.summary, 20 if width >= 90 else 15):
            if lines[-1].cell_length + entry.cell_length + 3 > width:
                lines.append(Content())
            lines[-1] += Content("   " if lines[-1] else "") + entry
        return lines

    def _news(self) -> Content:
        if left := len(self._archive.unread):
            text = ngettext("Reading {count} more game…", "Reading {count} more games…", left)
            return paint.text(text.format(count=left), paint.LOUD)
        if bad := len(self.past.problems):
            text = ngettext("{count} file is left out.", "{count} files are left out.", bad)
            return paint.text(text.format(count=bad), paint.ALARM)
        return Content()

    def _commands(self) -> list[Choice]:
        other = self._totals if self._games.active else self._games
        swap = _("standings") if self._games.active else _("games")
        return [
            *[
                Choice("enter", _("review"), self._review),
                Choice("s", swap, lambda: self._activate(other), also=("tab", "left", "right")),
            ]
            * bool(self.past.games),
            *only_if(self.past.problems, Choice("f", _("files left out"), self._show_problems)),
            Choice("escape", _("back"), self._leave),
            Choice("q", _("quit"), self.app.ask_to_quit),
        ]

    def _activate(self, rows: Rows) -> None:
        self._games.active, self._totals.active = rows is self._games, rows is self._totals
        self.redraw()

    def _review(self) -> None:
        from kuhhandel_client.ui.review.screen import ReviewScreen

        if self._selected and self.app.screen is self:
            try:
                self.app.push_screen(ReviewScreen(open_for_review(self._selected.file)))
            except Problem as problem:
                self.app.push_screen(message(_("Past games"), clean(f"{explain(problem)}.")))

    def _show_problems(self) -> None:
        folder, lines = games_folder(), []
        for file, problem in self.past.problems:
            place = _("{file}, line {line}") if problem.line else "{file}"
            name = place.format(file=file.relative_to(folder), line=problem.line)
            cause = paint.text(f"  {explain(problem.cause)}.")
            lines += [paint.text(clean(name), paint.LOUD), cause]
        heading = paint.text(clean(_("Folder: {folder}").format(folder=folder)), paint.QUIET)
        self.app.push_screen(LeftOut([heading, Content(), *lines]))

    def _leave(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()


class LeftOut(Dialog):
    def __init__(self, lines: Sequence[Content]) -> None:
        super().__init__()
        self._lines = lines

    def body(self) -> ComposeResult:
        page = VerticalScroll(Static(Content("\n").join(self._lines)), classes="page")
        page.border_title = Content(_("Files left out"))
        hints = Hints(lambda choice: choice.action(), "hints")
        hints.offer([Choice("escape", _("back"), self.cancel)])
        yield from (page, hints)


def _listed(names: Sequence[str], width: int) -> str:
    """Every name, the longest giving way first."""
    listed = ""
    for longest in range(max(map(cell_len, names), default=0), 2, -1):
        listed = ", ".join(paint.short_names(names, longest))
        if cell_len(listed) <= width:
            return listed
    return listed or ", ".join(names)


def _scores(game: Summary, longest: int) -> list[Content]:
    names = paint.short_names(game.players, longest)
    entries = [
        paint.text("★ " * (seat in game.winners), paint.LOUD)
        + paint.text(names[seat], paint.seat_style(seat))
        + paint.text(f" {game.scores[seat]}")
        for seat in sorted(range(len(names)), key=lambda seat: -game.scores[seat])
    ]
    return entries + [paint.text(_("Ended early"), paint.QUIET)] * game.early

"""Past games and the standings, in two lists."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from kuhhandel_client.play.core.text import Line, short_names, shorten
from kuhhandel_client.play.home.past_games import PastGamesPage
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import CommandBar
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.rows import Rows
from kuhhandel_client.words import history as words

_DATE, _NAME, _NUMBER, _RANK = 12, 22, 8, 3
_SIDE_BY_SIDE = 150


class PastGamesScreen(BaseScreen[PastGamesPage]):
    CSS_PATH = "past_games.tcss"

    def body(self) -> ComposeResult:
        self._games = Rows("games", self._game_row, self._moved, self.page.review)
        self._totals = Rows("totals", self._total_row, self._moved, self.page.open_player)
        self._view = self.page.view()
        self._details, self._notice = Panel("details"), Panel("notice")
        self._commands = CommandBar(self.page.take_click, "commands")
        yield Vertical(self._totals, self._games, id="lists")
        yield from (self._details, self._notice, self._commands)

    def redraw(self) -> None:
        page, width = self.page, self.size.width - 2
        page.longest_name = 20 if width >= 110 else 11
        self._view = view = page.view()
        self.set_class(self.size.width >= _SIDE_BY_SIDE, "side-by-side")
        self._games.count, self._totals.count = len(view.past.games), len(view.standings) - 1
        self._games.active, self._totals.active = not page.on_standings, page.on_standings
        self._games.cursor, self._totals.cursor = page.cursor, page.player_cursor
        for rows, title in (self._games, view.games_title), (self._totals, view.standings_title):
            rows.entitle(title)
            rows.draw()
        page.player_cursor = self._totals.cursor
        self._details.put([paint.centre(line, width) for line in _flow(view.details, width)])
        self._notice.put([paint.centre(paint.line(view.notice), width)])
        self._commands.offer(view.commands)

    def press(self, key: str) -> bool:
        return (self._totals if self.page.on_standings else self._games).press(key)

    def _moved(self, rows: Rows) -> None:
        self.page.cursor, self.page.on_standings = self._games.cursor, rows is self._totals
        self.page.player_cursor = self._totals.cursor
        self.redraw()

    def _game_row(self, index: int | None, width: int) -> Content:
        column = min(max((width - _DATE - _NUMBER) // 4, 14), 24)
        rest = width - _DATE - column - _NUMBER - 2
        if index is None:
            date, winner, score, players = words.game_columns()
            style = ""
        else:
            game = self.page.past.games[index].summary
            winners = [words.players(game)[seat] for seat in game.winners]
            date, score, style = words.day(game), str(max(game.scores)), paint.LOUD
            winner = _listed(winners, column) or words.nobody()
            players = _listed(words.players(game), rest)
        return (
            paint.pad(paint.text(shorten(date, _DATE - 1)), _DATE)
            + paint.pad(paint.text(shorten(winner, column), style), column)
            + paint.text(f"{score:>{_NUMBER}}  {players}")
        )

    def _total_row(self, index: int | None, width: int) -> Content:
        rank, name, *figures = self._view.standings[0 if index is None else index + 1]
        style = "" if index is None else paint.LOUD if index < self._view.leaders else "bold"
        columns = [max(_NUMBER, cell_len(heading) + 2) for heading in self._view.standings[0][2:]]
        # The last columns are the rarest kinds of game, which a player's own page has too.
        while columns and _RANK + _NAME + sum(columns) > width:
            columns.pop()
        left = paint.text(f"{rank:>{_RANK - 1}} ", paint.QUIET)
        left += paint.text(name, style if rank else "")
        right = paint.text("".join(map(str.rjust, figures, columns)))
        return paint.spread(left, right, min(width, _RANK + 2 * _NAME + right.cell_length))


def _flow(pieces: Sequence[Line], width: int) -> list[Content]:
    """As many to a line as fit, with none broken across two."""
    lines = [Content()]
    for piece in map(paint.line, pieces):
        if lines[-1].cell_length + piece.cell_length + 3 > width:
            lines.append(Content())
        lines[-1] += Content("   " if lines[-1] else "") + piece
    return lines


def _listed(names: Sequence[str], width: int) -> str:
    """Every name, the longest giving way first."""
    listed = ""
    for longest in range(max(map(cell_len, names), default=0), 2, -1):
        listed = ", ".join(short_names(names, longest))
        if cell_len(listed) <= width:
            return listed
    return listed or ", ".join(names)

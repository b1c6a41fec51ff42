"""Everyone's money and score, turn by turn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.color import Color
from textual.content import Content
from textual.geometry import Region
from textual_plotext import PlotextPlot

from kuhhandel.rules import Game, Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.art import Ink
from kuhhandel_client.ui.choices import Choice, find, only_if
from kuhhandel_client.ui.review.reel import Reel
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import Hints
from kuhhandel_client.ui.widgets.panel import Panel, Zone

_HIGH_ENOUGH_FOR_BOTH = 38


def money(game: Game) -> Sequence[int]:
    return [sum(hand) for hand in game.hands]


def score(game: Game) -> Sequence[int]:
    return game.scores


def _ticks(top: int, most: int) -> list[int]:
    """Round numbers from 0 to the first at or above the top."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if step * most >= top)
    return list(range(0, max(top, 1) + step, step))


class Chart(PlotextPlot):
    def __init__(self, reel: Reel, measure: Callable[[Game], Sequence[int]], id: str) -> None:
        super().__init__(id=id)
        ends = {reel.frames[at].turn: reel.frames[at].game for at in reel.turn_ends}
        self.turns = list(ends)
        self.series = list(zip(*map(measure, ends.values()), strict=True))
        self.donkeys = [reel.frames[at].turn for at in reel.where(events.DonkeyPaid)]

    def show(self, title: str, ink: Ink, only: Seat | None) -> None:
        self.border_title = Content(title)
        key = _("Donkeys (upright lines): {turns}").format(turns=", ".join(map(str, self.donkeys)))
        self.border_subtitle = Content(key if self.donkeys else "")
        # The library's annotations are wrong about ticks.
        plot: Any = self.plt
        last = max(self.turns[-1], 1)
        plot.clear_figure()
        for seat, values in enumerate(self.series):
            if only in (None, seat):
                # Without colour, a line is drawn in its player's number.
                marker = "hd" if ink is Ink.COLOUR else str(seat + 1)
                plot.plot(self.turns, values, marker=marker, color=self._colour(f"seat-{seat}"))
        for turn in self.donkeys:
            plot.vertical_line(turn, self._colour("quiet"))
        heights = _ticks(max(map(max, self.series)), most=7)
        along = [turn for turn in _ticks(last, most=10) if turn <= last]
        plot.ylim(0, heights[-1])
        plot.yticks(heights, [f"{height:>5}" for height in heights])
        plot.xlim(0, last)
        plot.xticks(along, list(map(str, along)))
        self.refresh()

    def _colour(self, variable: str) -> tuple[int, int, int]:
        return Color.parse(self.app.theme_variables[variable]).rgb


class ChartScreen(BaseScreen):
    CSS_PATH = "charts.tcss"

    def __init__(self, reel: Reel) -> None:
        super().__init__()
        self._reel = reel
        self._scores_first = False
        self._only: Seat | None = None

    def body(self) -> ComposeResult:
        self._money = Chart(self._reel, money, "money-chart")
        self._score = Chart(self._reel, score, "score-chart")
        self._legend, self._hints = Panel("legend"), Hints(lambda c: c.action(), "hints")
        yield from (self._money, self._score, self._legend, self._hints)

    def redraw(self) -> None:
        self._money.display = self._both or not self._scores_first
        self._score.display = self._both or self._scores_first
        self._money.show(_("Money, turn by turn"), self.app.ink, self._only)
        self._score.show(_("Score, turn by turn"), self.app.ink, self._only)
        self._draw_legend()
        self._hints.offer(self._commands())

    def press(self, key: str) -> bool:
        seats = [Choice(str(seat + 1), "", partial(self._single_out, seat)) for seat in self._seats]
        choice = find([*seats, *self._commands(), Choice("q", "", self.app.ask_to_quit)], key)
        if choice:
            choice.action()
        return choice is not None

    @property
    def _both(self) -> bool:
        return self.size.height >= _HIGH_ENOUGH_FOR_BOTH

    @property
    def _seats(self) -> range:
        return self._reel.frames[0].game.seats

    def _draw_legend(self) -> None:
        column = min(self.size.width // len(self._seats), 28)
        margin = (self.size.width - column * len(self._seats)) // 2
        line, zones = Content(" " * margin), []
        for seat, name in enumerate(paint.short_names(self._reel.frames[-1].names, column - 5)):
            style = paint.seat_style(seat) if self._only in (None, seat) else "strike $quiet"
            entry = paint.text(f" {seat + 1} ", f"{style} reverse") + paint.text(f" {name}", style)
            region = Region(line.cell_length, 0, column, 1)
            zones.append(Zone(region, partial(self._single_out, seat)))
            line += paint.centre(entry, column)
        self._legend.put([line], zones)

    def _commands(self) -> list[Choice]:
        other = _("show money") if self._scores_first else _("show scores")
        alone = _("one player") if self._only is None else _("next player")
        return [
            *only_if(
                not self._both, Choice("space", other, self._swap, also=("left", "right", "tab"))
            ),
            Choice("p", alone, self._next_player),
            Choice("escape", _("back"), self._leave, also=("c",)),
        ]

    def _swap(self) -> None:
        self._scores_first = not self._scores_first
        self.redraw()

    def _single_out(self, seat: Seat) -> None:
        self._only = None if self._only == seat else seat
        self.redraw()

    def _next_player(self) -> None:
        order = [None, *self._seats, None]
        self._only = order[order.index(self._only) + 1]
        self.redraw()

    def _leave(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

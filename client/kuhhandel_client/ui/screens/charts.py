"""The charts of a game."""

from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.color import Color
from textual.content import Content
from textual.geometry import Region
from textual_plotext import PlotextPlot

from kuhhandel_client.play.core.text import short_names
from kuhhandel_client.play.review.charts import ChartsPage, ChartsView, ChartView
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import CommandBar
from kuhhandel_client.ui.widgets.panel import Panel, Zone
from kuhhandel_client.ui.widgets.review import Highlights

# Without colour, a line is drawn in its player's letter. The digits are the highlights.
_LETTERS = "abcdef"


class Chart(PlotextPlot):
    def show(self, view: ChartView) -> None:
        self.border_title, self.border_subtitle = Content(view.title), Content(view.caption)
        # The library's annotations are wrong about ticks.
        plot: Any = self.plt
        plot.clear_figure()
        for seat, values in view.series.items():
            marker = "hd" if ink_of(self) is Ink.COLOUR else _LETTERS[seat]
            plot.plot(view.turns, values, marker=marker, color=self._colour(f"seat-{seat}"))
        for turn in view.donkeys:
            plot.vertical_line(turn, self._colour("quiet"))
        for number, turn, value in view.marks:
            colours = {"color": self._colour("surface"), "background": self._colour("accent")}
            plot.text(str(number), turn, value, style="bold", **colours)
        plot.ylim(0, view.heights[-1])
        plot.yticks(view.heights, [f"{height:>5}" for height in view.heights])
        plot.xlim(0, max(view.turns[-1], 1))
        plot.xticks(view.along, list(map(str, view.along)))
        self.refresh()

    def _colour(self, variable: str) -> tuple[int, int, int]:
        return Color.parse(self.app.theme_variables[variable]).rgb


class ChartScreen(BaseScreen[ChartsPage]):
    def body(self) -> ComposeResult:
        self._chart, self._highlights = Chart(), Highlights(self.page.take_click)
        self._legend, self._commands = Panel("legend"), CommandBar(self.page.take_click, "commands")
        yield from (self._chart, self._legend, self._highlights, self._commands)

    def redraw(self) -> None:
        self.page.all_at_once = False
        view = self.page.view()
        self._chart.show(view.charts[0])
        self._highlights.styles.height = len(view.highlights.rows) + 2
        self._highlights.show(view.highlights if view.highlights.rows else None)
        self._draw_legend(view)
        self._commands.offer(view.commands)

    def _draw_legend(self, view: ChartsView) -> None:
        column = min(self.size.width // len(view.legend), 28)
        line, zones = Content(" " * ((self.size.width - column * len(view.legend)) // 2)), []
        names = short_names([choice.label for choice in view.legend], column - 5)
        lettered = ink_of(self) is not Ink.COLOUR
        for seat, (name, choice) in enumerate(zip(names, view.legend, strict=True)):
            style = paint.seat_style(seat) if view.only in (None, seat) else "strike $quiet"
            key = paint.text(f" {_LETTERS[seat]} " if lettered else "  ", f"{style} reverse")
            region = Region(line.cell_length, 0, column, 1)
            zones.append(Zone(region, partial(self.page.take_click, choice)))
            line += paint.centre(key + paint.text(f" {name}", style), column)
        self._legend.put([line], zones)

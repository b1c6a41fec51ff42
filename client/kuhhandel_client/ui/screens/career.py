"""One player's page: their form beside their favourite animal, and two lists."""

from typing import Any

from textual.app import ComposeResult
from textual.color import Color
from textual.containers import Horizontal
from textual.content import Content
from textual_plotext import PlotextPlot

from kuhhandel_client.play.home.career import CareerPage, FormView
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.pictures import picture
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import CommandBar
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.rows import Rows

_LARGE = (116, 34)


class Form(PlotextPlot):
    def show(self, view: FormView) -> None:
        self.border_title, self.border_subtitle = Content(view.title), Content(view.caption)
        # The library's annotations are wrong about ticks.
        plot: Any = self.plt
        plot.clear_figure()
        plot.frame(False)
        if view.points:
            colour = Color.parse(self.app.theme_variables["accent"]).rgb
            marker = "hd" if ink_of(self) is Ink.COLOUR else "*"
            last, places = len(view.points) - 1, range(1, view.last_place + 1)
            # Negative, so that first place is at the top.
            heights = [-place for _day, place in view.points]
            plot.plot(range(last + 1), heights, marker=marker, color=colour)
            plot.ylim(-view.last_place, -1)
            plot.yticks([-place for place in places], [f"{place} " for place in places])
            plot.xlim(0, max(last, 1))
            ticks = sorted({0, last // 2, last})
            plot.xticks(ticks, [view.points[tick][0] for tick in ticks])
        self.refresh()


class CareerScreen(BaseScreen[CareerPage]):
    CSS_PATH = "career.tcss"

    def body(self) -> ComposeResult:
        self._view = self.page.view()
        self._head, self._form, self._animal = Panel("head"), Form(id="form"), Panel("animal")
        self._rivals = Rows("rivals", self._rival_row, self._moved)
        self._records = Rows("records", self._record_row, self._moved)
        self._commands = CommandBar(self.page.take_click, "commands")
        yield self._head
        yield Horizontal(self._form, self._animal, id="upper")
        yield Horizontal(self._rivals, self._records, id="lower")
        yield self._commands

    def redraw(self) -> None:
        self._view = view = self.page.view()
        width = self.size.width
        large = width >= _LARGE[0] and self.size.height >= _LARGE[1]
        self.set_class(large, "large")
        self._head.put(
            [paint.centre(paint.line(each), width) for each in (view.name, view.figures)]
        )
        self._form.show(view.form)
        self._animal.entitle(view.favourite.title)
        self._animal.border_subtitle = Content(view.favourite.caption)
        self._animal.put(picture(view.favourite.picture, large=large, ink=ink_of(self)))
        for rows, table in (self._rivals, view.rivals), (self._records, view.records):
            rows.count = len(table.rows) - 1
            rows.active = (rows is self._records) == self.page.on_records
            rows.entitle(table.title)
            rows.draw()
        self._commands.offer(view.commands)

    def press(self, key: str) -> bool:
        return (self._records if self.page.on_records else self._rivals).press(key)

    def _moved(self, rows: Rows) -> None:
        self.page.on_records = rows is self._records
        self.redraw()

    def _rival_row(self, index: int | None, width: int) -> Content:
        name, tally = self._view.rivals.rows[0 if index is None else index + 1]
        ahead, _colon, behind = tally.partition(" : ")
        figures = tally if index is None else f"{ahead} : {behind:<3}"
        return paint.spread(paint.text(name, "bold"), paint.text(figures), width)

    def _record_row(self, index: int | None, width: int) -> Content:
        label, figure, day = self._view.records.rows[0 if index is None else index + 1]
        left, right = paint.text(label), paint.text(figure, "bold")
        dated = left + paint.text(f"  {day}", paint.QUIET)
        return paint.spread(
            dated if dated.cell_length + len(figure) < width else left, right, width
        )

"""The table."""

from textual.app import ComposeResult

from kuhhandel_client.play.table.page import TablePage
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.screens.base import ChatScreen
from kuhhandel_client.ui.widgets.bars import Buttons, CommandBar, PictureButtons
from kuhhandel_client.ui.widgets.keeping import KeepsLines, KeptGrid, KeptRow
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.table.herds import Herds
from kuhhandel_client.ui.widgets.table.moment import MomentPanel
from kuhhandel_client.ui.widgets.table.money import Money
from kuhhandel_client.ui.widgets.table.stage import Stage
from kuhhandel_client.ui.widgets.table.tip import TipPanel

# The classes of table.tcss, and the size of window from which each applies.
_LAYOUTS = {"-farmyard": (116, 30), "-large-stage": (126, 37), "-tall": (126, 48)}
# In a lower window, the simple view's buttons take the rows of the frames around money and log.
_FRAMES_AND_PICTURES = 26


class TableScreen(ChatScreen[TablePage], KeepsLines):
    CSS_PATH = "table.tcss"

    def body(self) -> ComposeResult:
        page = self.page
        self._headline, self._lines = Panel("headline"), Panel("status")
        self._herds, self._stage = Herds(page.click_animal), Stage()
        self._money, self._log, self._tip = Money(page.click_card), Log(), TipPanel("tip")
        self._moment = MomentPanel()
        self._buttons = Buttons(page.take_click, "buttons")
        self._picture_buttons = PictureButtons(page.take_click, "picture-buttons")
        self._commands = CommandBar(page.take_click, "commands")
        yield self._headline
        lap = KeptRow(self._money, self._log, self._tip, id="lap")
        yield KeptGrid(self._herds, self._stage, lap, self._moment, id="table")
        yield from (self._lines, self._buttons, self._picture_buttons, self._commands, self.chat)

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.125, self._tick, pause=True)

    def on_resize(self) -> None:
        for name, (width, height) in _LAYOUTS.items():
            self.set_class(self.size.width >= width and self.size.height >= height, name)

    def redraw(self) -> None:
        self.page.set_longest_name(20 if self.size.width >= 100 else 12)
        view, width = self.page.view(), self.size.width - 2
        self.set_class(view.simple, "-simple")
        self.set_class(view.simple and self.size.height < _FRAMES_AND_PICTURES, "-frameless")
        name, deck = map(paint.line, view.headline)
        self._headline.put([paint.spread(name, deck, width)])
        self._moment.show(view.moment)
        self._herds.cover(self._stage.outer_size.height if view.moment else 0)
        self._herds.show(view.herds)
        self._stage.show(view.scene, view.show, view.clock)
        if view.clock and view.clock.running:
            self._ticker.resume()
        else:
            self._ticker.pause()
        self._money.show(view.money)
        self._log.show(view.log)
        self._tip.show(view.tip)
        self._log.display = not view.tip
        self._lines.put([paint.centre(paint.line(each), width) for each in view.status])
        (self._picture_buttons if view.simple else self._buttons).offer(view.choices)
        self._commands.offer(view.commands)

    def press(self, key: str) -> bool:
        return self._log.press(key)

    def _tick(self) -> None:
        self._stage.tick(self.page.clock())

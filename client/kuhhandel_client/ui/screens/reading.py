"""Things to read that need scrolling."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kuhhandel_client.play.core.dialogs import Reading
from kuhhandel_client.play.core.text import Line
from kuhhandel_client.play.table.whole_log import WholeLog
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.screens.dialogs import DialogScreen
from kuhhandel_client.ui.widgets.bars import CommandBar
from kuhhandel_client.ui.widgets.log import Log


def _joined(lines: Sequence[Line]) -> Content:
    return Content("\n").join(map(paint.line, lines))


class ReadingScreen(DialogScreen[Reading]):
    AUTO_FOCUS = ".page"

    def body(self) -> ComposeResult:
        view = self.page.view()
        self._lines, self._text = view.lines, Static(_joined(view.lines))
        sheet = VerticalScroll(self._text, classes="page")
        sheet.border_title = Content(view.title)
        self._commands = CommandBar(self.page.take_click, "commands")
        yield from (sheet, self._commands)

    def redraw(self) -> None:
        view = self.page.view()
        if view.lines != self._lines:
            self._lines = view.lines
            self._text.update(_joined(view.lines))
        self._commands.offer(view.commands)


class WholeLogScreen(DialogScreen[WholeLog]):
    def body(self) -> ComposeResult:
        self._log, self._commands = Log("whole-log"), CommandBar(self.page.take_click, "commands")
        yield from (self._log, self._commands)

    def redraw(self) -> None:
        self._log.show(self.page.log())
        self._commands.offer(self.page.view().commands)

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._log.scroll_by(1 if key == "down" else -1)
            return True
        return self._log.press(key)

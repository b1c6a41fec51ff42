"""Things to read that need scrolling."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kuhhandel_client.play.dialogs import Reading
from kuhhandel_client.play.table.whole_log import WholeLog
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.screens.dialogs import DialogScreen
from kuhhandel_client.ui.widgets.bars import Hints
from kuhhandel_client.ui.widgets.log import Log


class ReadingScreen(DialogScreen[Reading]):
    AUTO_FOCUS = ".page"

    def body(self) -> ComposeResult:
        view = self.page.view()
        sheet = VerticalScroll(
            Static(Content("\n").join(map(paint.line, view.lines))), classes="page"
        )
        sheet.border_title = Content(view.title)
        self._hints = Hints(self.page.take_click, "hints")
        yield from (sheet, self._hints)

    def redraw(self) -> None:
        self._hints.offer(self.page.view().commands)


class WholeLogScreen(DialogScreen[WholeLog]):
    def body(self) -> ComposeResult:
        self._log, self._hints = Log("whole-log"), Hints(self.page.take_click, "hints")
        yield from (self._log, self._hints)

    def redraw(self) -> None:
        self._log.show(self.page.log())
        self._hints.offer(self.page.view().commands)

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._log.scroll_by(1 if key == "down" else -1)
            return True
        return self._log.press(key)

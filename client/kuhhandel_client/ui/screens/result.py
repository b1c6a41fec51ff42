"""The result."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from kuhhandel_client.play.result import ResultPage
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import ink_of
from kuhhandel_client.ui.pictures import picture
from kuhhandel_client.ui.screens.base import ChatScreen
from kuhhandel_client.ui.widgets.bars import Buttons
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.review import Highlights
from kuhhandel_client.ui.widgets.scores import Scores

_LARGE = (116, 34)
_ROWS_THAT_FIT = 5


class ResultScreen(ChatScreen[ResultPage]):
    CSS_PATH = "result.tcss"

    def body(self) -> ComposeResult:
        self._verdict, self._trophy = Panel("verdict"), Panel("trophy")
        self._scores, self._highlights = Scores("scores"), Highlights(self.page.take_click)
        self._highlights.styles.height = len(self.page.view().highlights.rows) + 2
        self._buttons = Buttons(self.page.take_click, "buttons")
        podium = Horizontal(self._trophy, self._scores, id="podium")
        yield Vertical(self._verdict, podium, self._highlights, self._buttons, id="result")
        yield self.chat

    def redraw(self) -> None:
        view = self.page.view()
        large = self.size.width >= _LARGE[0] and self.size.height >= _LARGE[1]
        self.set_class(large, "large")
        self.set_class(len(view.scores.rows) > _ROWS_THAT_FIT, "crowded")
        width = min(self.size.width, 124 if large else 100)
        lines = [*paint.wrap(paint.line(view.verdict), width), paint.line(view.warning)]
        self._verdict.put([paint.centre(each, width) for each in lines])
        art = picture(view.picture, large=large, ink=ink_of(self))
        self._trophy.put([*[Content()] * (1 if large else 2), *art])
        self._scores.show(view.scores)
        self._highlights.show(view.highlights if view.highlights.rows else None)
        self._buttons.offer(view.choices)

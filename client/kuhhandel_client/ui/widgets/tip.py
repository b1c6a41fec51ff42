"""A word of advice for a newcomer, in the log's place until the decision is made."""

from textual.content import Content

from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import Panel


class Tip(Panel):
    def __init__(self) -> None:
        super().__init__("tip")
        self._words = ""

    def show(self, words: str) -> None:
        self.display = bool(words)
        if words != self._words:
            self._words = words
            self.entitle(Content(_("Tip")))
            self.draw()

    def draw(self) -> None:
        self.put(paint.wrap(Content(self._words), self.size.width))

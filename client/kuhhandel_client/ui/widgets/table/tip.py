"""A word of advice for a newcomer, in the log's place until the decision is made."""

from textual.content import Content

from kuhhandel_client.play.table.tips import Tip
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import ViewPanel


class TipPanel(ViewPanel[Tip]):
    def lay_out(self, view: Tip) -> None:
        self.entitle(view.title)
        self.put(paint.wrap(Content(view.text), self.size.width))

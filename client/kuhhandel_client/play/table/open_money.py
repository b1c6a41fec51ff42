"""With open money: every player's cards, kept up to date while they are read."""

from kuhhandel_client.i18n import _
from kuhhandel_client.play.core import text
from kuhhandel_client.play.core.dialogs import Reading, ReadingView
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line
from kuhhandel_client.play.table.stage.board import board_now
from kuhhandel_client.play.visit.visit import Visit


class OpenMoney(Reading):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.visitor)
        self._visit = visit

    def view(self) -> ReadingView:
        return ReadingView(_("Everyone's money"), self._hands(), self.shortcuts())

    def _hands(self) -> list[Line]:
        view, lines = self._visit.session.view, list[Line]()
        if view is None:
            return lines
        view = board_now(self._visit, view, self._visit.names, secrets=False).view
        head_start = " · " + _("began with {amount} more").format(
            amount=view.variant.edition.head_start
        )
        for seat, (name, hand) in enumerate(zip(self._visit.names, view.hands, strict=False)):
            remark = line(head_start * (seat in view.variant.head_start), Tone.QUIET)
            lines += [
                text.name(name, seat) + line(f" {sum(hand)}", Tone.STRONG) + remark,
                text.chips(hand) or line(_("Not a penny."), Tone.QUIET),
                BLANK,
            ]
        return lines

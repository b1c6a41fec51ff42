"""The whole log, bids and passes included."""

from kuhhandel_client.play.core.dialogs import Reading
from kuhhandel_client.play.table.stage.board import board_now
from kuhhandel_client.play.visit.log import LogView
from kuhhandel_client.play.visit.visit import Visit


class WholeLog(Reading):
    def __init__(self, visit: Visit, *, secrets: bool) -> None:
        super().__init__(visit.visitor)
        self._visit, self._secrets = visit, secrets

    def log(self) -> LogView:
        visit, view = self._visit, self._visit.session.view
        told = board_now(visit, view, visit.names, secrets=False).told if view else visit.story
        return LogView(told, visit.names, visit.table.seat, self._secrets, brief=False)

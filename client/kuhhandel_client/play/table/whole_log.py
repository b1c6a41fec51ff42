"""The whole log, bids and passes included."""

from kuhhandel_client.play.dialogs import Reading
from kuhhandel_client.play.log import LogView
from kuhhandel_client.play.visit import Visit


class WholeLog(Reading):
    def __init__(self, visit: Visit, *, secrets: bool) -> None:
        super().__init__(visit.visitor)
        self._visit, self._secrets = visit, secrets

    def log(self) -> LogView:
        visit = self._visit
        return LogView(visit.story, visit.names, visit.table.seat, self._secrets, brief=False)

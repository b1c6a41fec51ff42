"""Telling everyone how many moves a resume has lost. Only the players' clients can know."""

from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Notice
from kuhhandel_server.people.broadcaster import Broadcaster
from kuhhandel_server.people.member import Member


class GoneBack:
    def __init__(self, broadcaster: Broadcaster) -> None:
        self._broadcaster = broadcaster
        self._resumed_at = self._lost = 0
        self._witnesses: set[Member] = set()

    def expect_reports(self, resumed_at: int) -> None:
        self._resumed_at, self._witnesses = resumed_at, set(self._broadcaster.seating.players)

    def report(self, player: Member, moves_seen: int) -> None:
        lost = moves_seen - self._resumed_at
        if player in self._witnesses and lost > self._lost:
            self._witnesses.remove(player)
            self._lost = lost
            self._broadcaster.say(Notice(Happening.WENT_BACK, player.name, moves=lost))

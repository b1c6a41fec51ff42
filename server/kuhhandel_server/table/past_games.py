"""Who played the last game, and which of them have yet to be sent its record."""

from kuhhandel.protocol.news import WholeRecord
from kuhhandel.rules import Seat
from kuhhandel_server.people.member import Member


class PastGames:
    def __init__(self) -> None:
        # Of the last game, in seat order.
        self.players: list[Member] = []
        self._owed: dict[Member, WholeRecord] = {}

    def add(self, players: list[Member], whole: WholeRecord) -> None:
        self.players = list(players)
        self._owed = {each: whole for each in players if each.away}

    def seat_of(self, member: Member) -> Seat | None:
        return self.players.index(member) if member in self.players else None

    def take_owed(self, member: Member) -> WholeRecord | None:
        return self._owed.pop(member, None)

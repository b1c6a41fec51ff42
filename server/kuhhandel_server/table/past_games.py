"""Who played the last game, and which of them have yet to be sent its record."""

from kuhhandel.protocol.news import WholeRecord
from kuhhandel.rules import Seat
from kuhhandel_server.people.member import Member


class PastGames:
    def __init__(self) -> None:
        # Of the last game, in seat order.
        self.players: list[Member] = []
        # The last game's record, by the token of each player who was away when it was sent.
        self._owed: dict[str, WholeRecord] = {}

    def add(self, players: list[Member], whole: WholeRecord) -> None:
        self.players = list(players)
        self._owed = {each.token_digest: whole for each in players if each.away}

    def seat_of(self, member: Member) -> Seat | None:
        """Matched by token, because a player who was away for long returns as a new Member."""
        tokens = [each.token_digest for each in self.players]
        return tokens.index(member.token_digest) if member.token_digest in tokens else None

    def take_owed(self, member: Member) -> WholeRecord | None:
        return self._owed.pop(member.token_digest, None)

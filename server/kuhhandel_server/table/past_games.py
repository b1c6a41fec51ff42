"""What a table still owes to its finished games: a record on disk, and to absent players."""

from kuhhandel.protocol.news import WholeRecord
from kuhhandel.rules import Seat
from kuhhandel_server.people.member import Member
from kuhhandel_server.storage.saving import GameSaver


class PastGames:
    def __init__(self) -> None:
        # Of the last game, in seat order.
        self.players: list[Member] = []
        # Games that ended while the disk was failing.
        self.unsaved: list[GameSaver] = []
        # The last game's record, by the token of each player who was away when it was sent.
        self._owed: dict[str, WholeRecord] = {}

    def add(self, players: list[Member], whole: WholeRecord, saver: GameSaver) -> None:
        self.players = list(players)
        self._owed = {each.token_digest: whole for each in players if each.away}
        saver.close(finished=True)
        if not saver.saved:
            self.unsaved.append(saver)

    def seat_of(self, member: Member) -> Seat | None:
        """Matched by token, because a player who was away for long returns as a new Member."""
        tokens = [each.token_digest for each in self.players]
        return tokens.index(member.token_digest) if member.token_digest in tokens else None

    def take_owed(self, member: Member) -> WholeRecord | None:
        return self._owed.pop(member.token_digest, None)

    def retry_saving(self) -> None:
        for saver in self.unsaved:
            saver.retry_saving()
        self.unsaved = [saver for saver in self.unsaved if not saver.saved]

    def close(self) -> None:
        for saver in self.unsaved:
            saver.close(finished=True)

"""The score over all the games played since the table was opened."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from kuhhandel.protocol.news import Profile
from kuhhandel.rules import Game, Over
from kuhhandel_server.people.member import Member


class Tonight:
    def __init__(self) -> None:
        self.games = 0
        self._wins = Counter[str | int]()
        self._points = Counter[str | int]()
        self._finishers: list[str | int] = []

    def note_end(self, players: Sequence[Member]) -> None:
        """The result is theirs, even if they leave while the last moment is shown."""
        self._finishers = self._finishers or [_who(each) for each in players]

    def add(self, game: Game) -> None:
        finishers, self._finishers = self._finishers, []
        # A game given up before the first quartet is not a win for everybody.
        if isinstance(game.phase, Over) and any(game.scores):
            self.games += 1
            for seat, who in enumerate(finishers):
                self._wins[who] += seat in game.phase.winners
                self._points[who] += game.scores[seat]

    def profile(self, member: Member) -> Profile:
        who = _who(member)
        return replace(member.profile(), wins=self._wins[who], points=self._points[who])


def _who(member: Member) -> str | int:
    """By token if there is one, because a player who was away for long returns as a new Member."""
    return member.token_digest or member.id

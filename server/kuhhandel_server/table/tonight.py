"""The score over all the games played since the table was opened."""

from kuhhandel.rules import Game, Over
from kuhhandel_server.people.seating import Seating
from kuhhandel_server.storage.saved_table import Score


class Tonight:
    def __init__(self, seating: Seating) -> None:
        self.games = 0
        self._seating = seating
        self._finishers: list[Score] = []

    def note_end(self) -> None:
        """The result is theirs, even if they leave while the last moment is shown."""
        self._finishers = self._finishers or self._seating.keep_scores()

    def add(self, game: Game) -> None:
        finishers, self._finishers = self._finishers, []
        # A game given up before the first quartet is not a win for everybody.
        if isinstance(game.phase, Over) and any(game.scores):
            self.games += 1
            for seat, score in enumerate(finishers):
                score.wins += seat in game.phase.winners
                score.points += game.scores[seat]

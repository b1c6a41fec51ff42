"""Where the herds are heading, money aside: expected scores, and rough chances to win."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

from kuhhandel.rules import POINTS, QUARTET, Animal, Herd, Seat

# The claim on a quartet that holding so many of its cards gives.
_GRIP = (0.0, 1.0, 2.6, 5.0, 1.0)


class Prospect(NamedTuple):
    """A seat's final herd, if each quartet fell to it independently."""

    quartets: float = 0
    points: float = 0
    quartets_variance: float = 0
    covariance: float = 0
    points_variance: float = 0

    def plus(self, points: int, chance: float, times: int = 1) -> "Prospect":
        doubt = times * chance * (1 - chance)
        return Prospect(
            self.quartets + times * chance,
            self.points + times * chance * points,
            self.quartets_variance + doubt,
            self.covariance + doubt * points,
            self.points_variance + doubt * points * points,
        )

    def score(self) -> float:
        return self.quartets * self.points + self.covariance

    def variance(self) -> float:
        return (
            self.points**2 * self.quartets_variance
            + 2 * self.points * self.quartets * self.covariance
            + self.quartets**2 * self.points_variance
        )


class Fate(NamedTuple):
    """What hangs on one quartet."""

    # By its owner, then by seat: the chance to win the game.
    chances: list[list[float]]
    # By seat: how much higher a score it can expect with the quartet than without.
    gains: list[float]


class Outlook:
    def __init__(self, herds: Sequence[Herd], animals: Sequence[Animal]) -> None:
        self.unsold = {a: QUARTET - sum(herd.get(a, 0) for herd in herds) for a in animals}
        self.prospects = [Prospect()] * len(herds)
        self._claims: dict[Animal, list[float]] = {}
        for animal in animals:
            open_to_all = 1.5 * self.unsold[animal] / len(herds)
            grips = [_GRIP[herd.get(animal, 0)] + open_to_all for herd in herds]
            total = sum(grips)
            self._claims[animal] = [grip / total for grip in grips]
            self.prospects = self._with(animal, POINTS[animal], 1)
        self.chances = _chances([p.score() for p in self.prospects], _spread(self.prospects))

    def fate(self, animal: Animal) -> Fate:
        without = self._with(animal, POINTS[animal], -1)
        spread = _spread(without)
        lacking = [prospect.score() for prospect in without]
        owning = [prospect.plus(POINTS[animal], 1).score() for prospect in without]

        def chances(owner: Seat) -> list[float]:
            return _chances([*lacking[:owner], owning[owner], *lacking[owner + 1 :]], spread)

        seats = range(len(without))
        return Fate([chances(s) for s in seats], [owning[s] - lacking[s] for s in seats])

    def _with(self, animal: Animal, points: int, times: int) -> list[Prospect]:
        pairs = zip(self.prospects, self._claims[animal], strict=True)
        return [prospect.plus(points, claim, times) for prospect, claim in pairs]


def _spread(prospects: list[Prospect]) -> float:
    variance = sum(prospect.variance() for prospect in prospects) / len(prospects)
    return 0.7 * sqrt(max(variance, 0)) + 30


def _chances(scores: list[float], spread: float) -> list[float]:
    best = max(scores)
    odds = [exp((score - best) / spread) for score in scores]
    total = sum(odds)
    return [share / total for share in odds]

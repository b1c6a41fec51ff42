"""Where the herds are heading, money aside: expected scores, and rough chances to win."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

from kuhhandel.bots.valuation import unsold_cards
from kuhhandel.rules import POINTS, Animal, Herd, Pedigrees, Seat
from kuhhandel.rules.edition import PEDIGREE_POINTS

# By the number of cards held: a seat's weight in the chance to end up with that quartet.
_CLAIMS = (0.0, 1.0, 2.6, 5.0, 1.0)
# The rats eat a player's cheapest quartet, which is taken to be worth this much.
RATS_POINTS = 160


class Forecast(NamedTuple):
    """A seat's final herd, if each quartet fell to it independently."""

    quartets: float = 0
    points: float = 0
    quartets_variance: float = 0
    covariance: float = 0
    points_variance: float = 0
    # What is added at the end, and not multiplied.
    extra: float = 0

    def plus(self, points: int, chance: float, times: int = 1, extra: float = 0) -> "Forecast":
        """With one more possible quartet, or with `times` -1 without it."""
        added = times * chance * (1 - chance)
        return Forecast(
            self.quartets + times * chance,
            self.points + times * chance * points,
            self.quartets_variance + added,
            self.covariance + added * points,
            self.points_variance + added * points * points,
            self.extra + times * chance * extra,
        )

    def score(self) -> float:
        return self.quartets * self.points + self.covariance + self.extra

    def variance(self) -> float:
        return (
            self.points**2 * self.quartets_variance
            + 2 * self.points * self.quartets * self.covariance
            + self.quartets**2 * self.points_variance
        )


class Stakes(NamedTuple):
    """What difference it makes who gets one quartet."""

    # By its owner, then by seat: the chance to win the game.
    chances: list[list[float]]
    # By seat: how much higher a score it can expect with the quartet than without.
    gains: list[float]


class Outlook:
    def __init__(
        self, herds: Sequence[Herd], animals: Sequence[Animal], pedigrees: Sequence[Pedigrees] = ()
    ) -> None:
        """`pedigrees` are by seat, and are given in Master only."""
        self._pedigrees = pedigrees or [()] * len(herds)
        animals = (*animals, Animal.RAT) if pedigrees else animals
        self.unsold = unsold_cards(herds, animals)
        self.forecasts = [Forecast(extra=PEDIGREE_POINTS * len(each)) for each in self._pedigrees]
        self._claims: dict[Animal, list[float]] = {}
        for animal in animals:
            open_to_all = 1.5 * self.unsold[animal] / len(herds)
            weights = [_CLAIMS[herd.get(animal, 0)] + open_to_all for herd in herds]
            total = sum(weights)
            self._claims[animal] = [weight / total for weight in weights]
            self.forecasts = self._with(animal, 1)
        self.chances = _chances([p.score() for p in self.forecasts], _spread(self.forecasts))

    def stakes(self, animal: Animal) -> Stakes:
        without = self._with(animal, -1)
        spread = _spread(without)
        lacking = [forecast.score() for forecast in without]
        owning = [self._plus(each, s, animal, 1).score() for s, each in enumerate(without)]

        def chances(owner: Seat) -> list[float]:
            return _chances([*lacking[:owner], owning[owner], *lacking[owner + 1 :]], spread)

        seats = range(len(without))
        return Stakes([chances(s) for s in seats], [owning[s] - lacking[s] for s in seats])

    def _with(self, animal: Animal, times: int) -> list[Forecast]:
        pairs = enumerate(zip(self.forecasts, self._claims[animal], strict=True))
        return [self._plus(each, seat, animal, claim, times) for seat, (each, claim) in pairs]

    def _plus(
        self, forecast: Forecast, seat: Seat, animal: Animal, chance: float, times: int = 1
    ) -> Forecast:
        if animal is Animal.RAT:
            loss = forecast.points + RATS_POINTS * max(forecast.quartets - 1, 0)
            return forecast._replace(extra=forecast.extra - times * chance * loss)
        bonus = PEDIGREE_POINTS * (animal in self._pedigrees[seat])
        return forecast.plus(POINTS[animal] + bonus, chance, times, -bonus)


def _spread(forecasts: list[Forecast]) -> float:
    """How uncertain the final scores are: a lead of this size is a clear one."""
    variance = sum(forecast.variance() for forecast in forecasts) / len(forecasts)
    return 0.7 * sqrt(max(variance, 0)) + 30


def _chances(scores: list[float], spread: float) -> list[float]:
    best = max(scores)
    odds = [exp((score - best) / spread) for score in scores]
    total = sum(odds)
    return [share / total for share in odds]

"""What animals are worth in money: what they would add to a score, at the going rate."""

from collections.abc import Sequence

from kuhhandel.rules import POINTS, QUARTET, Animal, Herd, Seat, Trade, View, quartets

# A closed quartet draws almost no money any more, which makes the last open ones dear.
_CLOSED_WEIGHT = 0.1
# Prices rise as the donkeys pay out, but more slowly than the money does.
_INFLATION = 0.6


def unsold_cards(herds: Sequence[Herd], animals: Sequence[Animal]) -> dict[Animal, int]:
    return {animal: QUARTET - sum(herd.get(animal, 0) for herd in herds) for animal in animals}


def closes_quartet(view: View, trade: Trade) -> bool:
    return view.herd[trade.animal] + trade.stake == QUARTET


class Valuation:
    """It needs only what the whole table knows."""

    def __init__(self, view: View) -> None:
        self._herds, edition = view.herds, view.variant.edition
        unsold = unsold_cards(view.herds, view.variant.animals)
        closed = {animal for herd in view.herds for animal in quartets(herd)}
        final_money = sum(edition.first_hand + edition.donkey_money) * len(view.herds)
        money: float = final_money * (view.dealt / final_money) ** _INFLATION
        self._gains = [self._quartet_gains(seat, unsold) for seat in range(len(view.herds))]
        self._points_for_money = [
            sum(gain * (_CLOSED_WEIGHT if a in closed else 1) for a, gain in gains.items()) / money
            for gains in self._gains
        ]

    def price(self, seat: Seat, animal: Animal) -> float:
        """What one card of this animal is worth to a seat."""
        return self._gains[seat][animal] / self._points_for_money[seat]

    def points(self, seat: Seat, money: float) -> float:
        """Money in points, so that sums early and late in a game can be compared."""
        return money * self._points_for_money[seat]

    def _quartet_gains(self, seat: Seat, unsold: dict[Animal, int]) -> dict[Animal, float]:
        """What each quartet would add to the score that this seat is heading for."""
        herd, players = self._herds[seat], len(self._herds)
        shares = {a: (herd.get(a, 0) + left / players) / QUARTET for a, left in unsold.items()}
        multiplier = sum(shares.values())
        points = sum(share * POINTS[animal] for animal, share in shares.items())
        return {animal: POINTS[animal] * (multiplier + 1) + points for animal in unsold}

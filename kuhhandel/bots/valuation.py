"""What cards are worth in money: what they would add to a score, at the going rate."""

from collections.abc import Sequence

from kuhhandel.rules import POINTS, QUARTET, Animal, Card, Herd, Seat, Trade, View, quartets
from kuhhandel.rules.cards import DECK_MONEY, PEDIGREE_CARDS
from kuhhandel.rules.edition import PEDIGREE_POINTS

# A closed quartet draws almost no money any more, which makes the last open ones dear.
_CLOSED_WEIGHT = 0.1
# Prices rise as the donkeys pay out, but more slowly than the money does.
_INFLATION = 0.6
# An animal is priced by its whole quartet, which it only may bring. A sure gain counts for more.
_SURE_GAIN = 2


def unsold_cards(herds: Sequence[Herd], animals: Sequence[Animal]) -> dict[Animal, int]:
    return {animal: QUARTET - sum(herd.get(animal, 0) for herd in herds) for animal in animals}


def closes_quartet(view: View, trade: Trade) -> bool:
    """Whether to win this trade completes our quartet, or gives the rival all the rats."""
    if trade.animal is Animal.RAT:
        return trade.stake == view.herd[Animal.RAT] and _rats_of_both(view, trade) == QUARTET
    return view.herd[trade.animal] + trade.stake == QUARTET


def _rats_of_both(view: View, trade: Trade) -> int:
    return sum(view.herds[seat][Animal.RAT] for seat in (view.turn, trade.target))


class Valuation:
    """It needs only what the whole table knows."""

    def __init__(self, view: View) -> None:
        edition = view.variant.edition
        unsold = unsold_cards(view.herds, view.variant.animals)
        closed = {animal for herd in view.herds for animal in quartets(herd)}
        final_money = sum(edition.first_hand + edition.donkey_money) * len(view.herds)
        self._price_level: float = (view.dealt / final_money) ** _INFLATION
        money: float = final_money * self._price_level
        self._courses = [Course(view, seat, unsold) for seat in range(len(view.herds))]
        self._gains = [course.quartet_gains() for course in self._courses]
        self._points_for_money = [
            sum(gain * (_CLOSED_WEIGHT if a in closed else 1) for a, gain in gains.items()) / money
            for gains in self._gains
        ]

    def price(self, seat: Seat, card: Card) -> float:
        """What one card is worth to a seat. A rat's price is that of being rid of it."""
        if card in DECK_MONEY:
            # It will be spent later, when all is dearer.
            return DECK_MONEY[card] * self._price_level
        if card in PEDIGREE_CARDS:
            gain = _SURE_GAIN * self._courses[seat].pedigree_gain(PEDIGREE_CARDS[card])
        elif card == Animal.RAT:
            gain = self._courses[seat].loss_to_rats()
        else:
            gain = self._gains[seat][Animal(card)]
        return gain / self._points_for_money[seat]


class Course:
    """The score that a seat is heading for, if it gets its share of the cards still to come."""

    def __init__(self, view: View, seat: Seat, unsold: dict[Animal, int]) -> None:
        herd, players = view.herds[seat], len(view.herds)
        self.shares = {a: (herd.get(a, 0) + n / players) / QUARTET for a, n in unsold.items()}
        self._pedigrees = view.pedigrees_of(seat)
        self._multiplier = sum(self.shares.values())
        self._points = sum(share * self._points_of(a) for a, share in self.shares.items())

    def score(self) -> float:
        """Before the rats have eaten."""
        loose = sum(1 - self.shares[animal] for animal in self._pedigrees)
        return self._points * self._multiplier + PEDIGREE_POINTS * loose

    def swing(self, animal: Animal) -> float:
        """How much higher the score is with this quartet than without it."""
        bonus = PEDIGREE_POINTS * (animal in self._pedigrees)
        return self._points_of(animal) * self._multiplier + self._points - bonus

    def quartet_gains(self) -> dict[Animal, float]:
        """What each quartet would add on top of that score."""
        return {animal: self.swing(animal) + self._points_of(animal) for animal in self.shares}

    def pedigree_gain(self, animal: Animal) -> float:
        share = self.shares[animal]
        return PEDIGREE_POINTS * (1 + share * (self._multiplier - share))

    def loss_to_rats(self) -> float:
        cheapest, none_cheaper = 0.0, 1.0
        for animal in sorted(self.shares, key=self._points_of):
            cheapest += none_cheaper * self.shares[animal] * self._points_of(animal)
            none_cheaper *= 1 - self.shares[animal]
        return self._points + cheapest * max(self._multiplier - 1, 0)

    def _points_of(self, animal: Animal) -> int:
        return POINTS[animal] + PEDIGREE_POINTS * (animal in self._pedigrees)

"""What to claim for a pedigree card, given the cards that the others probably hold."""

from math import prod
from statistics import fmean

from kuhhandel.bots.hard.belief import Belief
from kuhhandel.bots.valuation import Valuation
from kuhhandel.rules import Animal, Cards, Seat, View, pedigree_card

# Any money card, a zero too, helps with the next claim or rat. So much is that worth.
ANY_CARD = 12


class PedigreeSale:
    def __init__(self, view: View, belief: Belief, animal: Animal) -> None:
        self._view, self._belief = view, belief
        prices, card = Valuation(view), pedigree_card(animal)
        self._prices = [prices.price(seat, card) for seat in range(len(view.herds))]
        self._worth = self._prices[belief.seat]

    def best_claim(self, most: int) -> int:
        """0 for none."""
        return max(range(most + 1), key=self._gain)

    def is_worth_buying(self, count: int, leader: Seat) -> bool:
        # Buying costs twice: our cards, and those that selling would have brought.
        forgone = fmean(_cost(hand, count) for hand in self._belief.hands(leader))
        return self._worth > _cost(self._view.hand, count) + forgone

    def _gain(self, count: int) -> float:
        if not count:
            return 0
        view = self._view
        others = [s for s in range(len(view.herds)) if s not in (self._belief.seat, view.turn)]
        highest = prod(1 - self._would_pay(seat, count, 1) for seat in others)
        bought = self._would_pay(view.turn, count, 0.5)
        paid_to_us = min(
            fmean(_cost(hand, count) for hand in self._belief.hands(view.turn)),
            self._prices[view.turn] / 2,
        )
        won = self._worth - _cost(view.hand, count)
        return highest * (bought * paid_to_us + (1 - bought) * won)

    def _would_pay(self, seat: Seat, count: int, share: float) -> float:
        limit = share * self._prices[seat]
        hands = self._belief.hands(seat)
        return fmean(
            (len(hand) >= count) / (1 + (sum(hand[:count]) / limit) ** 3) for hand in hands
        )


def _cost(hand: Cards, count: int) -> float:
    return sum(hand[:count]) + ANY_CARD * count

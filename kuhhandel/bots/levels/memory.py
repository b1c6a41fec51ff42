"""Keeping track of money as a person does: a rough total for each rival, and not every payment."""

from random import Random

from kuhhandel.rules import Event, Seat, View
from kuhhandel.rules import events as told
from kuhhandel.rules.edition import CLASSIC_EDITION

# The share of their money that the winner of a trade between two others is taken to have spent.
_SPENT_ON_A_TRADE = 0.3
# Nobody is ever taken for certain to have nothing.
_BENEFIT_OF_THE_DOUBT = 10
# What everyone is taken to begin with, until a view shows which game this is.
_USUAL_START = sum(CLASSIC_EDITION.first_hand)


class MoneyMemory:
    def __init__(self, seat: Seat, players: int, attention: float, random: Random) -> None:
        """`attention` is the chance of noticing a deal between two other players."""
        self._seat, self._attention, self._random = seat, attention, random
        self._totals = [float(_USUAL_START)] * players
        self._knows_first_hands = False

    def observe(self, event: Event) -> None:
        match event:
            case told.DonkeyPaid(amount):
                self._totals = [total + amount for total in self._totals]
            case told.CaughtShort(seat, _, hand):
                self._totals[seat] = sum(hand)
            case told.CardsPaid(payer, payee, cards):
                self._move(payer, payee, sum(cards))
            case told.PilesSwapped(challenger, target, offer, counter):
                self._move(challenger, target, sum(offer))
                self._move(target, challenger, sum(counter or ()))
            case told.Purchased(buyer, payee, _, price) if self._notices(buyer, payee):
                self._move(buyer, payee, price)
            case told.TradeWon(winner, loser) if self._notices(winner, loser):
                self._move(winner, loser, _SPENT_ON_A_TRADE * self._totals[winner])

    def cash(self, view: View, rival: Seat) -> float:
        """How much the others hold together is known; the memory says how it is shared."""
        if view.hands:
            return sum(view.hands[rival])
        if not self._knows_first_hands:
            self._knows_first_hands = True
            for seat in range(len(self._totals)):
                self._totals[seat] += sum(view.variant.first_hand(seat)) - _USUAL_START
        totals = [total + _BENEFIT_OF_THE_DOUBT for total in self._totals]
        return (view.dealt - view.cash) * totals[rival] / (sum(totals) - totals[self._seat])

    def _notices(self, one: Seat, other: Seat) -> bool:
        return self._seat not in (one, other) and self._random.random() < self._attention

    def _move(self, giver: Seat, taker: Seat, amount: float) -> None:
        self._totals[giver] = max(self._totals[giver] - amount, 0)
        self._totals[taker] += amount

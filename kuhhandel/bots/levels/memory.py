"""Keeping track of money as a person does: a rough total for each rival, and not every payment."""

from random import Random

from kuhhandel.bots.editions import USUAL_DECK_MONEY, USUAL_LAID_CARD
from kuhhandel.rules import Event, Seat, View
from kuhhandel.rules import events as told
from kuhhandel.rules.edition import CLASSIC_EDITION

# The share of their money that the winner of a trade between two others is taken to have spent.
_SPENT_ON_A_TRADE = 0.3
# What each card that buys a pedigree card is taken to be.
_USUAL_SMALL_CARD = 15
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
        self._from_the_deck = 0.0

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
            case told.PedigreeWon(buyer, _, count, int(payee)) if self._notices(buyer, payee):
                self._move(buyer, payee, count * _USUAL_SMALL_CARD)
            case told.Laid(seat):
                self._totals[seat] = max(self._totals[seat] - USUAL_LAID_CARD, 0)
            case told.RatTaken(seat, pile):
                self._totals[seat] += pile * USUAL_LAID_CARD
            case told.MoneyGot(_, value):
                self._from_the_deck += value
            case told.CardGot(seat, None) if seat != self._seat:
                self._from_the_deck += USUAL_DECK_MONEY

    def cash(self, view: View, rival: Seat) -> float:
        """How much the others hold together is known; the memory says how it is shared."""
        if view.hands:
            return sum(view.hands[rival])
        if not self._knows_first_hands:
            self._knows_first_hands = True
            for seat in range(len(self._totals)):
                self._totals[seat] += sum(view.variant.first_hand(seat)) - _USUAL_START
        totals = [total + _BENEFIT_OF_THE_DOUBT for total in self._totals]
        theirs = max(view.dealt + self._from_the_deck - view.cash, 0)
        return theirs * totals[rival] / (sum(totals) - totals[self._seat])

    def _notices(self, one: Seat, other: Seat) -> bool:
        return self._seat not in (one, other) and self._random.random() < self._attention

    def _move(self, giver: Seat, taker: Seat, amount: float) -> None:
        self._totals[giver] = max(self._totals[giver] - amount, 0)
        self._totals[taker] += amount

"""A money counter: it never offers more than it takes to beat the rival's whole hand."""

from random import Random

from kuhhandel.bots.belief import Belief
from kuhhandel.bots.normal import Normal
from kuhhandel.rules import Cards, Event, Seat, Trade, View, cheapest_payment


class Hard(Normal):
    def __init__(self, seat: int, players: int, random: Random) -> None:
        super().__init__(seat, players, random)
        self.belief = Belief(seat, players)

    def observe(self, event: Event) -> None:
        self.belief.observe(event)

    def _pile(self, view: View, trade: Trade, rival: Seat) -> Cards:
        usual = super()._pile(view, trade, rival)
        enough = cheapest_payment(view.hand, round(self.belief.cash(rival)) + 10)
        return min(usual, enough or usual, key=sum)

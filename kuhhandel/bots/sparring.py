"""Blunt strategies that a good bot must not lose to. Each is `normal` with one thing changed."""

from kuhhandel.bots.levels.normal import Normal
from kuhhandel.rules import POINTS, Accept, Bid, Cards, MayAnswer, MayBid, Pass, Seat, Trade, View


class AllIn(Normal):
    def _pile(self, view: View, trade: Trade, rival: Seat) -> Cards:
        return view.hand


class EmptyPalm(Normal):
    def _pile(self, view: View, trade: Trade, rival: Seat) -> Cards:
        return ()


class Accepts(Normal):
    def answer(self, view: View, prompt: MayAnswer) -> Accept:
        return Accept()


class NeverBids(Normal):
    def bid(self, view: View, prompt: MayBid) -> Pass:
        return Pass()


class Overbids(Normal):
    def bid(self, view: View, prompt: MayBid) -> Bid | Pass:
        limit = min(2 * view.cash + 100, POINTS[prompt.card] + 50, prompt.most)
        if prompt.leading or prompt.least > limit:
            return Pass()
        return Bid(prompt.least + (limit - prompt.least + 10) // 30 * 10)

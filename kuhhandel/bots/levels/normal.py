"""Our version of the best fixed strategy in the study at github.com/khoi/kuhhandel.

Every published strength is measured against it, so its play of the classic game must not change.
"""

from random import Random
from typing import NamedTuple

from kuhhandel import rules
from kuhhandel.bots.base import Bot, zero_or_nothing
from kuhhandel.bots.valuation import closes_quartet
from kuhhandel.rules import (
    QUARTET,
    Animal,
    Cards,
    Herd,
    Seat,
    Trade,
    View,
    cheapest_payment,
    most_within,
    quartet_gain,
)


class Temper(NamedTuple):
    # How much a rival's gain from a card counts beside our own.
    denial: float
    # The share of a card's worth that it pays as auctioneer, in a trade and as a bidder.
    buying: float
    trading: float
    bidding: float = 0.6
    # The most of its money that it spends at one auction.
    cash_share: float = 0.7


def gain(herd: Herd, animal: Animal, cards: int) -> float:
    return quartet_gain(herd, animal) * cards / (QUARTET - herd.get(animal, 0))


class Normal(Bot):
    def __init__(self, seat: int, players: int, random: Random) -> None:
        super().__init__(seat, players, random)
        self.temper = Temper(0.35, 0.25, 0.75) if players == 3 else Temper(0.65, 0.35, 1.0)
        self._valued: tuple[Animal, tuple[Herd, ...]] | None = None
        self._value = 0.0

    def choose(self, view: View, prompt: rules.MayChoose) -> rules.Auction | rules.Challenge:
        def stake(trade: Trade) -> float:
            return self._stake(view, trade, trade.target)

        def preference(trade: Trade) -> tuple[int, float]:
            mine, theirs = view.herd[trade.animal], view.herds[trade.target][trade.animal]
            wishes = closes_quartet(view, trade), mine == theirs, theirs + trade.stake == QUARTET
            return -(*wishes, True).index(True), stake(trade)

        best = max(prompt.trades, key=stake if prompt.auction else preference, default=None)
        if best is None or (prompt.auction and not closes_quartet(view, best)):
            return rules.Auction()
        return rules.Challenge(best.target, best.animal, self._pile(view, best, best.target))

    def bid(self, view: View, prompt: rules.MayBid) -> rules.Bid | rules.Pass:
        if prompt.leading:
            return rules.Pass()
        wanted = self.temper.bidding * self._worth(view, prompt.card)
        ceiling = min(wanted, self.temper.cash_share * view.cash) * self.random.uniform(0.9, 1.1)
        target = max(self.random.uniform(prompt.least - 10, ceiling), prompt.least)
        if target > ceiling:
            return rules.Pass()
        amount = sum(cheapest_payment(view.hand, target) or ())
        return rules.Bid(amount) if amount and amount <= min(ceiling, prompt.most) else rules.Pass()

    def sell_or_buy(self, view: View, prompt: rules.MaySell) -> rules.Sell | rules.Buy:
        wanted = self.temper.buying * self._worth(view, prompt.card)
        limit = min(wanted, self.temper.cash_share * view.cash)
        cards = cheapest_payment(view.hand, prompt.price) if prompt.price <= limit else None
        return rules.Buy(cards) if cards and sum(cards) <= limit else rules.Sell()

    def answer(self, view: View, prompt: rules.MayAnswer) -> rules.Accept | rules.Counter:
        return rules.Counter(self._pile(view, prompt.trade, prompt.challenger))

    def reoffer(self, view: View, prompt: rules.MayReoffer) -> rules.Reoffer:
        return rules.Reoffer(self._pile(view, prompt.trade, prompt.trade.target))

    def _worth(self, view: View, card: Animal) -> float:
        # One auction asks about the same card many times.
        if self._valued != (card, view.herds):
            gains = [gain(herd, card, 1) for herd in view.herds]
            self._value = gains.pop(self.seat) + self.temper.denial * max(gains)
            self._valued = card, view.herds
        return self._value

    def _stake(self, view: View, trade: Trade, rival: Seat) -> float:
        theirs = gain(view.herds[rival], trade.animal, trade.stake)
        return gain(view.herd, trade.animal, trade.stake) + self.temper.denial * theirs

    def _pile(self, view: View, trade: Trade, rival: Seat) -> Cards:
        limit = self._stake(view, trade, rival) * self.temper.trading * self.random.uniform(0.5, 1)
        # With open money, the least that tops the rival's whole hand is sure to win.
        if view.hands and (enough := cheapest_payment(view.hand, sum(view.hands[rival]) + 1)):
            limit = min(limit, sum(enough))
        return most_within(view.hand, limit) or zero_or_nothing(view.hand)

"""Our version of the best fixed strategy in the study at github.com/khoi/kuhhandel.

Every published strength is measured against it, so its play of the classic game must not change.
"""

from random import Random
from typing import NamedTuple

from kuhhandel import rules
from kuhhandel.bots import editions
from kuhhandel.bots.base import Bot, zero_or_nothing
from kuhhandel.bots.valuation import closes_quartet
from kuhhandel.rules import (
    QUARTET,
    Animal,
    Card,
    Cards,
    Herd,
    Seat,
    Trade,
    View,
    cheapest_payment,
    most_within,
    pedigree_card,
    quartet_gain,
)
from kuhhandel.rules.cards import DECK_MONEY, PEDIGREE_CARDS
from kuhhandel.rules.edition import PEDIGREE_POINTS

# What the rats are taken to cost a player who has no better quartet yet.
LEAST_LOSS_TO_RATS = 200


class Temper(NamedTuple):
    # How much a rival's gain from a card counts beside our own.
    denial: float
    # The share of a card's worth that it pays as auctioneer, in a trade and as a bidder.
    buying: float
    trading: float
    bidding: float = 0.6
    # And for a pedigree card.
    claiming: float = 0.06
    # The most of its money that it spends at one auction.
    cash_share: float = 0.7


def gain(view: View, seat: Seat, animal: Animal, cards: int) -> float:
    """The share of a quartet's score that these cards bring, or with rats take away."""
    herd = view.herds[seat]
    if not view.pedigrees:
        whole = quartet_gain(herd, animal)
    elif animal is Animal.RAT:
        whole = max(-view.quartet_gain(seat, animal), LEAST_LOSS_TO_RATS)
    else:
        whole = view.quartet_gain(seat, animal)
    return whole * cards / (QUARTET - herd.get(animal, 0))


def card_gain(view: View, seat: Seat, card: Card) -> float:
    if card in DECK_MONEY:
        return DECK_MONEY[card]
    if card in PEDIGREE_CARDS:
        share = view.herds[seat].get(PEDIGREE_CARDS[card], 0) / QUARTET
        return PEDIGREE_POINTS * (1 + share * view.score(seat).multiplier)
    return gain(view, seat, Animal(card), 1) * (-1 if card == Animal.RAT else 1)


class Normal(Bot):
    def __init__(self, seat: int, players: int, random: Random) -> None:
        super().__init__(seat, players, random)
        self.temper = Temper(0.35, 0.25, 0.75) if players <= 3 else Temper(0.65, 0.35, 1.0)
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

    def lay_or_take(self, view: View, prompt: rules.MayLay) -> rules.Lay | rules.Take:
        dread = self.temper.bidding * gain(view, self.seat, Animal.RAT, 1)
        return editions.lay_or_take(view.hand, prompt.pile * editions.USUAL_LAID_CARD, dread)

    def claim(self, view: View, prompt: rules.MayClaim) -> rules.Claim | rules.Pass:
        limit = self._pedigree_limit(view, prompt.animal) * self.random.uniform(0.5, 1)
        return editions.claim(editions.cards_within(view.hand, limit), prompt)

    def sell_or_buy_pedigree(
        self, view: View, prompt: rules.MaySellClaim
    ) -> rules.Sell | rules.Buy:
        limit = self._pedigree_limit(view, prompt.animal)
        return editions.sell_or_buy(view.hand, prompt.count, limit)

    def keep_or_give(self, view: View, prompt: rules.MayShare) -> rules.Keep | rules.Give:
        return editions.keep_or_give(view, prompt.card, lambda card: self._card_worth(view, card))

    def _pedigree_limit(self, view: View, animal: Animal) -> float:
        wanted = self.temper.claiming * self._card_worth(view, pedigree_card(animal))
        return min(wanted, self.temper.cash_share * view.cash)

    def _card_worth(self, view: View, card: Card) -> float:
        return self._with_denial([card_gain(view, seat, card) for seat in range(self.players)])

    def _worth(self, view: View, card: Animal) -> float:
        # One auction asks about the same card many times.
        if self._valued != (card, view.herds):
            self._value = self._with_denial([gain(view, s, card, 1) for s in range(self.players)])
            self._valued = card, view.herds
        return self._value

    def _with_denial(self, gains: list[float]) -> float:
        return gains.pop(self.seat) + self.temper.denial * max(gains)

    def _stake(self, view: View, trade: Trade, rival: Seat) -> float:
        theirs = gain(view, rival, trade.animal, trade.stake)
        return gain(view, self.seat, trade.animal, trade.stake) + self.temper.denial * theirs

    def _pile(self, view: View, trade: Trade, rival: Seat) -> Cards:
        limit = self._stake(view, trade, rival) * self.temper.trading * self.random.uniform(0.5, 1)
        # With open money, the least that tops the rival's whole hand is sure to win.
        if view.hands and (enough := cheapest_payment(view.hand, sum(view.hands[rival]) + 1)):
            limit = min(limit, sum(enough))
        return most_within(view.hand, limit) or zero_or_nothing(view.hand)

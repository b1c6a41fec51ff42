"""`clever` and `cunning`: sound rules of thumb, spoiled by the faults that people have.

Both forget who paid whom, misjudge prices, and lose their nerve after a lost trade. Each also has
a `Style`, which a rival can learn and use.
"""

from math import exp
from random import Random
from typing import ClassVar, NamedTuple

from kuhhandel import rules
from kuhhandel.bots import editions
from kuhhandel.bots.base import Bot
from kuhhandel.bots.levels.memory import MoneyMemory
from kuhhandel.bots.options import next_bid
from kuhhandel.bots.stalling import StallGuard
from kuhhandel.bots.valuation import Valuation, closes_quartet
from kuhhandel.protocol.characters import Style
from kuhhandel.rules import (
    POINTS,
    Animal,
    Card,
    Cards,
    Event,
    Seat,
    Trade,
    View,
    cheapest_payment,
    most_within,
    pedigree_card,
)
from kuhhandel.rules import events as told
from kuhhandel.rules.cards import DECK_MONEY, PEDIGREE_CARDS
from kuhhandel.rules.money import BID_STEP

# Keeping a card from a rival is worth this share of what they would pay for it.
SPITE = 0.1
# A fuller purse than the others' makes it spend more freely, by this power of the ratio.
SPENDING_WHEN_RICH = 0.35
# How much it minds the money that a trade would take, when it picks one.
THRIFT = 2.0
# It takes a pile of so many times a rival's remembered money to feel sure of winning.
SAFETY_MARGIN = 2.0
# It accepts when its counter would be less than this share of the challenger's money.
HOPELESS = 0.08
# A pile of so many cards looks like a lot of money.
THICK_PILE = 4
# A rat or a pedigree card gets this share of what it would pay for an animal of the same worth.
MASTERS_CARDS = 0.6
# The chance of offering nothing in a trade that would not close its quartet.
BLUFFING, A_BLUFFERS_BLUFFING = 0.06, 0.6


class Skill(NamedTuple):
    # The chance of noticing a deal between two other players.
    attention: float
    # Its idea of a price is off by up to this much either way, as a logarithm.
    misjudgement: float
    # After losing a trade it risks only this share of the usual, until it wins one.
    nerve: float
    # What it will pay, in multiples of a card's worth: as a bidder and as the auctioneer, and in a
    # trade before and after the deck is empty.
    bidding: float
    buying: float
    early_trading: float
    late_trading: float
    # The chance that it looks for a trade while it could still hold an auction.
    impatience: float
    # A collector pays so many times the worth of the animal that it loves.
    love: float
    # The share of its money that a miser will part with, and how often a thick pile tempts it.
    purse: float
    temptation: float
    # With only one rival it is surer of their money, and needs only this margin over it.
    duel_margin: float


class Fallible(Bot):
    skill: ClassVar[Skill]

    def __init__(self, seat: int, players: int, random: Random, style: Style | None = None) -> None:
        """Without a style, it draws one."""
        super().__init__(seat, players, random)
        self.style = style or random.choice(list(Style))
        self.loved: Animal | None = None
        self.shaken = False
        self.memory = MoneyMemory(seat, players, self.skill.attention, random)
        self._stall_guard = StallGuard()
        # Kept for a round of bidding, so that being asked twice does not change its mind.
        self._limit: float | None = None

    def observe(self, event: Event) -> None:
        match event:
            case told.CardTurned() | told.CaughtShort():
                self._limit = None
            case told.Purchased(self.seat, _, card) | told.KeptFree(self.seat, card):
                self._fall_for(card)
            case told.CardGot(self.seat, str(got)) if got in POINTS:
                self._fall_for(Animal(got))
            case told.TradeWon(winner, loser) if self.seat in (winner, loser):
                self.shaken = loser == self.seat
        self.memory.observe(event)
        self._stall_guard.observe(event)

    def choose(self, view: View, prompt: rules.MayChoose) -> rules.Auction | rules.Challenge:
        """It goes after poorer rivals. If all are richer, it stakes what it can best spare."""
        trades = self._stall_guard.trades(view, prompt)
        theirs = {trade.target: self.memory.cash(view, trade.target) for trade in trades}
        if prompt.auction:
            trades = [trade for trade in trades if view.cash > theirs[trade.target]]
            if not trades or self.random.random() > self.skill.impatience:
                return rules.Auction()
        prices = Valuation(view)

        def merit(trade: Trade) -> float:
            worth = trade.stake * self._worth(view, prices, trade.animal, trade.target)
            if view.cash > theirs[trade.target]:
                return worth - THRIFT * theirs[trade.target]
            return -worth - THRIFT * view.cash

        best = max(trades, key=merit)
        return rules.Challenge(best.target, best.animal, self._offer(view, best))

    def bid(self, view: View, prompt: rules.MayBid) -> rules.Bid | rules.Pass:
        if prompt.leading:
            return rules.Pass()
        if self._limit is None:
            worth = self._worth(view, Valuation(view), prompt.card)
            self._limit = self.skill.bidding * worth * self._misjudgement()
        limit = sum(self._affordable(view, min(self._limit, prompt.most)))
        if limit < prompt.least:
            return rules.Pass()
        return rules.Bid(next_bid(view.hand, prompt.least, limit))

    def sell_or_buy(self, view: View, prompt: rules.MaySell) -> rules.Sell | rules.Buy:
        limit = self.skill.buying * self._worth(view, Valuation(view), prompt.card)
        cards = cheapest_payment(view.hand, prompt.price)
        if cards and sum(cards) <= sum(self._affordable(view, limit)):
            return rules.Buy(cards)
        return rules.Sell()

    def answer(self, view: View, prompt: rules.MayAnswer) -> rules.Accept | rules.Counter:
        cards = self._pile(view, prompt.trade, prompt.challenger)
        if not cards or self._stall_guard.gives_way(view, prompt):
            return rules.Accept()
        if prompt.trade.animal == self.loved:
            return rules.Counter(cards)
        hopeless = sum(cards) < HOPELESS * self.memory.cash(view, prompt.challenger)
        tempted = not closes_quartet(view, prompt.trade) and self._tempted_by(prompt.palm)
        return rules.Accept() if hopeless or tempted else rules.Counter(cards)

    def reoffer(self, view: View, prompt: rules.MayReoffer) -> rules.Reoffer:
        return rules.Reoffer(self._offer(view, prompt.trade))

    def lay_or_take(self, view: View, prompt: rules.MayLay) -> rules.Lay | rules.Take:
        if self._tempted_by(prompt.pile):
            return rules.Take()
        dread = MASTERS_CARDS * self.skill.bidding * self._worth(view, Valuation(view), Animal.RAT)
        pile = prompt.pile * editions.USUAL_LAID_CARD
        return editions.lay_or_take(view.hand, pile, dread * self._misjudgement())

    def claim(self, view: View, prompt: rules.MayClaim) -> rules.Claim | rules.Pass:
        limit = self._pedigree_limit(view, prompt.animal, self.skill.bidding * self._misjudgement())
        count = editions.cards_within(view.hand, limit)
        # A bluffer names one more than it cares to pay, and hopes that the auctioneer will buy.
        return editions.claim(count + self._bluffs(), prompt)

    def sell_or_buy_pedigree(
        self, view: View, prompt: rules.MaySellClaim
    ) -> rules.Sell | rules.Buy:
        limit = self._pedigree_limit(view, prompt.animal, self.skill.buying)
        return editions.sell_or_buy(view.hand, prompt.count, limit)

    def keep_or_give(self, view: View, prompt: rules.MayShare) -> rules.Keep | rules.Give:
        if prompt.card in DECK_MONEY and self.style == Style.MISER:
            return rules.Keep()
        prices, misjudged = Valuation(view), self._misjudgement()

        def worth(card: Card) -> float:
            sign = -1 if card == Animal.RAT else 1
            return (
                sign * self._worth(view, prices, card) * (misjudged if card == prompt.card else 1)
            )

        return editions.keep_or_give(view, prompt.card, worth)

    def _pedigree_limit(self, view: View, animal: Animal, share: float) -> float:
        worth = self._worth(view, Valuation(view), pedigree_card(animal))
        return min(MASTERS_CARDS * share * worth, self._purse(view))

    def _fall_for(self, animal: Animal) -> None:
        if self.style == Style.COLLECTOR and self.loved is None:
            self.loved = animal

    def _tempted_by(self, pile: int) -> bool:
        thick = self.style == Style.MISER and pile >= THICK_PILE
        return thick and self.random.random() < self.skill.temptation

    def _bluffs(self) -> bool:
        bluffing = A_BLUFFERS_BLUFFING if self.style == Style.BLUFFER else BLUFFING
        return self.random.random() < bluffing

    def _offer(self, view: View, trade: Trade) -> Cards:
        zeros = view.hand.count(0)
        precious = trade.animal == self.loved or closes_quartet(view, trade)
        if not precious and self._bluffs():
            return (0,) * zeros
        return (0,) * self.random.randint(0, zeros) + self._pile(view, trade, trade.target)

    def _pile(self, view: View, trade: Trade, rival: Seat) -> Cards:
        """What the stake is worth to it, or less if that is sure to be enough."""
        skill = self.skill
        limit = trade.stake * self._worth(view, Valuation(view), trade.animal, rival)
        limit *= (skill.early_trading if view.deck else skill.late_trading) * self._misjudgement()
        if self.shaken and trade.animal != self.loved:
            limit *= skill.nerve
        most = self._affordable(view, limit)
        margin = skill.duel_margin if view.duel else SAFETY_MARGIN
        theirs = self.memory.cash(view, rival) * (1 if view.hands else margin)
        enough = cheapest_payment(view.hand, theirs + BID_STEP)
        return min(enough, most, key=sum) if enough else most

    def _worth(self, view: View, prices: Valuation, card: Card, rival: Seat | None = None) -> float:
        """One card, against this rival or else against whoever wants it most."""
        rivals = (seat for seat in range(self.players) if seat != self.seat)
        theirs = max(prices.price(seat, card) for seat in rivals if rival in (None, seat))
        wealth = (view.cash + 2 * BID_STEP) * self.players / view.dealt
        worth = (prices.price(self.seat, card) + SPITE * theirs) * wealth**SPENDING_WHEN_RICH
        loved = PEDIGREE_CARDS.get(card, card) == self.loved
        return float(worth * (self.skill.love if loved else 1))

    def _affordable(self, view: View, limit: float) -> Cards:
        return most_within(view.hand, min(limit, self._purse(view)))

    def _purse(self, view: View) -> float:
        return view.cash * (self.skill.purse if self.style == Style.MISER else 1)

    def _misjudgement(self) -> float:
        return exp(self.skill.misjudgement * self.random.uniform(-1, 1))


class Clever(Fallible):
    skill = Skill(
        attention=0.3,
        misjudgement=0.5,
        nerve=0.5,
        bidding=0.8,
        buying=0.46,
        early_trading=1.7,
        late_trading=1.1,
        impatience=0.35,
        love=4.0,
        purse=0.7,
        temptation=0.9,
        duel_margin=1.3,
    )


class Cunning(Fallible):
    skill = Skill(
        attention=0.95,
        misjudgement=0.2,
        nerve=0.9,
        bidding=0.8,
        buying=0.4,
        early_trading=1.2,
        late_trading=0.8,
        impatience=0.31,
        love=2.5,
        purse=0.85,
        temptation=0.7,
        duel_margin=1.05,
    )

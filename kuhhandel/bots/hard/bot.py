"""The strong bot: it counts money, and a trained network weighs its options.

scripts/training/simulator/learner.h plays the classic game the same way, and must be changed with
it. A duel needs no network, and is worked out in duel.py.
"""

from collections.abc import Sequence
from math import exp
from random import Random

from kuhhandel import rules
from kuhhandel.bots import editions, options
from kuhhandel.bots.base import Bot
from kuhhandel.bots.hard import network
from kuhhandel.bots.hard.belief import Belief
from kuhhandel.bots.hard.duel import Duel
from kuhhandel.bots.hard.duel_belief import DuelBelief
from kuhhandel.bots.hard.habits import Habits
from kuhhandel.bots.hard.pedigree import ANY_CARD, PedigreeSale
from kuhhandel.bots.hard.situation import Question, Situation, Topic
from kuhhandel.bots.stalling import StallGuard
from kuhhandel.bots.valuation import Valuation
from kuhhandel.rules import Animal, Cards, Event, Seat, Trade, View, cheapest_payment, sums
from kuhhandel.rules import events as told
from kuhhandel.rules.cards import DUEL
from kuhhandel.rules.money import BID_STEP

# After this it bids only what it holds: being caught short costs it little, but makes the whole
# table bid again.
MOST_TIMES_CAUGHT = 2
# In a duel it never puts down a sum that is less likely than this share of the likeliest.
LEAST_ODDS = 0.1


class Hard(Bot):
    # How freely it draws among its options, for each Topic. At 1 it explores as in training; at 0
    # it always makes its best move, which is strongest until somebody learns to predict it.
    temperatures: Sequence[float] = (0.1, 0.2, 0.2, 0.1, 0.5, 0.5)

    def __init__(self, seat: int, players: int, random: Random) -> None:
        super().__init__(seat, players, random)
        self.belief = DuelBelief(seat) if players == DUEL else Belief(seat, players)
        self._habits = Habits(self.belief, players)
        self._stall_guard = StallGuard()
        # Kept for a round of bidding, so that being asked twice does not change its mind.
        self._limit: int | None = None
        self._own_raise: int | None = None
        self._leader: Seat | None = None
        # Money cannot be counted until a view has shown what everyone began with.
        self._before_first_view: list[Event] | None = []

    def observe(self, event: Event) -> None:
        if self._before_first_view is not None:
            self._before_first_view.append(event)
        else:
            self._hear(event)

    def counted(self, view: View) -> Belief:
        self._count_money(view)
        return self.belief

    def _count_money(self, view: View) -> None:
        if (heard := self._before_first_view) is not None:
            self._before_first_view = None
            self.belief.know([view.variant.first_hand(seat) for seat in range(len(view.herds))])
            for event in heard:
                self._hear(event)
        # The belief takes the cards on a rat from their hands only when somebody takes it.
        if isinstance(view.phase, rules.Laying):
            return
        if view.hands:
            self.belief.know(view.hands)
        elif view.counts and view.variant.master and not view.duel:
            self.belief.count(view.counts)

    def _hear(self, event: Event) -> None:
        match event:
            case told.CardTurned() | told.CaughtShort():
                self._limit = self._own_raise = self._leader = None
            case told.BidMade(seat):
                # One raise of our own bid is enough, until somebody tops it.
                self._own_raise = 0 if seat == self._leader else None
                self._leader = seat
        self._stall_guard.observe(event)
        self._habits.observe(event)
        self.belief.observe(event)

    def choose(self, view: View, prompt: rules.MayChoose) -> rules.Auction | rules.Challenge:
        self._count_money(view)
        trades = self._stall_guard.trades(view, prompt)
        if not trades:
            return rules.Auction()
        if view.duel:
            duel = self._duel(view)
            appeals = [*map(duel.trading, trades), *([duel.drawing()] if prompt.auction else [])]
            chosen = appeals.index(max(appeals))
        else:
            chosen = self._pick(Topic.CHOOSE, self._appeals(view, trades, prompt.auction))
        if chosen == len(trades):
            return rules.Auction()
        trade = trades[chosen]
        return rules.Challenge(trade.target, trade.animal, self._offer(view, trade, tied=False))

    def bid(self, view: View, prompt: rules.MayBid) -> rules.Bid | rules.Pass:
        self._count_money(view)
        if prompt.leading:
            if self._own_raise is None and view.phase.unopposed():
                self._own_raise = self._price(view, prompt, Topic.RAISE)
            return rules.Bid(self._own_raise) if self._own_raise else rules.Pass()
        if self._limit is None:
            self._limit = self._price(view, prompt, Topic.LIMIT)
        if self._limit < prompt.least:
            return rules.Pass()
        return rules.Bid(options.next_bid(view.hand, prompt.least, self._limit))

    def sell_or_buy(self, view: View, prompt: rules.MaySell) -> rules.Sell | rules.Buy:
        cards = cheapest_payment(view.hand, prompt.price)
        question = Question(Topic.SELL, prompt.card, prompt.leader, prompt.price)
        if cards and self._amount(view, question, prompt.leader, [sum(cards)]):
            return rules.Buy(cards)
        return rules.Sell()

    def answer(self, view: View, prompt: rules.MayAnswer) -> rules.Accept | rules.Counter:
        rival, ways = prompt.challenger, sums(view.hand)
        if view.duel:
            cards = self._duel_pile(view, prompt.trade, prompt.palm)
            return rules.Counter(cards) if cards else rules.Accept()
        question = Question(Topic.COUNTER, prompt.trade.animal, rival, 0, prompt.palm, prompt.tied)
        amount = self._amount(view, question, rival, list(ways))
        # Padding a counter would fool nobody: the offer is already made.
        return rules.Accept() if amount is None else rules.Counter(ways[amount])

    def reoffer(self, view: View, prompt: rules.MayReoffer) -> rules.Reoffer:
        return rules.Reoffer(self._offer(view, prompt.trade, tied=True))

    def lay_or_take(self, view: View, prompt: rules.MayLay) -> rules.Lay | rules.Take:
        self._count_money(view)
        pile = self.belief.on_the_rat() + ANY_CARD * (prompt.pile + 1)
        dread = Valuation(view).price(self.seat, Animal.RAT)
        return editions.lay_or_take(view.hand, pile, dread)

    def claim(self, view: View, prompt: rules.MayClaim) -> rules.Claim | rules.Pass:
        self._count_money(view)
        sale = PedigreeSale(view, self.belief, prompt.animal)
        return editions.claim(sale.best_claim(prompt.most), prompt)

    def sell_or_buy_pedigree(
        self, view: View, prompt: rules.MaySellClaim
    ) -> rules.Sell | rules.Buy:
        self._count_money(view)
        sale = PedigreeSale(view, self.belief, prompt.animal)
        if prompt.can_buy and sale.is_worth_buying(prompt.count, prompt.leader):
            return rules.Buy(view.hand[: prompt.count])
        return rules.Sell()

    def keep_or_give(self, view: View, prompt: rules.MayShare) -> rules.Keep | rules.Give:
        return editions.keep_or_give(view, prompt.card, self._duel(view).worth)

    def _appeals(self, view: View, trades: Sequence[Trade], auction: bool) -> list[float]:
        questions = [Question(Topic.CHOOSE, trade.animal, trade.target) for trade in trades]
        if auction:
            questions.append(Question(Topic.CHOOSE))
        situation, weigh = Situation(view, self.belief, self._habits), network.trained()
        return [weigh(Topic.CHOOSE, situation.features(question))[0] for question in questions]

    def _duel(self, view: View) -> Duel:
        self._count_money(view)
        return Duel(view, self.belief, self._habits)

    def _duel_pile(self, view: View, trade: Trade, palm: int | None = None) -> Cards:
        odds = self._duel(view).pile(trade, palm)
        least = max(odds.values()) * (LEAST_ODDS if self.temperatures[Topic.OFFER] else 1)
        amounts = [amount for amount in odds if odds[amount] >= least]
        return sums(view.hand)[self.random.choices(amounts, [odds[n] for n in amounts])[0]]

    def _price(self, view: View, prompt: rules.MayBid, kind: Topic) -> int:
        most = prompt.most if self._habits.of[self.seat].caught < MOST_TIMES_CAUGHT else view.cash
        amounts = options.bids(view.hand, self.belief.hands(view.turn), prompt.least, most)
        question = Question(kind, prompt.card, view.turn, prompt.least - BID_STEP)
        return self._amount(view, question, view.turn, amounts) or 0

    def _offer(self, view: View, trade: Trade, tied: bool) -> Cards:
        if view.duel:
            cards = self._duel_pile(view, trade)
        else:
            ways = sums(view.hand)
            question = Question(Topic.OFFER, trade.animal, trade.target, tied=tied)
            cards = ways[self._amount(view, question, trade.target, list(ways)) or 0]
        # Zeros make the size of the pile say little about its worth.
        return (0,) * self.random.randint(0, view.hand.count(0)) + cards

    def _amount(
        self, view: View, question: Question, rival: Seat, amounts: Sequence[int]
    ) -> int | None:
        """One of the amounts, or None to pass, sell or accept."""
        if not amounts:
            return None
        self._count_money(view)
        features = Situation(view, self.belief, self._habits).features(question)
        liking = network.trained()(question.kind, features)
        hands, raising = self.belief.hands(rival), question.kind == Topic.RAISE
        appeals = [
            sum([liking[trait] * degree for trait, degree in traits])
            for traits in options.traits(amounts, view.hand, hands, question.palm, raising)
        ]
        if question.kind != Topic.OFFER:
            appeals.append(liking[options.DECLINE])
        return [*amounts, None][self._pick(question.kind, appeals)]

    def _pick(self, kind: Topic, appeals: list[float]) -> int:
        best, temperature = max(appeals), self.temperatures[kind]
        if not temperature:
            return appeals.index(best)
        odds = [exp((appeal - best) / temperature) for appeal in appeals]
        return self.random.choices(range(len(odds)), odds)[0]

"""The decisions that probably cost a seat most. docs/after-the-game.md says how they are chosen.

`hard` says what it would have done, and a `Valuation` puts a price on the difference. Only
`_as_seen_by` touches the record; all else works from one seat's views and events.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.bots.hard import Hard
from kuhhandel.bots.valuation import Valuation
from kuhhandel.record import Played, Record
from kuhhandel.rules import QUARTET, Animal, Cards, Event, Move, Seat, Trade, View, cheapest_payment
from kuhhandel.rules.events import TradeWon
from kuhhandel.rules.money import BID_STEP

MISTAKES_SHOWN = 3
# Good bidders stop at about this share of a card's price.
_FAIR_SHARE = 0.8
# One more bid would not always have won the card.
_CHANCE_OF_THE_NEXT_BID = 0.5
# What a rival may put down, each as likely as the next, in multiples of the stake's worth to them.
_RIVAL_PILES = (0, 0.4, 0.7, 1, 1.4, 2)
# Less money than this is not worth a word.
_TRIFLE = 10


class Fault(Enum):
    STOPPED_BIDDING = auto()
    BID_TOO_MUCH = auto()
    BID_WITHOUT_CHANGE = auto()
    SOLD = auto()
    BOUGHT = auto()
    OVERPAID = auto()
    ACCEPTED = auto()
    PILE_TOO_SMALL = auto()
    PILE_TOO_BIG = auto()
    PILE_BEYOND_WORTH = auto()
    PILE_LIKELY_TO_LOSE = auto()


class Mistake(NamedTuple):
    fault: Fault
    # How many of the record's steps have been played when it has just happened.
    step: int
    # The estimated cost. It serves only to rank mistakes.
    points: float
    animal: Animal
    stake: int
    # The price, or the money that the seat put down.
    amount: int
    # What the cards were worth to the seat, in money.
    worth: int
    # The sum that would have been better. For a bid or a purchase, what paying for it took.
    other_amount: int
    # In a trade, the rival's money as far as the seat could tell.
    rival_cash: int = 0
    # Whether the seat won that trade all the same. It changes the words, never the judgement.
    won: bool = False


class _Moment(NamedTuple):
    """One step of the game, as one seat knew it."""

    step: int
    before: View
    # The seat's own move, or the hammer. Other players' moves may hold secrets.
    move: Move | None
    events: list[Event]


def examine(record: Record, seat: Seat) -> Iterator[Mistake | None]:
    """A mistake or None for each step, so that a caller can pause after any of them."""
    coach = _Coach(seat, len(record.header.players))
    for moment, following in pairwise(chain(_as_seen_by(seat, record), [None])):
        mistake = coach.examine(moment) if moment else None
        # An offer is settled by the next move, and a counter at once.
        heard = (event for each in (moment, following) if each for event in each.events)
        won = any(isinstance(event, TradeWon) and event.winner == seat for event in heard)
        yield mistake and mistake._replace(won=won)


def costliest(mistakes: Iterable[Mistake | None]) -> list[Mistake]:
    found = [mistake for mistake in mistakes if mistake]
    return sorted(found, key=lambda mistake: -mistake.points)[:MISTAKES_SHOWN]


def _as_seen_by(seat: Seat, record: Record) -> Iterator[_Moment]:
    game = record.header.new_game()
    for number, (entry, after, events) in enumerate(record.steps(), 1):
        move = entry.move if isinstance(entry, Played) and entry.seat in (seat, None) else None
        yield _Moment(number, rules.view_for(game, seat), move, rules.seen_by(seat, events))
        game = after


class _SteadyHard(Hard):
    """Always its best move, so that the coach says the same each time."""

    temperatures = (0,) * len(Hard.temperatures)


class _Coach:
    def __init__(self, seat: Seat, players: int) -> None:
        self._seat = seat
        self._hard = _SteadyHard(seat, players, Random(0))
        self._last_bid_step = 0

    def examine(self, moment: _Moment) -> Mistake | None:
        prompt = moment.before.prompt
        if isinstance(prompt, rules.MayBid) and not prompt.leading:
            # It sets its limit when first asked, which must be as the bidding opens.
            self._hard.bid(moment.before, prompt)
        mistake = self._judge(moment) if moment.move else None
        for event in moment.events:
            self._hard.observe(event)
        return mistake

    def _judge(self, moment: _Moment) -> Mistake | None:
        match moment.before.prompt, moment.move:
            case rules.MayBid(), rules.Bid():
                self._last_bid_step = moment.step
            # Under a clock a bidder may say nothing at all, so bidding is judged at the hammer.
            case rules.MayBid(leading=True) as prompt, rules.Hammer():
                return self._top_bid(moment._replace(step=self._last_bid_step), prompt)
            case rules.MayBid() as prompt, rules.Hammer():
                return self._dropping_out(moment, prompt)
            case rules.MaySell() as prompt, rules.Sell() | rules.Buy():
                return self._sale(moment, prompt) or self._payment(moment, prompt)
            case rules.MayPay() as prompt, _:
                return self._payment(moment, prompt)
            case rules.MayChoose(trades=trades), rules.Challenge(target, animal, cards):
                trade = next(t for t in trades if (t.target, t.animal) == (target, animal))
                return self._pile(moment, rules.MayChoose(False, (trade,)), trade, target, cards)
            case rules.MayReoffer(trade) as prompt, rules.Reoffer(cards):
                return self._pile(moment, prompt, trade, trade.target, cards)
            case rules.MayAnswer(rival, trade) as prompt, move:
                return self._pile(moment, prompt, trade, rival, _cards(move))
        return None

    def _top_bid(self, moment: _Moment, prompt: rules.MayBid) -> Mistake | None:
        view, price = moment.before, prompt.least - BID_STEP
        cards = cheapest_payment(view.hand, price)
        again = rules.MayBid(prompt.card, price, view.cash, leading=False)
        if cards is None or isinstance(self._hard.bid(view, again), rules.Bid):
            return None
        worth = _worth(view, self._seat, prompt.card)
        fault = Fault.BID_TOO_MUCH if price > worth else Fault.BID_WITHOUT_CHANGE
        return self._mistake(moment, fault, sum(cards) - worth, prompt.card, price, sum(cards))

    def _dropping_out(self, moment: _Moment, prompt: rules.MayBid) -> Mistake | None:
        view, price = moment.before, prompt.least - BID_STEP
        cards = cheapest_payment(view.hand, prompt.least)
        if cards is None or isinstance(self._hard.bid(view, prompt), rules.Pass):
            return None
        loss = (_worth(view, self._seat, prompt.card) - sum(cards)) * _CHANCE_OF_THE_NEXT_BID
        return self._mistake(moment, Fault.STOPPED_BIDDING, loss, prompt.card, price, sum(cards))

    def _sale(self, moment: _Moment, prompt: rules.MaySell) -> Mistake | None:
        view, better = moment.before, self._hard.sell_or_buy(moment.before, prompt)
        if type(better) is type(moment.move):
            return None
        paid = sum(_cards(moment.move) or _cards(better))
        # Buying costs twice: the payment, and the price that selling would have brought.
        gain = _worth(view, self._seat, prompt.card) - paid - prompt.price
        fault, loss = (Fault.SOLD, gain) if isinstance(better, rules.Buy) else (Fault.BOUGHT, -gain)
        return self._mistake(moment, fault, loss, prompt.card, prompt.price, paid)

    def _payment(self, moment: _Moment, prompt: rules.MayPay | rules.MaySell) -> Mistake | None:
        paid = sum(_cards(moment.move))
        enough = sum(cheapest_payment(moment.before.hand, prompt.price) or ())
        return self._mistake(moment, Fault.OVERPAID, paid - enough, prompt.card, paid, enough)

    def _pile(
        self, moment: _Moment, prompt: rules.Prompt, trade: Trade, rival: Seat, cards: Cards
    ) -> Mistake | None:
        view = replace(moment.before, prompt=prompt)
        played, better = sum(cards), sum(_cards(self._hard.decide(view)))
        piles = self._rival_piles(view, trade, rival)

        def chance(amount: int) -> float:
            return fmean((amount > pile) + (amount == pile) / 2 for pile in piles)

        # The winner gains the stake and keeps their own, and either way the pile is gone.
        at_stake = 2 * trade.stake * _worth(view, self._seat, trade.animal)
        extra_money = 0 if _ends_the_game(view, trade) else better - played
        loss = (chance(better) - chance(played)) * at_stake - extra_money
        if better > played:
            accepted = isinstance(moment.move, rules.Accept)
            fault = Fault.ACCEPTED if accepted else Fault.PILE_TOO_SMALL
        elif chance(better) >= 0.5:
            fault = Fault.PILE_TOO_BIG
        elif played > at_stake / 2:
            fault = Fault.PILE_BEYOND_WORTH
        else:
            fault = Fault.PILE_LIKELY_TO_LOSE
        mistake = self._mistake(moment, fault, loss, trade.animal, played, better, trade.stake)
        return mistake and mistake._replace(rival_cash=_rounded(self._hard.belief.cash(rival)))

    def _rival_piles(self, view: View, trade: Trade, rival: Seat) -> list[int]:
        """The sums that the rival may put down, from each hand that they may hold."""
        worth = trade.stake * _worth(view, rival, trade.animal)
        palm = view.prompt.palm if isinstance(view.prompt, rules.MayAnswer) else None
        return [
            sum(rules.most_within(hand, worth * times)[-palm if palm else 0 :])
            for hand in self._hard.belief.hands(rival)
            for times in _RIVAL_PILES
        ]

    def _mistake(
        self,
        moment: _Moment,
        fault: Fault,
        loss: float,
        animal: Animal,
        amount: int,
        other_amount: int,
        stake: int = 1,
    ) -> Mistake | None:
        if loss < _TRIFLE:
            return None
        points = Valuation(moment.before).points(self._seat, loss)
        worth = _rounded(stake * _worth(moment.before, self._seat, animal))
        return Mistake(fault, moment.step, points, animal, stake, amount, worth, other_amount)


def _worth(view: View, seat: Seat, animal: Animal) -> float:
    return _FAIR_SHARE * Valuation(view).price(seat, animal)


def _ends_the_game(view: View, trade: Trade) -> bool:
    """Whether winning it would, after which money is worth nothing."""
    last = Valuation(view).still_open == [trade.animal]
    return last and view.herd[trade.animal] + trade.stake == QUARTET


def _cards(move: Move | None) -> Cards:
    return getattr(move, "cards", ())


def _rounded(money: float) -> int:
    return int(round(money, -1))

"""The decisions that probably cost a seat most. docs/dev/bots.md says how they are chosen.

`hard` says what it would have done, and a `Valuation` puts a price on the difference. Only
`_as_seen_by` touches the record; all else works from one seat's views and events.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.bots.coach.mistakes import Fault, Mistake, cleared
from kuhhandel.bots.hard.bot import Hard
from kuhhandel.bots.valuation import Valuation, closes_quartet, unsold_cards
from kuhhandel.record import Played, Record
from kuhhandel.rules import QUARTET, Animal, Cards, Event, Move, Seat, Trade, View, cheapest_payment
from kuhhandel.rules.money import BID_STEP

MISTAKES_SHOWN = 3
# Good bidders stop at about this share of a card's price.
_FAIR_SHARE = 0.8
# One more bid would not always have won the card.
_CHANCE_OF_THE_NEXT_BID = 0.5
# What a rival may put down, each as likely as the next, in multiples of the stake's worth to them.
_RIVAL_PILES = (0, 0.4, 0.7, 1, 1.4, 2)
# A pile below this share of another is no more than a bluff beside it.
_TOKEN_SHARE = 0.25
# A worth is a rough figure, so a pile is beyond it only from this multiple.
_WELL_BEYOND = 1.5
# Less money than this is not worth a word.
_TRIFLE = 10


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
        found = coach.examine(moment) if moment else []
        # An offer and a top bid are settled by the next move, and all else at once.
        heard = [event for each in (moment, following) if each for event in each.events]
        standing = [each for each in found if each and not cleared(each, seat, heard)]
        yield max(standing, key=lambda mistake: mistake.points, default=None)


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

    def examine(self, moment: _Moment) -> list[Mistake | None]:
        """All that can be said against this step, from what the seat knew before it."""
        prompt = moment.before.prompt
        if isinstance(prompt, rules.MayBid) and not prompt.leading:
            # It sets its limit when first asked, which must be as the bidding opens.
            self._hard.bid(moment.before, prompt)
        found = self._judge(moment) if moment.move else []
        for event in moment.events:
            self._hard.observe(event)
        return found

    def _judge(self, moment: _Moment) -> list[Mistake | None]:
        match moment.before.prompt, moment.move:
            case rules.MayBid(), rules.Bid():
                self._last_bid_step = moment.step
            # Under a clock a bidder may say nothing at all, so bidding is judged at the hammer.
            case rules.MayBid(leading=True) as prompt, rules.Hammer():
                return [self._top_bid(moment._replace(step=self._last_bid_step), prompt)]
            case rules.MayBid() as prompt, rules.Hammer():
                return [self._dropping_out(moment, prompt)]
            case rules.MaySell() as prompt, rules.Sell() | rules.Buy():
                return [self._sale(moment, prompt), self._payment(moment, prompt)]
            case rules.MayPay() as prompt, _:
                return [self._payment(moment, prompt)]
            case rules.MayChoose(trades=trades), rules.Challenge(target, animal, cards):
                trade = next(t for t in trades if (t.target, t.animal) == (target, animal))
                return self._pile(moment, rules.MayChoose(False, (trade,)), trade, target, cards)
            case rules.MayReoffer(trade) as prompt, rules.Reoffer(cards):
                return self._pile(moment, prompt, trade, trade.target, cards)
            case rules.MayAnswer(rival, trade) as prompt, move:
                return self._pile(moment, prompt, trade, rival, _cards(move))
        return []

    def _top_bid(self, moment: _Moment, prompt: rules.MayBid) -> Mistake | None:
        view, price = moment.before, prompt.least - BID_STEP
        cards = cheapest_payment(view.hand, price)
        again = rules.MayBid(prompt.card, price, view.cash, leading=False)
        if cards is None or isinstance(self._hard.bid(view, again), rules.Bid):
            return None
        worth = _worth(view, self._seat, prompt.card)
        fault = Fault.BID_TOO_MUCH if sum(cards) == price else Fault.BID_WITHOUT_CHANGE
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
    ) -> list[Mistake | None]:
        view, played = replace(moment.before, prompt=prompt), sum(cards)
        advised = sum(_cards(self._hard.decide(view)))
        hands = self._hard.belief.hands(rival)
        limits = [_on_the_table(view, hand) for hand in hands]
        piles = _rival_piles(view, trade, rival, hands)
        worth = trade.stake * _worth(view, self._seat, trade.animal)

        def chance(amount: int) -> float:
            return fmean((amount > pile) + (amount == pile) / 2 for pile in piles)

        def mistake(fault: Fault, better: int) -> Mistake | None:
            extra_money = 0 if fault == Fault.KEPT_USELESS_MONEY else better - played
            # The winner gains the stake and keeps their own, and either way the pile is gone.
            loss = (chance(better) - chance(played)) * 2 * worth - extra_money
            found = self._mistake(moment, fault, loss, trade.animal, played, better, trade.stake)
            accepted = isinstance(moment.move, rules.Accept)
            return found and found._replace(rival_most=max(limits), accepted=accepted)

        if _is_last_trade(view, trade):
            return [mistake(Fault.KEPT_USELESS_MONEY, view.cash)] if advised > played else []
        reasons = _reasons(view.hand, played, advised, _rounded(worth), limits)
        return [mistake(fault, better) for fault, better in reasons]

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
        mistake = Mistake(fault, moment.step, points, animal, stake, amount, worth, other_amount)
        fourth_card = any(herd.get(animal) == QUARTET - 1 for herd in moment.before.herds)
        return mistake._replace(fourth_card=fourth_card)


def _reasons(
    hand: Cards, played: int, advised: int, worth: int, limits: list[int]
) -> Iterator[tuple[Fault, int]]:
    """Each plain reason for another pile, with its sum. `hard`'s hunch alone is no reason.

    `limits` is the most that the rival can put down, in each guess at their hand.
    """
    sure_win = sum(cheapest_payment(hand, max(limits) + 1) or ())
    if advised > played:
        if played < sure_win <= advised:
            yield Fault.MISSED_SURE_WIN, sure_win
        elif median(limits) * _TOKEN_SHARE <= advised <= min(worth, max(limits)):
            yield Fault.PILE_BELOW_WORTH, advised
    elif advised < played:
        if 0 < sure_win < played:
            yield Fault.PILE_TOO_BIG, sure_win
            if sure_win <= worth:
                return
        if advised <= min(worth, max(limits)) and played >= worth * _WELL_BEYOND:
            yield Fault.PILE_BEYOND_WORTH, advised
        elif advised <= played * _TOKEN_SHARE and played < median(limits):
            yield Fault.PILE_LIKELY_TO_LOSE, advised


def _rival_piles(view: View, trade: Trade, rival: Seat, hands: list[Cards]) -> list[int]:
    """The sums that the rival may put down, from each hand that they may hold."""
    worth = trade.stake * _worth(view, rival, trade.animal)
    piles = {
        hand: [_on_the_table(view, _nearest(hand, worth * times)) for times in _RIVAL_PILES]
        for hand in set(hands)
    }
    return [pile for hand in hands for pile in piles[hand]]


def _nearest(hand: Cards, amount: float) -> Cards:
    below, above = rules.most_within(hand, amount), cheapest_payment(hand, amount) or hand
    return min(below, above, key=lambda cards: abs(sum(cards) - amount))


def _on_the_table(view: View, cards: Cards) -> int:
    """The most that these cards make, given the size of an offer that is already lying there."""
    return sum(cards[-view.prompt.palm :] if isinstance(view.prompt, rules.MayAnswer) else cards)


def _worth(view: View, seat: Seat, animal: Animal) -> float:
    return _FAIR_SHARE * Valuation(view).price(seat, animal)


def _is_last_trade(view: View, trade: Trade) -> bool:
    """Whether winning it would leave the seat with nothing to spend money on."""
    all_sold = not any(unsold_cards(view.herds, view.variant.animals).values())
    still_open = [animal for animal, count in view.herd.items() if 0 < count < QUARTET]
    return all_sold and closes_quartet(view, trade) and still_open == [trade.animal]


def _cards(move: Move | None) -> Cards:
    return getattr(move, "cards", ())


def _rounded(money: float) -> int:
    return int(round(money, -1))

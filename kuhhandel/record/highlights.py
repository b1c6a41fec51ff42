"""The turns that moved the chances of winning most. docs/dev/record-format.md defines each kind."""

from collections.abc import Sequence
from enum import Enum, auto
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from kuhhandel.record.turns import Turn
from kuhhandel.rules import POINTS, QUARTET, Animal, Card, Game, Seat, events, pedigree_card

MOST_HIGHLIGHTS = 5
# A turn that moves less of the chances from some players to others did not matter.
_LEAST_SWING = 0.04
# Two piles are close if the smaller is this share of the larger.
_CLOSE = 0.85


class HighlightKind(Enum):
    TRADE = auto()
    CLOSE_TRADE = auto()
    BLUFF = auto()
    SALE = auto()
    BARGAIN = auto()
    OVERPAYMENT = auto()
    CAUGHT_SHORT = auto()
    DRAW = auto()


class Moment(NamedTuple):
    kind: HighlightKind
    seat: Seat
    # None for a duel's money card.
    card: Card | None
    # What that seat bid, or put on the table.
    amount: int = 0
    # What it is set against: the other pile, the price, or the money in hand.
    against: int | None = None
    # In a cow trade, how many cards were at stake.
    stake: int = 0


class Highlight(NamedTuple):
    moment: Moment
    turn: int
    # How many of the record's steps have been played when it has just happened.
    step: int
    swing: float
    # Whose chance it moved, and that before the turn and after it.
    moved: Seat
    chances: tuple[float, float]


def highlights(turns: Sequence[Turn], chances: Sequence[Sequence[float]]) -> list[Highlight]:
    """In the order of play. `chances` has an entry for the deal, and one after each turn."""
    found = []
    for turn, before, after in zip(turns, chances, chances[1:], strict=False):
        gains = [now - then for then, now in zip(before, after, strict=True)]
        if (swing := sum(map(abs, gains)) / 2) >= _LEAST_SWING:
            gainer = gains.index(max(gains))
            step, moment = _crux(turn, gainer)
            seat = moment.seat if abs(gains[moment.seat]) > swing / 2 else gainer
            found.append(
                Highlight(moment, turn.number, step, swing, seat, (before[seat], after[seat]))
            )
    return sorted(nlargest(MOST_HIGHLIGHTS, found, attrgetter("swing")), key=attrgetter("step"))


def _crux(turn: Turn, gainer: Seat) -> tuple[int, Moment]:
    """A bidder caught short, or else how the turn ended."""
    for number, step in enumerate(turn.steps, turn.start + 1):
        match step.events:
            case [events.CaughtShort(seat, price, hand)]:
                return number, Moment(HighlightKind.CAUGHT_SHORT, seat, None, price, sum(hand))
    return turn.end, _ending(turn.positions[-1], turn.steps[-1].events, gainer)


def _ending(before: Game, told: Sequence[events.Event], gainer: Seat) -> Moment:
    match told:
        case [_, events.PilesSwapped() as swap, *rest]:
            return _trade(before, swap, next(e for e in rest if isinstance(e, events.TradeWon)))
        case [events.Purchased() as sale, events.CardsPaid(cards=cards), *_]:
            return _sale(before, sale, sum(cards))
        case [events.KeptFree(seat, card), *_]:
            return Moment(HighlightKind.BARGAIN, seat, card)
        case [events.PedigreeWon(seat, animal), *rest]:
            paid = sum(sum(e.cards) for e in rest if isinstance(e, events.CardsPaid))
            return Moment(HighlightKind.SALE, seat, pedigree_card(animal), paid)
        case [events.RatTaken(seat), *_]:
            return Moment(HighlightKind.DRAW, seat, Animal.RAT)
    # Of a duel's two cards, a rat for whoever fell or else the card of whoever rose.
    both = (each for each in told if isinstance(each, events.CardGot))
    got = max(both, key=lambda c: ((c.card == Animal.RAT) != (c.seat == gainer), c.seat != gainer))
    return Moment(HighlightKind.DRAW, got.seat, got.card)


def _trade(before: Game, swap: events.PilesSwapped, won: events.TradeWon) -> Moment:
    low, high = sorted((sum(swap.offer), sum(swap.counter or ())))
    token = high <= _worth(won.animal) * won.stake / 4 and high < sum(before.hands[won.loser])
    if token and won.winner == swap.challenger:
        kind = HighlightKind.BLUFF
    else:
        kind = HighlightKind.CLOSE_TRADE if 0 < high * _CLOSE <= low else HighlightKind.TRADE
    against = None if swap.counter is None else low
    return Moment(kind, won.winner, won.animal, high, against, won.stake)


def _sale(before: Game, sale: events.Purchased, paid: int) -> Moment:
    held = sum(before.hands[sale.payee])
    if sale.by_auctioneer and held < sale.price:
        return Moment(HighlightKind.BLUFF, sale.payee, sale.card, sale.price, held)
    if paid >= 2 * sale.price and paid > _worth(sale.card):
        return Moment(HighlightKind.OVERPAYMENT, sale.buyer, sale.card, paid, sale.price)
    kind = HighlightKind.BARGAIN if paid < _worth(sale.card) / 2 else HighlightKind.SALE
    return Moment(kind, sale.buyer, sale.card, paid)


def _worth(animal: Animal) -> float:
    """A card's share of what its quartet scores."""
    return POINTS[animal] / QUARTET

"""The moments of a game worth telling again. docs/dev/record-format.md defines each."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from kuhhandel.record import Record
from kuhhandel.rules import (
    POINTS,
    QUARTET,
    Animal,
    Answering,
    Deciding,
    Event,
    Game,
    Paying,
    Seat,
    Trade,
    events,
)


class HighlightKind(Enum):
    BLUFF = auto()
    CLOSEST_TRADE = auto()
    BARGAIN = auto()
    OVERPAYMENT = auto()
    CAUGHT_SHORT = auto()


class Highlight(NamedTuple):
    kind: HighlightKind
    # How many of the record's steps have been played when it has just happened.
    step: int
    seat: Seat
    animal: Animal
    # What that seat bid, or put on the table.
    amount: int
    # What makes it remarkable: the other pile, the price, or the money in hand.
    against: int
    # In a cow trade, the other trader and the cards at stake.
    rival: Seat | None = None
    stake: int = 1


def worth(animal: Animal, count: int = 1) -> float:
    """A card's share of what its quartet scores."""
    return POINTS[animal] * count / QUARTET


def is_bargain(card: Animal, paid: int) -> bool:
    return paid < worth(card)


def is_token_offer(animal: Animal, stake: int, offer: int) -> bool:
    """Whether it is small enough to count as a bluff."""
    return offer <= worth(animal, stake) / 4


def highlights(record: Record) -> list[Highlight]:
    """At most one of each kind, the earliest among equals."""
    found: list[Highlight] = []
    before = record.header.new_game()
    for number, step in enumerate(record.steps(), 1):
        for event in step.events:
            found += _moments(number, before, event)
        before = step.game
    by_kind = ([each for each in found if each.kind is kind] for kind in HighlightKind)
    return [max(alike, key=_rank) for alike in by_kind if alike]


def _rank(moment: Highlight) -> tuple[float, ...]:
    """Of two moments of a kind, the one with the greater rank is told."""
    if moment.kind is HighlightKind.CLOSEST_TRADE:
        return moment.against - moment.amount, moment.amount
    if moment.kind is HighlightKind.BARGAIN or moment.rival is not None:
        return (worth(moment.animal, moment.stake) - moment.amount,)
    return (moment.amount - moment.against,)


def _moments(step: int, before: Game, event: Event) -> Iterator[Highlight]:
    match event, before.phase:
        case events.PilesSwapped() as swap, Answering(trade) if trade.animal is not Animal.RAT:
            yield from _in_trade(step, before, trade, swap)
        case events.KeptFree(seat, card), _:
            yield Highlight(HighlightKind.BARGAIN, step, seat, card, 0, 0)
        case events.CaughtShort(seat, price, hand), Deciding(card):
            yield Highlight(HighlightKind.CAUGHT_SHORT, step, seat, card, price, sum(hand))
        case events.CardsPaid() as payment, Deciding(card, price=price) | Paying(card, price):
            yield from _in_payment(step, before, card, price, payment)


def _in_payment(
    step: int, before: Game, card: Animal, price: int, payment: events.CardsPaid
) -> Iterator[Highlight]:
    buyer, paid = payment.payer, sum(payment.cards)
    if is_bargain(card, paid):
        yield Highlight(HighlightKind.BARGAIN, step, buyer, card, paid, price)
    if paid > price:
        yield Highlight(HighlightKind.OVERPAYMENT, step, buyer, card, paid, price)
    held = sum(before.hands[payment.payee])
    if buyer == before.turn and held < price:
        yield Highlight(HighlightKind.BLUFF, step, payment.payee, card, price, held)


def _in_trade(
    step: int, before: Game, trade: Trade, swap: events.PilesSwapped
) -> Iterator[Highlight]:
    animal, stake = trade.animal, trade.stake
    seat, rival, offer = swap.challenger, swap.target, sum(swap.offer)
    if swap.counter is None:
        held = sum(before.hands[rival])
        if offer < held and is_token_offer(animal, stake, offer):
            yield Highlight(HighlightKind.BLUFF, step, seat, animal, offer, held, rival, stake)
        return
    low, high = sorted((offer, sum(swap.counter)))
    if offer < high:
        seat, rival = rival, seat
    # Two empty palms are a tie, but no contest.
    if high:
        yield Highlight(HighlightKind.CLOSEST_TRADE, step, seat, animal, high, low, rival, stake)

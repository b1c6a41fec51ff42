"""Money is cards, never a balance: nobody gets change, so which sums a hand can make matters."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta

from kuhhandel.rules.cards import MOST_PLAYERS
from kuhhandel.rules.refusals import Reason, Refusal

VALUES = (0, 10, 50, 100, 200, 500)
STARTING_HAND = (0, 0, 10, 10, 10, 10, 50)
DONKEY_MONEY = (50, 100, 200, 500)
HEAD_START = 100
BID_STEP = 10
# All that can be dealt: each player's first hand, donkey money and head start.
MOST_CARDS = MOST_PLAYERS * len((*STARTING_HAND, *DONKEY_MONEY, HEAD_START))

Amount: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]
# A hand is kept in ascending order; the cards of a move may come in any.
Cards: TypeAlias = Annotated[tuple[Amount, ...], Meta(max_length=MOST_CARDS)]


def add(hand: Cards, cards: Iterable[int]) -> Cards:
    return tuple(sorted((*hand, *cards)))


def remove(hand: Cards, cards: Iterable[int]) -> Cards:
    rest = list(hand)
    for card in cards:
        if card not in rest:
            raise Refusal(Reason.TOO_FEW_HELD if card in hand else Reason.NOT_HELD, card)
        rest.remove(card)
    return tuple(rest)


@lru_cache(maxsize=128)
def sums(hand: Cards) -> Mapping[int, Cards]:
    """Every sum the hand can make, ascending, each in its fewest cards."""
    if not hand:
        return {0: ()}
    # Hands that differ only in their highest cards share most of the work, through the cache.
    card, without = hand[-1], sums(tuple(filter(None, hand[:-1])))
    ways = dict(without)
    for total, cards in without.items():
        known = ways.get(total + card)
        if known is None or len(cards) + 1 < len(known):
            ways[total + card] = (*cards, card)
    return {total: ways[total] for total in sorted(ways)}


def cheapest_payment(hand: Cards, price: float) -> Cards | None:
    """The cards that cover the price with the least overpaid, or None if the hand cannot."""
    cash = sum(hand)
    if cash < price:
        return None
    kept = most_within(hand, cash - price)
    return most_within(hand, cash - sum(kept))


def most_within(hand: Cards, limit: float) -> Cards:
    """The fewest cards that make the largest sum not above the limit."""
    # Below 500 each value divides the next, so taking the highest card that fits is never wrong.
    taken, left = [], limit
    for card in sorted(hand, reverse=True):
        if 0 < card <= left:
            taken.append(card)
            left -= card
    cards = tuple(reversed(taken))
    if 500 not in cards or 200 not in hand:
        return cards
    # But a 500 may be in the way of 200s.
    fewer = most_within(remove(hand, [500] * (hand.count(500) - cards.count(500) + 1)), limit)
    return max(fewer, cards, key=lambda pile: (sum(pile), -len(pile)))

"""Money is cards, never a balance: nobody gets change, so which sums a hand can make matters."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import ceil, gcd
from typing import Annotated, TypeAlias

from msgspec import Meta

from kuhhandel.rules.edition import EDITIONS
from kuhhandel.rules.refusals import Reason, Refusal

BID_STEP = 10
MOST_CARDS = max(max(each.players) * len(each.dealt_to_one) for each in EDITIONS.values())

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
    if (cash := sum(hand)) < price:
        return None
    cards, step = _worth_something(hand)
    price = ceil(max(price, 0) / step) * step
    if sum(exact := _most_within(cards, price)) == price:
        return exact
    kept = _most_within(cards, cash - price)
    return _most_within(cards, cash - sum(kept))


def most_within(hand: Cards, limit: float) -> Cards:
    """The fewest cards that make the largest sum not above the limit."""
    cards, step = _worth_something(hand)
    return _most_within(cards, int(min(max(limit, 0), sum(cards))) // step * step)


def _worth_something(hand: Cards) -> tuple[Cards, int]:
    """The cards but for zeros, and the step between their sums. Rounding to it helps the cache."""
    return tuple(sorted(filter(None, hand))), gcd(*hand) or 1


@lru_cache(maxsize=4096)
def _most_within(cards: Cards, limit: int) -> Cards:
    cards = cards[: bisect_right(cards, limit)]
    if sum(cards) <= limit:
        return cards
    highest = cards[-1]
    with_it = (*_most_within(cards[:-1], limit - highest), highest)
    lower = cards[: cards.index(highest)]
    if sum(lower) < sum(with_it):
        return with_it
    return max(_most_within(lower, limit), with_it, key=lambda pile: (sum(pile), -len(pile)))

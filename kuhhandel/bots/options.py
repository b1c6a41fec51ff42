"""The sums worth weighing, and their traits. scripts/training/simulator/options.h must agree.

The network does not name a sum. It says how much it likes each trait, such as "about half our
cash" or "just beats the rival's whole hand", and a sum is as good as its traits.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import log2, sqrt

from kuhhandel.rules import Cards, cheapest_payment, sums
from kuhhandel.rules.money import BID_STEP

# To pass, sell or accept: the one option that is no sum. It has this one trait.
DECLINE = 0

_ROUND_SUMS = (10, 20, 30, 40, 60, 80, 110, 150, 200, 260, 340, 450, 600, 800, 1100, 1500, 2000)
# How many sums above our money are considered.
_BLUFFS = 3
# How many of the guesses at a hand `overpaid` looks at.
_OVERPAY_GUESSES = 4

Traits = list[tuple[int, float]]


def overpaid(hands: Sequence[Cards], price: int) -> float:
    """How much a rival stands to lose at this price for lack of change."""
    if not price:
        return 0
    paid = [sum(cheapest_payment(hand, price) or (price,)) for hand in hands[:_OVERPAY_GUESSES]]
    return sqrt((sum(paid) / _OVERPAY_GUESSES - price) / 250)


def bids(hand: Cards, rival_hands: Sequence[Cards], least: int, most: int) -> list[int]:
    """Round sums that we can pay exactly, one that outbids the auctioneer's hand, and bluffs."""
    totals, cash = list(sums(hand)), sum(hand)
    median = sorted(map(sum, rival_hands))[len(rival_hands) // 2]
    payable = {totals[bisect_right(totals, step) - 1] for step in _ROUND_SUMS}
    payable |= {sum(cheapest_payment(hand, price) or hand) for price in (least, median + BID_STEP)}
    bluffs = [step for step in _ROUND_SUMS if step > cash and step >= least][:_BLUFFS]
    return sorted(amount for amount in {*payable, cash, *bluffs} if least <= amount <= most)


def next_bid(hand: Cards, least: int, limit: int) -> int:
    """A step towards the limit: brisk enough for people, and one we need no change for."""
    target = least + (limit - least) // (5 * BID_STEP) * BID_STEP
    payable = [total for total in sums(hand) if least <= total <= limit]
    return next((total for total in payable if total >= target), max(payable, default=target))


def traits(
    amounts: Sequence[int], hand: Cards, rival_hands: Sequence[Cards], palm: int, raising: bool
) -> Iterator[Traits]:
    """The traits of each amount, in ascending order. `palm` is the size of an offer we face."""
    cash, ways = sum(hand), sums(hand)
    # The most that the rival can set against us, in each guess.
    ceilings = sorted(sum(rival[-palm:]) for rival in rival_hands)
    ceiling = sum(ceilings) / len(ceilings)

    def within(amount: int) -> float:
        return bisect_right(ceilings, amount) / len(ceilings)

    beaten_by_less = 0.0
    for amount in amounts:
        size, share = log2(1 + amount / 10), min(amount / max(cash, 1), 1)
        beaten, cards = within(amount - 1), ways.get(amount, ())
        plain = (
            beaten,
            beaten - beaten_by_less,
            beaten - within(amount - 60),
            within(amount) - beaten,
            amount == 0,
            amount == cash,
            amount > cash,
            amount % 50 > 0,
            len(cards) / 5,
            cards.count(10) / 4,
            overpaid(rival_hands, amount) if raising else 0,
            2 * sqrt(amount / 1000),
            2 * share,
            size / 2,
            size * size / 16,
        )
        yield [
            *_between(1, 12, 1.3 * size),
            *_between(13, 7, 6 * share),
            *_between(20, 9, 5 * amount / (ceiling + 5)),
            *enumerate(plain, 29),
        ]
        beaten_by_less = beaten


def _between(first: int, count: int, position: float) -> Traits:
    """A place on a scale of `count` traits, shared between the nearest two."""
    position = min(position, count - 1)
    lower = min(int(position), count - 2)
    return [(first + lower, 1 - (position - lower)), (first + lower + 1, position - lower)]

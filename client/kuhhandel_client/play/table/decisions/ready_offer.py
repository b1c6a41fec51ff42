"""The simple view's offer in a cow trade, made from nothing but the seat's own view."""

from random import Random

from msgspec.structs import replace

from kuhhandel.bots import Normal
from kuhhandel.rules import Cards, MayReoffer, Seat, Trade, View
from kuhhandel.rules.money import sums

# From one offer to the next, so that a few presses cross a rich hand.
_GROWTH = 1.3


def ready_offer(view: View, trade: Trade, rival: Seat) -> Cards:
    """What `normal` would offer: sensible, but no hint. Asking again gives the same."""
    assert view.seat is not None
    bot = Normal(view.seat, len(view.herds), Random(f"{view.prompt_id}/{view.hand}"))
    return bot.reoffer(view, MayReoffer(replace(trade, target=rival))).cards


def offers_around(hand: Cards, ready: Cards) -> list[Cards]:
    """From a bluff with every zero, by way of the ready offer, up to all the money."""
    piles, totals = sums(hand), [0]
    for total in piles:
        if total > totals[-1] * _GROWTH or total in (sum(ready), sum(hand)):
            totals.append(total)
    offers = {total: piles[total] for total in totals} | {0: (0,) * hand.count(0)}
    return list((offers | {sum(ready): ready}).values())

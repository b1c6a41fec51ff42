"""Which moves were bluffs, and whether they worked."""

from typing import NamedTuple

from kuhhandel.record import AppliedEntry
from kuhhandel.rules import POINTS, QUARTET, Answering, Deciding, Game, Seat, events

# Of the stake's share of its quartet's points.
_SMALL_OFFER = 1 / 4


class Bluff(NamedTuple):
    seat: Seat
    worked: bool


def bluff_in(before: Game, step: AppliedEntry) -> Bluff | None:
    """The bluff that this step settled.

    A bid above the bidder's money works if the auctioneer pays it. A small offer, which the rival
    has the money to beat, works if it wins the trade.
    """
    match before.phase:
        case Deciding(card, leader=bidder, price=price) if card in before.variant.animals:
            if price > sum(before.hands[bidder]):
                for event in step.events:
                    if isinstance(event, events.CaughtShort | events.CardsPaid):
                        return Bluff(bidder, worked=isinstance(event, events.CardsPaid))
        case Answering(trade) if trade.animal in before.variant.animals:
            offer, worth = sum(before.offer), POINTS[trade.animal] * trade.stake / QUARTET
            if offer <= worth * _SMALL_OFFER and offer < sum(before.hands[trade.target]):
                for event in step.events:
                    if isinstance(event, events.TradeWon):
                        return Bluff(before.turn, worked=event.winner == before.turn)
    return None

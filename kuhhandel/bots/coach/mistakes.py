"""What the coach can find fault with, and when what followed excuses a decision."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from kuhhandel.record.highlights import is_bargain, is_token_offer
from kuhhandel.rules import Animal, Event, Seat
from kuhhandel.rules.events import CaughtShort, PilesSwapped, Purchased, TradeWon


class Fault(Enum):
    STOPPED_BIDDING = auto()
    BID_TOO_MUCH = auto()
    BID_WITHOUT_CHANGE = auto()
    SOLD = auto()
    BOUGHT = auto()
    OVERPAID = auto()
    # Too little in a trade.
    MISSED_SURE_WIN = auto()
    PILE_BELOW_WORTH = auto()
    KEPT_USELESS_MONEY = auto()
    # Too much in a trade.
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
    # In a trade, the most that the rival could put down, as far as the seat could tell.
    rival_most: int = 0
    # The seat took an offer instead of putting anything down.
    accepted: bool = False
    # Somebody lacked only this card for a quartet.
    fourth_card: bool = False


def cleared(mistake: Mistake, seat: Seat, heard: Sequence[Event]) -> bool:
    """Whether what the seat heard next shows that it did no harm, or makes it a highlight."""
    match mistake.fault:
        case Fault.OVERPAID:
            return False
        case Fault.STOPPED_BIDDING | Fault.SOLD:
            # The card is auctioned again.
            return any(isinstance(event, CaughtShort) for event in heard)
        case Fault.BID_TOO_MUCH | Fault.BID_WITHOUT_CHANGE | Fault.BOUGHT:
            was_paid = any(isinstance(e, Purchased) and e.payee == seat for e in heard)
            return was_paid or is_bargain(mistake.animal, mistake.other_amount)
    swap = next((event for event in heard if isinstance(event, PilesSwapped)), None)
    won = any(isinstance(event, TradeWon) and event.winner == seat for event in heard)
    return swap is not None and _pile_cleared(mistake, seat, swap, won)


def _pile_cleared(mistake: Mistake, seat: Seat, swap: PilesSwapped, won: bool) -> bool:
    played, better = mistake.amount, mistake.other_amount
    cards = swap.counter if seat == swap.challenger else swap.offer
    if cards is None and is_token_offer(mistake.animal, mistake.stake, played):
        return True
    theirs = sum(cards or ())
    better_wins = cards is None or better > theirs
    match mistake.fault:
        case Fault.PILE_TOO_BIG:
            return theirs > mistake.rival_most
        case Fault.MISSED_SURE_WIN:
            return won or theirs > mistake.rival_most
        case Fault.PILE_BEYOND_WORTH:
            # Losing would have cost the seat's own cards as well.
            return won and not better_wins and played - better <= 2 * mistake.worth
        case Fault.PILE_LIKELY_TO_LOSE:
            return played >= theirs
    return won or not better_wins

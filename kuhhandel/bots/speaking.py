"""When a bot speaks at a live table. Every wait depends on public facts and luck alone."""

from collections.abc import Hashable
from random import Random

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import (
    Bidding,
    MayChoose,
    MayClaim,
    MayLay,
    MayPay,
    MayPayClaim,
    MaySell,
    MaySellClaim,
    MayShare,
    Move,
    Pass,
    Phase,
    Seat,
    View,
)

# Seconds at the normal pace, from and to. The longest thought still fits into a last call.
# A bid or an answer to a challenge is worth some suspense, and leaves people time to read.
THINKING = (0.7, 2.0)
SELLING = (0.7, 1.3)
# Nothing happens on the screens meanwhile, so only long enough to see whose move it is.
CHOOSING_OR_PAYING = (0.5, 0.9)
ONLY_MOVE = (0.4, 0.4)


def question(prompt_id: int, phase: Phase) -> Hashable:
    """Equal for as long as the table is asking the same thing."""
    return prompt_id, phase.price_to_beat


def asked(phase: Phase, turn: Seat, pace: Pace) -> list[Seat]:
    """The leader of an auction thinks of raising only once the others are done."""
    waiting = phase.awaited(turn)
    if not isinstance(phase, Bidding) or (phase.unopposed() if pace.timed else len(waiting) == 1):
        return waiting
    return [seat for seat in waiting if seat != phase.leader]


def is_asked(seat: Seat, phase: Phase, turn: Seat, pace: Pace) -> bool:
    return seat in asked(phase, turn, pace)


def thinking_time(view: View, pace: Pace, random: Random) -> float:
    """Only the public part of the view is used: an auctioneer too poor to buy takes as long."""
    match view.prompt:
        case MayChoose(trades=()) | MayClaim():
            span = ONLY_MOVE
        case MayChoose() | MayPay() | MayPayClaim():
            span = CHOOSING_OR_PAYING
        case MaySell() | MaySellClaim() | MayLay() | MayShare():
            span = SELLING
        case _:
            span = THINKING
    return random.uniform(*span) * pace.stretch


def is_worth_saying(seat: Seat, move: Move, phase: Phase, pace: Pace) -> bool:
    """Under a clock a pass stands, and the leader needs none."""
    if isinstance(move, Pass) and isinstance(phase, Bidding) and pace.timed:
        return seat != phase.leader and seat not in phase.passes
    return True

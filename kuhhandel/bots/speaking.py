"""When a bot speaks at a live table. Every wait depends on public facts and luck alone."""

from collections.abc import Hashable
from random import Random

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Bidding, Choosing, Move, Pass, Phase, Seat, awaited

# Seconds, at the normal pace. The longest thought still fits into a last call.
THINKING = (0.7, 2.0)
READING_A_RESULT = 2.2


def question(prompt_id: int, phase: Phase) -> Hashable:
    """Equal for as long as the table is asking the same thing."""
    return prompt_id, phase.price if isinstance(phase, Bidding) else None


def is_asked(seat: Seat, phase: Phase, turn: Seat, pace: Pace) -> bool:
    waiting = awaited(phase, turn)
    if isinstance(phase, Bidding) and seat == phase.leader:
        # The leader thinks of raising only once the others are done.
        return seat in waiting and (phase.unopposed() if pace.timed else len(waiting) == 1)
    return seat in waiting


def thinking_time(phase: Phase, pace: Pace, random: Random) -> float:
    reading = READING_A_RESULT if isinstance(phase, Choosing) else 0
    return (reading + random.uniform(*THINKING)) * pace.stretch


def is_worth_saying(seat: Seat, move: Move, phase: Phase, pace: Pace) -> bool:
    """Under a clock a pass stands, and the leader needs none."""
    if isinstance(move, Pass) and isinstance(phase, Bidding) and pace.timed:
        return seat != phase.leader and seat not in phase.passes
    return True

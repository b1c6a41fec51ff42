"""The moments for which the host holds the table, so that every screen can show them.

Their lengths follow from public events and the pace alone, so a length gives nothing away.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Event
from kuhhandel.rules import events as told


class MomentKind(StrEnum):
    TRADE = auto()
    # A tie after which the challenger offers again.
    TIE = auto()
    CAUGHT_SHORT = auto()
    DONKEY = auto()
    QUARTET = auto()
    RAT_TAKEN = auto()
    ALL_RATS = auto()
    # A pedigree card turns up, and everyone gets ready for the count.
    PEDIGREE = auto()
    # A duel's two cards are shown.
    SHARED = auto()


# At the normal pace.
SECONDS = {
    MomentKind.TRADE: 3.0,
    MomentKind.TIE: 2.5,
    MomentKind.CAUGHT_SHORT: 3.0,
    MomentKind.DONKEY: 1.5,
    MomentKind.QUARTET: 1.8,
    MomentKind.RAT_TAKEN: 2.2,
    MomentKind.ALL_RATS: 2.2,
    MomentKind.PEDIGREE: 2.2,
    MomentKind.SHARED: 2.0,
}
_CALLED_FOR_BY: dict[type[Event], MomentKind] = {
    told.TradeWon: MomentKind.TRADE,
    told.CaughtShort: MomentKind.CAUGHT_SHORT,
    told.DonkeyPaid: MomentKind.DONKEY,
    told.QuartetClosed: MomentKind.QUARTET,
    told.RatTaken: MomentKind.RAT_TAKEN,
    told.RatsGathered: MomentKind.ALL_RATS,
    told.PedigreeTurned: MomentKind.PEDIGREE,
    told.Shared: MomentKind.SHARED,
}
# For all the moments of one move: a trade that closes a quartet shows both a little faster.
MOST_SECONDS = 4.0


class Moment(NamedTuple):
    kind: MomentKind
    seconds: float


def moments(events: Iterable[Event], pace: Pace) -> list[Moment]:
    """What one move's events call for, in order. Every seat's events give the same answer."""
    kinds = list(dict.fromkeys(filter(None, map(_kind, events))))
    if not (kinds and pace.stretch):
        return []
    stretch = pace.stretch * MOST_SECONDS / max(sum(SECONDS[each] for each in kinds), MOST_SECONDS)
    return [Moment(kind, SECONDS[kind] * stretch) for kind in kinds]


def moment_at(events: Iterable[Event], passed: float) -> tuple[MomentKind, float] | None:
    """Which moment shows once this share of the hold has passed, and how far it is, from 0 to 1."""
    parts = moments(events, Pace.NORMAL)
    seconds = passed * sum(each.seconds for each in parts)
    for each in parts:
        if seconds < each.seconds:
            return each.kind, seconds / each.seconds
        seconds -= each.seconds
    return (parts[-1].kind, 1.0) if parts else None


def _kind(event: Event) -> MomentKind | None:
    if isinstance(event, told.Tied):
        return None if event.second else MomentKind.TIE
    return _CALLED_FOR_BY.get(type(event))

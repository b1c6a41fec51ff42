"""What version 2 added, and what a program that speaks version 1 gets instead.

A version 1 client reconnects for ever when it meets a type, a code or a number that it does not
know. It ignores unknown keys. tests/promises/test_schema.py finds what is missing here.
"""

from collections.abc import Iterable
from typing import TypeVar, cast

from msgspec.structs import replace

from kuhhandel.protocol.codes import Happening, Parting
from kuhhandel.protocol.news import (
    Goodbye,
    Hold,
    News,
    Notice,
    Said,
    Story,
    TableState,
    Told,
    Update,
)
from kuhhandel.protocol.requests import (
    LetBack,
    MoveToSeat,
    SetHeadStart,
    SetVariant,
    SkipMoment,
    TimeUp,
)

MOST_PLAYERS = 5

# Never sent to a version 1 host.
NEW_REQUESTS: frozenset[type] = frozenset(
    {SetVariant, SetHeadStart, MoveToSeat, TimeUp, SkipMoment, LetBack}
)
# Messages, events and items of a story that are withheld.
NEW_NEWS: frozenset[type] = frozenset()
# With None, the notice is withheld.
NEW_NOTICES: dict[Happening, Happening | None] = {}
NEW_HOLDS: dict[Hold | None, Hold | None] = {}
NEW_GOODBYES: dict[Parting, Parting] = {
    # Final, and shown as "upgrade Kuhhandel on both machines".
    Parting.OLDER_CLIENT: Parting.MALFORMED,
}

_T = TypeVar("_T", bound=Told)


def can_follow(table: TableState) -> bool:
    """Whether a version 1 client would show this table's game rightly."""
    return table.variant.is_classic(max(len(table.players), table.starts_at or 0))


def downgrade(news: News) -> News | None:
    """What a version 1 client is sent instead, if anything. After a Goodbye, hang up."""
    match news:
        case Update(events=events):
            return replace(news, events=_known(events), held=None)
        case Story(told=told):
            return replace(news, told=_known(told))
        case TableState() if not can_follow(news):
            return downgrade(Goodbye(Parting.OLDER_CLIENT))
        case TableState(hold=hold) if hold in NEW_HOLDS:
            return replace(news, hold=NEW_HOLDS[hold])
        case Notice():
            return next(iter(_known([news])), None)
        case Goodbye(reason) if reason in NEW_GOODBYES:
            return replace(news, reason=NEW_GOODBYES[reason])
    return None if type(news) in NEW_NEWS else news


def _known(items: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(cast(_T, known) for item in items if (known := _told(item)))


def _told(item: Told) -> Told | None:
    if isinstance(item, Notice) and item.what in NEW_NOTICES:
        instead = NEW_NOTICES[item.what]
        return replace(item, what=instead) if instead else None
    if isinstance(item, Said) and (item.seat or 0) >= MOST_PLAYERS:
        # The table is back to five, but remembers what its sixth player said.
        item = replace(item, seat=None)
    return None if type(item) in NEW_NEWS else item

"""A message can be well formed and still be nonsense. A screen never has to cope with one."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from kuhhandel.protocol.news import News, TableState, Update
from kuhhandel.rules import (
    FEWEST_PLAYERS,
    Answering,
    Bidding,
    Choosing,
    Deciding,
    MayAnswer,
    MayBid,
    MayChoose,
    MayPay,
    MayReoffer,
    MaySell,
    Paying,
    Reoffering,
    View,
)
from kuhhandel.rules.money import VALUES

_PHASE_OF = {
    MayChoose: Choosing,
    MayBid: Bidding,
    MaySell: Deciding,
    MayPay: Paying,
    MayAnswer: Answering,
    MayReoffer: Reoffering,
}
# Wherever a field of one of these names occurs, it holds a seat or several.
_SEAT_FIELDS = {
    *("seat", "turn", "auctioneer", "bidders", "passes", "leader", "buyer", "payer", "payee"),
    *("challenger", "target", "winner", "loser", "winners"),
}


def makes_sense(news: News, table: TableState | None) -> bool:
    match news:
        case TableState(players=players):
            distinct = len({each.id for each in (*players, *news.spectators)})
            return distinct == len(players) + len(news.spectators) and (
                len(players) >= FEWEST_PLAYERS or not news.playing
            )
        case Update(view, events, countdown):
            return (
                table is not None
                and len(view.herds) == len(view.scores) == len(table.players) >= FEWEST_PLAYERS
                and all(seat < len(view.herds) for seat in _seats((view, *events)))
                and _is_coherent(view)
                and (countdown is None or countdown.total > 0)
            )
    return True


def _is_coherent(view: View) -> bool:
    phase, prompt = view.phase, view.prompt
    if isinstance(phase, Bidding) and phase.leader not in (None, *phase.bidders):
        return False
    if prompt and (view.seat is None or not isinstance(phase, _PHASE_OF[type(prompt)])):
        return False
    return set(view.hand + view.offer) <= set(VALUES)


def _seats(values: Iterable[object]) -> Iterator[int]:
    for struct in values:
        if not isinstance(struct, Struct):
            continue
        for field in struct.__struct_fields__:
            value = getattr(struct, field)
            if field in _SEAT_FIELDS and value is not None:
                yield from [value] if isinstance(value, int) else value
            elif isinstance(value, Struct):
                yield from _seats([value])
            elif field == "trades":
                yield from _seats(value)

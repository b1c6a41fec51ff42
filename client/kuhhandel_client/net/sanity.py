"""A message can be well formed and still be nonsense. A screen never has to cope with one."""

from collections.abc import Iterable
from functools import cache
from itertools import chain

from msgspec import Struct

from kuhhandel.protocol.news import Held, News, TableState, Update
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
    *("challenger", "target", "winner", "loser", "winners", "head_start", "waiting_for"),
}
_NESTED_FIELDS = {"phase", "prompt", "trade", "trades", "variant"}


def makes_sense(news: News, table: TableState | None) -> bool:
    match news:
        case TableState(players=players):
            distinct = len({each.id for each in (*players, *news.spectators)})
            return (
                distinct == len(players) + len(news.spectators)
                and (len(players) >= FEWEST_PLAYERS or not news.playing)
                and _are_seated([news.variant], len(players))
            )
        case Update(held=Held(events=events, before=before)) if not makes_sense(
            Update(before, events), table
        ):
            return False
        case Update(view, events, countdown):
            return (
                table is not None
                and len(view.herds) == len(view.scores) == len(table.players) >= FEWEST_PLAYERS
                and _are_seated((view, *events), len(view.herds))
                and _is_coherent(view)
                and (countdown is None or countdown.total > 0)
                and (countdown is None or _are_seated([countdown], len(view.herds)))
            )
    return True


def _is_coherent(view: View) -> bool:
    phase, prompt = view.phase, view.prompt
    if isinstance(phase, Bidding) and phase.leader not in (None, *phase.bidders):
        return False
    if prompt and (view.seat is None or not isinstance(phase, _PHASE_OF[type(prompt)])):
        return False
    return len(view.hands) in (0, len(view.herds)) and set(
        chain(view.hand, view.offer, *view.hands)
    ) <= set(VALUES)


def _are_seated(structs: Iterable[Struct], players: int) -> bool:
    """Whether every seat that they name is one of the table's."""
    for struct in structs:
        for field in _fields_with_seats(type(struct)):
            value = getattr(struct, field)
            if isinstance(value, int):
                seated = value < players
            elif field in _SEAT_FIELDS:
                seated = not value or max(value) < players
            else:
                seated = not value or _are_seated(value if field == "trades" else [value], players)
            if not seated:
                return False
    return True


@cache
def _fields_with_seats(kind: type[Struct]) -> list[str]:
    return [field for field in kind.__struct_fields__ if field in _SEAT_FIELDS | _NESTED_FIELDS]

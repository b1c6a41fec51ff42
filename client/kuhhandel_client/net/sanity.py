"""A message can be well formed and still be nonsense. A screen never has to cope with one."""

from collections.abc import Iterable

from msgspec import Struct

from kuhhandel.protocol.news import News, TableState, Update
from kuhhandel.rules import FEWEST_PLAYERS

# Wherever a field of one of these names occurs, it holds a seat or several.
_SEAT_FIELDS = {
    *("seat", "turn", "auctioneer", "bidders", "passes", "leader", "buyer", "payer", "payee"),
    *("challenger", "target", "winner", "loser", "winners", "head_start", "waiting_for"),
    *("silent", "capped"),
}
# Those, and the fields that hold further structs to look into.
_FIELDS = _SEAT_FIELDS | {"phase", "prompt", "trade", "trades", "variant"}


def makes_sense(news: News, table: TableState | None) -> bool:
    if isinstance(news, Update):
        return table is not None and _fits(news, len(table.players))
    if isinstance(news, TableState):
        players = len(news.players)
        distinct = len({each.id for each in (*news.players, *news.spectators)})
        return (
            distinct == players + len(news.spectators)
            and (players >= FEWEST_PLAYERS or not news.playing)
            and _are_seated([news.variant], players)
        )
    return True


def _fits(update: Update, players: int) -> bool:
    view, countdown, held = update.view, update.countdown, update.held
    return (
        len(view.herds) == len(view.scores) == players >= FEWEST_PLAYERS
        and _are_seated((view, *update.events), players)
        and view.is_coherent()
        and (countdown is None or (countdown.total > 0 and _are_seated([countdown], players)))
        and (held is None or _fits(Update(held.before, held.events), players))
    )


def _are_seated(structs: Iterable[Struct], players: int) -> bool:
    """Whether every seat that they name is one of the table's."""
    for struct in structs:
        for field in _FIELDS.intersection(struct.__struct_fields__):
            value = getattr(struct, field)
            if not value:
                continue
            if isinstance(value, int):
                seated = value < players
            elif field in _SEAT_FIELDS:
                seated = max(value) < players
            else:
                seated = _are_seated(value if field == "trades" else [value], players)
            if not seated:
                return False
    return True

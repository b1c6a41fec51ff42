"""Who owns which animals: a row to each animal, a column to each player."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from kuhhandel.rules import POINTS, QUARTET, Animal, Seat, Trade, View
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals

Cell: TypeAlias = tuple[Seat, Animal]


class HerdColumn(NamedTuple):
    name: str
    # A word or two under the name, where there is room.
    note: str
    score: int
    on_turn: bool
    away: bool


class HerdRow(NamedTuple):
    animal: Animal
    name: str
    points: int
    # By seat.
    counts: tuple[int, ...]
    in_play: bool

    @property
    def complete(self) -> bool:
        return QUARTET in self.counts


class HerdsView(NamedTuple):
    title: str
    score_label: str
    columns: Sequence[HerdColumn]
    rows: Sequence[HerdRow]
    # The cells that can be picked for a trade, and the one that is.
    open: Sequence[Cell]
    picked: Cell | None


def herds_view(
    view: View,
    names: Sequence[str],
    notes: Sequence[str],
    *,
    turn: Seat | None,
    animal: Animal | None,
    away: Sequence[Seat] = (),
    trades: Sequence[Trade] = (),
    trade: Trade | None = None,
) -> HerdsView:
    me = None if _("You") in names else view.seat
    columns = [
        HerdColumn(_("You") if seat == me else name, note, score, seat == turn, seat in away)
        for seat, (name, note, score) in enumerate(zip(names, notes, view.scores, strict=True))
    ]
    rows = [
        HerdRow(
            each,
            animals.name(each),
            POINTS[each],
            tuple(herd.get(each, 0) for herd in view.herds),
            in_play=each == animal,
        )
        for each in reversed(Animal)
    ]
    return HerdsView(
        _("Herds"),
        _("Score"),
        columns,
        rows,
        open=[(each.target, each.animal) for each in trades],
        picked=(trade.target, trade.animal) if trade else None,
    )

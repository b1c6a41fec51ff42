"""Who owns which animals: a row to each animal, a column to each player."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region

from kuhhandel.rules import POINTS, QUARTET, Animal, Herd, Seat
from kuhhandel_client.i18n import _, spoken
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import Panel, Zone
from kuhhandel_client.words import animals

_WIDEST_COLUMN = 22
Cell = tuple[Seat, Animal]


class Standing(NamedTuple):
    names: Sequence[str]
    herds: Sequence[Herd]
    scores: Sequence[int]
    me: Seat | None = None
    turn: Seat | None = None
    # A word or two under each name, where there is room.
    notes: Sequence[str] = ()
    away: Sequence[Seat] = ()
    # The animal on the table.
    animal: Animal | None = None
    # Cells that can be picked, and the one that is.
    open: Sequence[Cell] = ()
    picked: Cell | None = None


class Herds(Panel):
    def __init__(self, pick: Callable[[Seat, Animal], object] = lambda _s, _a: None) -> None:
        super().__init__("herds")
        self._pick = pick
        self._standing: Standing | None = None
        self._language = ""

    def show(self, standing: Standing) -> None:
        self.entitle(Content(_("Herds")))
        if (standing, spoken()) != (self._standing, self._language):
            self._standing, self._language = standing, spoken()
            self.draw()

    def draw(self) -> None:
        standing, (width, height) = self._standing, self.size
        if not standing or width < 40:
            return
        players = len(standing.names)
        label = 12 if width < 60 else 15
        column = min((width - label) // players, _WIDEST_COLUMN)
        lines = [self._row(Content(), self._names(standing, column), label, column)]
        if height > 12:
            notes = [paint.text(paint.shorten(n, column - 1), paint.QUIET) for n in standing.notes]
            lines.append(self._row(Content(), [Content(" ") + n for n in notes], label, column))
        zones, together = [], 1 if height >= 24 else 2 if height >= 19 else len(Animal)
        lines += [Content()] * (height >= 16)
        for number, animal in enumerate(reversed(Animal), 1):
            for seat in range(players):
                region = Region(label + seat * column, len(lines), column, 1)
                zones.append(Zone(region, partial(self._pick, seat, animal)))
            cells = [self._cell(standing, seat, animal, column) for seat in range(players)]
            row = paint.pad(
                self._row(self._label(standing, animal, label), cells, label, column), width
            )
            lines.append(row.stylize_before("on $band") if animal == standing.animal else row)
            lines += [Content()] * (height >= 16 and number % together == 0)
        scores = [paint.text(f" {n}", paint.seat_style(s)) for s, n in enumerate(standing.scores)]
        lines.append(self._row(paint.text(_("Score"), "bold"), scores, label, column))
        self.put(lines, zones)

    def _row(self, first: Content, cells: list[Content], label: int, column: int) -> Content:
        return paint.pad(first, label) + Content("").join(paint.pad(c, column) for c in cells)

    def _names(self, standing: Standing, column: int) -> list[Content]:
        me = None if _("You") in standing.names else standing.me
        names = [_("You") if seat == me else name for seat, name in enumerate(standing.names)]
        return [
            paint.text("▸" if seat == standing.turn else " ", paint.LOUD)
            + paint.text(
                name, paint.seat_style(seat) + (" strike" if seat in standing.away else "")
            )
            for seat, name in enumerate(paint.short_names(names, column - 1))
        ]

    def _label(self, standing: Standing, animal: Animal, width: int) -> Content:
        closed = any(herd.get(animal) == QUARTET for herd in standing.herds)
        style = paint.LOUD if animal == standing.animal else paint.QUIET if closed else ""
        points = paint.text(POINTS[animal], paint.QUIET)
        return paint.spread(paint.text(animals.name(animal), style), points, min(width, 13))

    def _cell(self, standing: Standing, seat: Seat, animal: Animal, column: int) -> Content:
        count = standing.herds[seat].get(animal, 0)
        if not count:
            return paint.text(" ·", "$frame")
        marks = ["●"] * count + ["★"] * (count == QUARTET)
        cards, style = (" " if column > 10 else "").join(marks), paint.seat_style(seat)
        if (seat, animal) == standing.picked:
            return paint.text(f"[{cards}]", f"{style} reverse")
        if (seat, animal) in standing.open:
            return paint.text(f"({cards})", style)
        return paint.text(f" {cards}", style)

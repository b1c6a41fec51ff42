"""Who owns which animals: a row to each animal, a column to each player."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.geometry import Region

from kuhhandel.rules import QUARTET, Animal, Seat
from kuhhandel_client.play.table.herds import HerdRow, HerdsView
from kuhhandel_client.play.text import short_names, shorten
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import ViewPanel, Zone

_WIDEST_COLUMN = 22


class Herds(ViewPanel[HerdsView]):
    def __init__(self, pick: Callable[[Seat, Animal], object] = lambda _s, _a: None) -> None:
        super().__init__("herds")
        self._pick = pick

    def lay_out(self, view: HerdsView) -> None:
        self.entitle(Content(view.title))
        width, height = self.size
        if width < 40:
            return
        seats = range(len(view.columns))
        label = 12 if width < 60 else 15
        column = min((width - label) // len(seats), _WIDEST_COLUMN)

        def row(first: Content, cells: list[Content]) -> Content:
            return paint.pad(first, label) + Content("").join(paint.pad(c, column) for c in cells)

        lines = [row(Content(), _names(view, column))]
        if height > 12:
            notes = (shorten(each.note, column - 1) for each in view.columns)
            lines.append(row(Content(), [paint.text(f" {note}", paint.QUIET) for note in notes]))
        zones, together = [], 1 if height >= 24 else 2 if height >= 19 else len(view.rows)
        lines += [Content()] * (height >= 16)
        for number, kind in enumerate(view.rows, 1):
            for seat in seats:
                region = Region(label + seat * column, len(lines), column, 1)
                zones.append(Zone(region, partial(self._pick, seat, kind.animal)))
            cells = [_cell(view, kind, seat, column) for seat in seats]
            line = paint.pad(row(_label(kind, label), cells), width)
            lines.append(line.stylize_before("on $band") if kind.in_play else line)
            lines += [Content()] * (height >= 16 and number % together == 0)
        scores = [
            paint.text(f" {c.score}", paint.seat_style(s)) for s, c in enumerate(view.columns)
        ]
        lines.append(row(paint.text(view.score_label, "bold"), scores))
        self.put(lines, zones)


def _names(view: HerdsView, column: int) -> list[Content]:
    names = short_names([each.name for each in view.columns], column - 1)
    return [
        paint.text("▸" if each.on_turn else " ", paint.LOUD)
        + paint.text(names[seat], paint.seat_style(seat) + " strike" * each.away)
        for seat, each in enumerate(view.columns)
    ]


def _label(kind: HerdRow, width: int) -> Content:
    style = paint.LOUD if kind.in_play else paint.QUIET if kind.complete else ""
    points = paint.text(kind.points, paint.QUIET)
    return paint.spread(paint.text(kind.name, style), points, min(width, 13))


def _cell(view: HerdsView, kind: HerdRow, seat: Seat, column: int) -> Content:
    count = kind.counts[seat]
    if not count:
        return paint.text(" ·", "$frame")
    marks = ["●"] * count + ["★"] * (count == QUARTET)
    cards, style = (" " if column > 10 else "").join(marks), paint.seat_style(seat)
    if (seat, kind.animal) == view.picked:
        return paint.text(f"[{cards}]", f"{style} reverse")
    if (seat, kind.animal) in view.open:
        return paint.text(f"({cards})", style)
    return paint.text(f" {cards}", style)

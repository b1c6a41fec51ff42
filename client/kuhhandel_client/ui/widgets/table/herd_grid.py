"""The herds at one glance: a row to each animal, a column to each player.

It draws its own frame, because at 80×24 the frame's top and bottom have to carry a row each.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region, Size

from kuhhandel.rules import QUARTET, Animal, Seat
from kuhhandel_client.play.core.text import short_names, shorten
from kuhhandel_client.play.table.herds import Cell, HerdColumn, HerdRow, HerdsView
from kuhhandel_client.ui import paint
from kuhhandel_client.words.scores import PEDIGREE_MARK

_FRAME = "$frame"
_WIDEST_COLUMN = 22
_WIDEST_LABEL = 13


class Layout(NamedTuple):
    lines: Sequence[Content]
    # Where each player's animals can be clicked.
    places: dict[Cell, Region]


class _Row(NamedTuple):
    label: Content
    cells: Sequence[Content] = ()
    kind: HerdRow | None = None


def grid(view: HerdsView, size: Size) -> Layout:
    margin, seats = int(size.width >= 60), len(view.columns)
    width, height = size.width - 2 - 2 * margin, size.height - 2
    label = _WIDEST_LABEL + 2 if margin else 11 if seats > 5 else 12
    column = min((width - label) // seats, _WIDEST_COLUMN)

    def across(row: _Row) -> Content:
        return paint.pad(row.label, label) + Content("").join(
            paint.pad(cell, column) for cell in row.cells
        )

    def edge(corners: str, row: _Row) -> Content:
        words = paint.text("─ ", _FRAME) + row.label + Content(" ")
        line = ruled(words if row.label else Content(), label + margin)
        line += Content("").join(ruled(_in_edge(cell, column), column) for cell in row.cells)
        left, right = (paint.text(corner, _FRAME) for corner in corners)
        return left + ruled(line, size.width - 2) + right

    head = [_Row(_legend(view), _names(view, column))]
    foot = list(_foot(view, column))
    tags = [_tag(view, each, column) for each in view.columns]
    top, bottom = _Row(paint.text(view.title, "bold"), tags), _Row(Content())
    spare = height - len(head) - len(view.rows) - len(foot)
    if spare < -1:
        # With rows for the rats and the money too, the names must move up into the frame.
        top, spare = _Row(paint.text(view.pedigree_label, paint.QUIET), head.pop().cells), spare + 1
    if spare < 0:
        bottom = foot.pop()
    elif spare and any(tags):
        head.append(_Row(Content(), tags))
        top, spare = _Row(top.label), spare - 1
    body = [
        _Row(_label(kind, label), [_cell(view, kind, seat, column) for seat in range(seats)], kind)
        for kind in view.rows
    ]

    side = paint.text("│", _FRAME)
    lines, places = [edge("╭╮", top)], {}
    for row in (*head, *_spaced(body, spare), *foot):
        line = paint.pad(Content(" " * margin) + across(row), size.width - 2)
        if row.kind:
            for seat in range(seats):
                x = 1 + margin + label + seat * column
                places[seat, row.kind.animal] = Region(x, len(lines), column, 1)
            line = line.stylize_before("on $band") if row.kind.in_play else line
        lines.append(side + line + side)
    lines += [side + Content(" " * (size.width - 2)) + side] * (size.height - 1 - len(lines))
    return Layout([*lines, edge("╰╯", bottom)], places)


def holding(view: HerdsView, kind: HerdRow, seat: Seat, room: int) -> Content:
    """A dot to each card. In a picked trade, also what winning it would leave."""
    count, style = kind.counts[seat], paint.seat_style(seat)
    dots = "●" * count + marks(view, kind, seat)
    wordings = [" ".join(dots)] * (room > 10) + [dots]
    if count == QUARTET:
        wordings.append(dots[count:])
    if kind.after and kind.after[seat] != count:
        after = kind.after[seat]
        wordings = [f"{each} → {after}" for each in wordings] + [f"{count}→{after}"]
    if (seat, kind.animal) == view.picked:
        wordings, style = [f"[{each}]" for each in wordings], f"{style} reverse"
    elif (seat, kind.animal) in view.open:
        wordings = [f"({each})" for each in wordings]
    else:
        wordings = [f" {each}" for each in wordings]
    return paint.text(first_fitting(wordings, room), style)


def marks(view: HerdsView, kind: HerdRow, seat: Seat) -> str:
    """A star for a quartet, a cross for all the rats and what they eat, and the pedigree's mark."""
    lost = kind.animal in (Animal.RAT, view.columns[seat].eaten)
    whole = ("×" if lost else "★") * (kind.counts[seat] == QUARTET)
    return whole + PEDIGREE_MARK * (kind.pedigree == seat)


def first_fitting(wordings: Sequence[str], room: int) -> str:
    return next((each for each in wordings if shorten(each, room) == each), wordings[-1])


def ruled(words: Content, width: int, rail: str = "─", colour: str = _FRAME) -> Content:
    return words + paint.text(rail * (width - words.cell_length), colour)


def _in_edge(cell: Content, column: int) -> Content:
    return cell + Content(" ") if 0 < cell.cell_length < column else cell


def _spaced(rows: Sequence[_Row], spare: int) -> Iterator[_Row]:
    """With as many blank rows around and between them as there is room for."""
    fits = (size for size in (1, 2, len(rows)) if 1 + -(-len(rows) // size) <= spare)
    together = next(fits, None)
    for number, row in enumerate(rows):
        if together and number % together == 0:
            yield _Row(Content())
        yield row
    if together:
        yield _Row(Content())


def _legend(view: HerdsView) -> Content:
    shown = any(each.head_start for each in view.columns)
    return paint.text(f"+{view.head_start_label}" if shown else view.pedigree_label, paint.QUIET)


def _names(view: HerdsView, column: int) -> list[Content]:
    names = short_names([each.name for each in view.columns], column - 1)
    return [
        paint.text(
            ("▸" if each.on_turn else " ") + names[seat],
            paint.seat_style(seat) + " reverse" * each.on_turn + " strike" * each.away,
        )
        for seat, each in enumerate(view.columns)
    ]


def _tag(view: HerdsView, player: HerdColumn, column: int) -> Content:
    brief = view.bot_label if player.bot else player.note
    wordings = [player.note, brief, shorten(brief, column - 1)]
    if player.head_start:
        wordings = [f"{each} +{player.head_start}".lstrip() for each in wordings[:2]]
        wordings.append(shorten(brief, column - 2) + "+")
    words = first_fitting(wordings, column - 1)
    return paint.text(words and f" {words}", paint.QUIET)


def _foot(view: HerdsView, column: int) -> Iterator[_Row]:
    def row(label: str, figures: Sequence[object]) -> _Row:
        cells = [
            paint.text(first_fitting([f" {each}", str(each)], column), paint.seat_style(seat))
            for seat, each in enumerate(figures)
        ]
        return _Row(paint.text(label, "bold"), cells)

    players = view.columns
    yield row(view.score_label, [_score(player, column) for player in players])
    if totals := [sum(player.money) for player in players if player.money is not None]:
        yield row(view.money_label, totals)
    if counts := [player.cards for player in players if player.cards is not None]:
        yield row(view.cards_label, counts)


def _score(player: HerdColumn, column: int) -> str:
    """With its working, if there is any and it fits."""
    wordings = [f"{player.product}={player.score}"] * bool(player.product)
    return first_fitting([*wordings, str(player.score)], column - 1)


def _label(kind: HerdRow, width: int) -> Content:
    style = paint.LOUD if kind.in_play else paint.QUIET if kind.complete else ""
    points = paint.text(kind.points or "", paint.QUIET)
    return paint.spread(paint.text(kind.name, style), points, min(width, _WIDEST_LABEL))


def _cell(view: HerdsView, kind: HerdRow, seat: Seat, column: int) -> Content:
    return (
        holding(view, kind, seat, column) if kind.is_shown_for(seat) else paint.text(" ·", _FRAME)
    )

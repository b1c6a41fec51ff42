"""The herds for a large screen: a pen to each player, and their animals in it as cards."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region, Size

from kuhhandel.rules import Seat
from kuhhandel_client.play.core import text
from kuhhandel_client.play.table.herds import Cell, HerdColumn, HerdsView
from kuhhandel_client.ui import paint, pictures
from kuhhandel_client.ui.ink import Ink
from kuhhandel_client.ui.widgets.numerals import big_number
from kuhhandel_client.ui.widgets.table.herd_grid import Layout, ruled
from kuhhandel_client.ui.widgets.table.stacks import (
    CARD_WIDTHS,
    AnimalStack,
    shelves,
    stack,
    stack_width,
)

_NARROWEST, _LOWEST_PEN = 72, 6
_FACE, _SCORE = 8, 16


class _Fence(NamedTuple):
    corners: str
    top: str
    side: str
    bottom: str


_THIN, _THICK = _Fence("╭╮╰╯", "─", "│", "─"), _Fence("▄▄▀▀", "▄", "█", "▀")


class _Plan(NamedTuple):
    """How every pen shares out its room. They all do alike, so that herds can be compared."""

    card: int
    # The columns left for the cards, between the player's face and their score.
    room: int
    face: bool
    score: bool


def has_room(view: HerdsView, size: Size) -> bool:
    return size.width >= _NARROWEST and size.height // len(view.columns) >= _LOWEST_PEN


def farmyard(view: HerdsView, size: Size, ink: Ink) -> Layout:
    height, taller = divmod(size.height, len(view.columns))
    plan = _plan(view, Size(size.width, height))
    lines: list[Content] = []
    places: dict[Cell, Region] = {}
    for seat in range(len(view.columns)):
        pen = _pen(view, seat, Size(size.width, height + (seat < taller)), plan, ink)
        places |= {cell: at.translate((0, len(lines))) for cell, at in pen.places.items()}
        lines += pen.lines
    return Layout(lines, places)


def _plan(view: HerdsView, pen: Size) -> _Plan:
    """To fit every herd, first drop the large score, then shrink the cards, then drop the faces."""

    def plan(card: int, face: bool, score: bool) -> _Plan:
        return _Plan(card, pen.width - 4 - (_FACE + 2) * face - _SCORE * score, face, score)

    def holds_every_herd(plan: _Plan) -> bool:
        return all(
            len(list(shelves(_counts(view, seat), plan.card, plan.room))) <= _rows(plan, pen)
            for seat in range(len(view.columns))
        )

    plans = [plan(card, True, score) for card, score in product(CARD_WIDTHS, (True, False))]
    return next(filter(holds_every_herd, plans), plan(CARD_WIDTHS[-1], False, False))


def _rows(plan: _Plan, pen: Size) -> int:
    """How many rows of cards fit. The last row's captions may be drawn in the bottom fence."""
    return (pen.height - 1) // (plan.card // 2 + 1)


def _counts(view: HerdsView, seat: Seat) -> list[int]:
    return [kind.counts[seat] or 1 for kind in view.rows if kind.is_shown_for(seat)]


def _stacks(
    view: HerdsView, seat: Seat, plan: _Plan, pen: Size, ink: Ink
) -> list[list[AnimalStack]]:
    kinds = [kind for kind in view.rows if kind.is_shown_for(seat)]
    if not kinds:
        return []
    rows = list(shelves(_counts(view, seat), plan.card, plan.room))
    if len(rows) > (most := _rows(plan, pen)):
        rows = [range(len(kinds) * n // most, len(kinds) * (n + 1) // most) for n in range(most)]
    stacks = []
    for row in rows:
        widths = [stack_width(plan.card, kinds[n].counts[seat] or 1) for n in row]
        # Spare room goes to the captions. With too little, the widest stacks shrink.
        spare = plan.room + 1 - sum(widths)
        widths = [each + min(max(spare, 0) // len(row), 4) for each in widths]
        while sum(widths) > plan.room + 1:
            widths[widths.index(max(widths))] -= 1
        pairs = zip(row, widths, strict=True)
        stacks.append([stack(view, kinds[n], seat, plan.card, width, ink) for n, width in pairs])
    return stacks


def _pen(view: HerdsView, seat: Seat, size: Size, plan: _Plan, ink: Ink) -> Layout:
    player, colour = view.columns[seat], f"$seat-{seat}"
    fence, inside = _THICK if player.on_turn else _THIN, size.height - 2
    left = 1 + (_FACE + 2) * plan.face
    stacks = _stacks(view, seat, plan, size, ink)
    y = max(inside - len(stacks) * (plan.card // 2 + 1) + 1, 0) // 2
    cards, places = [Content()] * y, {}
    floor = Content()
    for row in stacks:
        x = 1 + left
        for each in row:
            places[seat, each.animal] = Region(x, 1 + len(cards), each.width, len(each.rows) + 1)
            x += each.width
        cards += map(Content("").join, zip(*(each.rows for each in row), strict=True))
        if len(cards) < inside:
            cards.append(Content("").join(paint.pad(s.caption, s.width) for s in row))
        else:
            floor = Content("").join(ruled(s.caption, s.width, fence.bottom, colour) for s in row)

    face = _centred(_face(player, seat, ink) if plan.face else [], inside)
    score = _centred(_score(player, seat, ink) if plan.score else [], inside)
    side, width = paint.text(fence.side, colour), size.width - 2
    lines = [_sign(view, seat, width, fence, with_score=not plan.score)]
    for y, row_of_cards in enumerate(cards + [Content()] * (inside - len(cards))):
        line = paint.pad(Content(" ") + face[y], left) + row_of_cards
        line = paint.pad(paint.pad(line, width - _SCORE * plan.score) + score[y], width)
        lines.append(side + (line.stylize_before("on $band") if player.on_turn else line) + side)
    floor = ruled(paint.text(fence.bottom * left, colour) + floor, width, fence.bottom, colour)
    lines.append(
        paint.text(fence.corners[2], colour) + floor + paint.text(fence.corners[3], colour)
    )
    return Layout(lines, places)


def _centred(rows: Sequence[Content], height: int) -> list[Content]:
    return ([Content()] * ((height - len(rows)) // 2) + [*rows] + [Content()] * height)[:height]


def _sign(view: HerdsView, seat: Seat, width: int, fence: _Fence, *, with_score: bool) -> Content:
    """The top of the fence: who, their money if it is open, and a score that the pen lacks."""
    player, colour = view.columns[seat], f"$seat-{seat}"
    style = _sign_style(seat) + " strike" * player.away
    name = paint.text(f" {'▸ ' * player.on_turn}{player.name} ", style)
    rail = paint.text(fence.top, colour)

    def plate(words: Content) -> Content:
        return rail + Content(" ") + words + Content(" ") if words else words

    working = f"{player.product} =" if player.product else view.score_label
    score = (
        plate(paint.text(f"{working} {player.score}" * with_score, paint.seat_style(seat))) + rail
    )
    for note, money in _sign_wordings(view, player):
        left, right = rail + name + plate(paint.text(note, paint.QUIET)), plate(money) + score
        if left.cell_length + right.cell_length <= width:
            break
    line = ruled(left, width - right.cell_length, fence.top, colour) + right
    return paint.text(fence.corners[0], colour) + line + paint.text(fence.corners[1], colour)


def _sign_wordings(view: HerdsView, player: HerdColumn) -> list[tuple[str, Content]]:
    """The note and the money, longest first."""
    notes = [player.note, view.bot_label * player.bot]
    if player.head_start:
        extra = f"+{player.head_start}"
        notes = [
            " · ".join(filter(None, (player.note, f"{view.head_start_label} {extra}"))),
            f"{notes[1]} {extra}".lstrip(),
        ]
    if player.money is None:
        counted = "" if player.cards is None else f"{view.cards_label} {player.cards}"
        return [(note, paint.text(counted, "bold")) for note in notes]
    total = paint.text(f"{view.money_label} {sum(player.money)}", "bold")
    cards = total + Content(" ") + paint.line(text.chips(player.money)) if player.money else total
    bare = paint.text(f" {sum(player.money)} ", paint.money_style(10))
    return [(notes[0], cards), (notes[0], total), (notes[1], total), (notes[1], bare)]


def _face(player: HerdColumn, seat: Seat, ink: Ink) -> Sequence[Content]:
    """A bot's portrait, or else an initial on the seat's colour."""
    if player.portrait and ink is not Ink.ASCII:
        return pictures.card(player.portrait, _FACE, ink)
    return [row.stylize(_sign_style(seat)) for row in pictures.monogram(player.initial, ink)]


def _sign_style(seat: Seat) -> str:
    return f"bold $background on $seat-{seat}"


def _score(player: HerdColumn, seat: Seat, ink: Ink) -> list[Content]:
    style = paint.seat_style(seat)
    figures = big_number(player.score, 0 if ink is Ink.ASCII else _SCORE - 1)
    stars = paint.text("★" * player.multiplier + f" ×{player.multiplier}", paint.LOUD)
    rows = [
        *(paint.text(row.plain, style) for row in figures),
        stars if player.multiplier else Content(),
    ]
    return [paint.pad(Content(), _SCORE - 1 - row.cell_length) + row for row in rows]

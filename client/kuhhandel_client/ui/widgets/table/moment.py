"""A held moment, across the whole board."""

from collections.abc import Callable, Sequence
from itertools import groupby

from textual.content import Content
from textual.geometry import Size

from kuhhandel.protocol.moments import MomentKind
from kuhhandel.rules import QUARTET
from kuhhandel_client.play.core.text import short_names
from kuhhandel_client.play.table.stage.frames import MomentView, Side
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.pictures import picture
from kuhhandel_client.ui.widgets.numerals import big_number
from kuhhandel_client.ui.widgets.panel import ViewPanel

_SMALLEST, _LARGE = Size(78, 12), Size(136, 20)
_WIDEST = 150
# Rows besides the pictures: the names above, then the notes, the caption and the detail.
_WORDS = 4
_UNKNOWN = ("▀▀█", " ▀▀", " ▀ ")

Rows = Sequence[Content]


class MomentPanel(ViewPanel[MomentView]):
    def __init__(self) -> None:
        super().__init__("moment")
        self._room = _SMALLEST

    def lay_out(self, view: MomentView) -> None:
        self.entitle(view.title)
        # A moment's first frame comes while this is still hidden, and so has no size.
        width, height = self._room = self.size if self.size.width >= _SMALLEST[0] else self._room
        self._large = width >= _LARGE[0] and height >= _LARGE[1]
        self._card = self._picture(view.picture)
        draw: dict[MomentKind, Callable[[MomentView, int], list[Content]]] = {
            MomentKind.TRADE: self._trade,
            MomentKind.TIE: self._trade,
            MomentKind.QUARTET: self._quartet,
            MomentKind.ALL_RATS: self._quartet,
            MomentKind.SHARED: self._shared,
            MomentKind.PEDIGREE: lambda _view, _width: [Content(), *self._card, Content()],
        }
        rows = draw.get(view.kind, self._beside_the_card)(view, min(width, _WIDEST))
        rows += [Content()] * (height > len(self._card) + _WORDS)
        rows += [paint.line(view.caption), paint.line(view.detail)]
        above = [Content()] * ((height - len(rows)) // 2)
        self.put([*above, *(paint.centre(row, width) for row in rows)])

    def _trade(self, view: MomentView, width: int) -> list[Content]:
        """Each trader's animals lie at their end, and the two piles between."""
        across = len(self._card[0])
        room = width // 2 - across
        left, right = (self._money(side, room) for side in view.sides)
        ends = [self._card if side.animals else self._blank(across) for side in view.sides]
        rows = _side_by_side(ends[0], left, right, ends[1])
        if view.copies:
            share = 1 - view.crossed if view.leftwards else view.crossed
            x = round(share * (across + 2 * room))
            rows = [r[:x] + c + r[x + across :] for r, c in zip(rows, self._card, strict=True)]
        names = _names(view.sides, room)
        herds = [
            paint.centre(paint.text("● " * s.animals, paint.seat_style(s.seat)).rstrip(), across)
            for s in view.sides
        ]
        notes = [paint.centre(paint.line(side.note), room) for side in view.sides]
        return [names, *rows, herds[0] + notes[0] + notes[1] + herds[1]]

    def _beside_the_card(self, view: MomentView, width: int) -> list[Content]:
        across = len(self._card[0])
        room = (width - across) // len(view.sides)
        rows = _side_by_side(self._card, *(self._money(side, room) for side in view.sides))
        names = Content(" " * across) + _names(view.sides, room)
        return [names, *rows, Content()]

    def _quartet(self, view: MomentView, width: int) -> list[Content]:
        [side], across = view.sides, len(self._card[0])
        cards = [self._card if n < view.copies else self._blank(across) for n in range(QUARTET)]
        gaps = [each for card in cards for each in (self._blank(2), card)][1:]
        star = "★" * (view.kind is MomentKind.QUARTET)
        name = paint.text(f"{star} {side.name} {star}", paint.seat_style(side.seat))
        total = paint.text(f" {side.total} ", f"{paint.LOUD} reverse")
        return [name, *_side_by_side(*gaps), paint.line(side.note) + Content(" ") + total]

    def _shared(self, view: MomentView, width: int) -> list[Content]:
        across = len(self._card[0])
        room = 2 * across
        cards = (self._picture(s.picture) if s.picture else self._blank(across) for s in view.sides)
        rows = _side_by_side(*([paint.centre(row, room) for row in card] for card in cards))
        notes = Content("").join(paint.centre(paint.line(side.note), room) for side in view.sides)
        return [_names(view.sides, room), *rows, notes]

    def _money(self, side: Side, room: int) -> list[Content]:
        """The cards above their total, and over both as much of the palm as is still down."""
        height, plain = len(self._card), ink_of(self) is Ink.ASCII
        if side.total is not None:
            total = big_number(side.total, 0 if plain else room)
        elif None in side.cards:
            total = [paint.text(row, paint.QUIET) for row in ("?" if plain else _UNKNOWN)]
        else:
            total = []
        tall = self._large or not total
        cards = _cards(side.cards, room - 2, tall=tall) or [Content()] * (5 if tall else 3)
        rows = [*[Content()] * ((height - 8) // 2), *cards, Content(), *total]
        rows = (rows + [Content()] * height)[:height]
        down = round(side.palm * height)
        rows[:down] = self._picture("palm")[height - down :]
        return [paint.centre(row, room) for row in rows]

    def _picture(self, name: str) -> Rows:
        return picture(name, large=self._large, ink=ink_of(self))

    def _blank(self, across: int) -> Rows:
        return [Content(" " * across)] * len(self._card)


def _names(sides: Sequence[Side], room: int) -> Content:
    stars = 4 * any(side.winner for side in sides)
    names = short_names([side.name for side in sides], room - 1 - stars)
    return Content("").join(
        paint.centre(paint.text(f"★ {n} ★" if s.winner else n, paint.seat_style(s.seat)), room)
        for s, n in zip(sides, names, strict=True)
    )


def _cards(cards: Sequence[int | None], room: int, *, tall: bool) -> list[Content]:
    """Card by card if they fit, or else a stack to each value. The frames go last."""
    singly = [(card, 1) for card in cards]
    stacked = [(card, len(list(same))) for card, same in groupby(cards)]
    for stacks, inside in (singly, 5 if tall else 3), (singly, 3), (stacked, 3):
        if len(stacks) * (inside + 2) <= room:
            return _side_by_side(*(_framed(*each, inside, tall=tall) for each in stacks))
    slim = [[row[1:-1] for row in _framed(*each, 3, tall=tall)] for each in stacked]
    return _side_by_side(*slim, gap=int(len(slim) * 4 - 1 <= room))


def _framed(card: int | None, count: int, inside: int, *, tall: bool) -> Rows:
    fill = "░" if card is None else " "
    margin = [f"│{fill * inside}│"] * tall
    face = ("" if card is None else str(card)).center(inside, fill)
    foot = (f"×{count}" if count > 1 else "").center(inside, "─")
    rows = [f"╭{'─' * inside}╮", *margin, f"│{face}│", *margin, f"╰{foot}╯"]
    style = "$secondary on $panel" if card is None else paint.money_style(card)
    return [paint.text(row, style) for row in rows]


def _side_by_side(*columns: Rows, gap: int = 0) -> list[Content]:
    return [Content(" " * gap).join(row) for row in zip(*columns, strict=True)]

"""A herd as cards: a stack to each animal, with a caption under it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.content import Content

from kuhhandel.rules import QUARTET, Animal, Seat, pedigree_card
from kuhhandel_client.play.core.text import shorten
from kuhhandel_client.play.table.herds import HerdRow, HerdsView
from kuhhandel_client.ui import paint, pictures
from kuhhandel_client.ui.ink import Ink
from kuhhandel_client.ui.widgets.table.herd_grid import first_fitting, marks

# A card's sizes, in cells across. It is half as many rows high.
CARD_WIDTHS = (16, 12, 8)
_SHORTEST_NAME = 4


class AnimalStack(NamedTuple):
    animal: Animal
    rows: Sequence[Content]
    caption: Content

    @property
    def width(self) -> int:
        return self.rows[0].cell_length


def stack_width(card: int, count: int) -> int:
    """With a gap after it. Each card under the top one shows an edge."""
    return card + count


def shelves(counts: Sequence[int], card: int, room: int) -> Iterator[range]:
    """Which stacks go in each row."""
    first = used = 0
    for number, count in enumerate(counts):
        if number > first and used + stack_width(card, count) - 1 > room:
            yield range(first, number)
            first, used = number, 0
        used += stack_width(card, count)
    yield range(first, len(counts))


def stack(
    view: HerdsView, kind: HerdRow, seat: Seat, card: int, width: int, ink: Ink
) -> AnimalStack:
    """Cut or padded to `width`. The edges go first, then both sides of the picture."""
    count = kind.counts[seat]
    edges = max(0, min(count - 1, width - card - 1))
    face = _face(kind, seat, card, ink)
    cut = max(card - width, 0)
    colour = "$accent" if count == QUARTET else f"$seat-{seat}"
    if view.open and not _tradable(view, kind, seat) and ink is Ink.COLOUR:
        face, colour = (
            [row.stylize("$frame") for row in _face(kind, seat, card, Ink.MONO)],
            "$frame",
        )
    edge = paint.text(("|" if ink is Ink.ASCII else "▐") * edges, colour)
    rows = [paint.pad(row[cut // 2 :][: card - cut] + edge, width) for row in face]
    return AnimalStack(kind.animal, rows, _caption(view, kind, seat, width - (width > card)))


def _tradable(view: HerdsView, kind: HerdRow, seat: Seat) -> bool:
    """On either side of a trade that could be picked."""
    wanted = any(animal == kind.animal for _, animal in view.open)
    return (seat, kind.animal) in view.open or (wanted and view.columns[seat].on_turn)


def _face(kind: HerdRow, seat: Seat, card: int, ink: Ink) -> Sequence[Content]:
    if ink is not Ink.ASCII or card == CARD_WIDTHS[0]:
        return pictures.card(
            pedigree_card(kind.animal) if kind.pedigree == seat else kind.animal, card, ink
        )
    # A line drawing this small could not be made out, so the card shows its name.
    words = [""] * (card // 4 - 1) + [shorten(kind.name, card), str(kind.points or "")]
    style = f"bold $money-ink on {pictures.paper(kind.animal)}"
    return [paint.text(each.center(card), style) for each in (words + [""] * card)[: card // 2]]


def _caption(view: HerdsView, kind: HerdRow, seat: Seat, room: int) -> Content:
    count, cell = kind.counts[seat], (seat, kind.animal)
    held = "●" * (count % QUARTET) + marks(view, kind, seat)
    name = shorten(kind.name, max(room - len(held) - 1 - 2 * (cell in view.open), 1))
    wordings = [f"{kind.name} {kind.points} {held} "] * bool(count and kind.points) + [
        f"{name} {held}"
    ]
    if len(name) < _SHORTEST_NAME and name != kind.name:
        wordings = [held]
    if count == QUARTET and kind.points:
        wordings = [f"{held} {kind.name} {kind.points}", f"{held} {kind.points} {held[0]}", held]
    if kind.after and kind.after[seat] != count:
        change = f"{count}→{kind.after[seat]}"
        wordings = [f"{kind.name} {change}", change]
    style = paint.LOUD if count == QUARTET else ""
    if cell == view.picked:
        wordings, style = [f"[{each.rstrip()}]" for each in wordings], f"{paint.LOUD} reverse"
    elif kind.in_play:
        style = f"{paint.LOUD} reverse"
    if cell in view.open and cell != view.picked:
        wordings, style = [f"({each.rstrip()})" for each in wordings], paint.LOUD
    words = first_fitting(wordings, room)
    return paint.text(words.center(room) if cell == view.picked else words, style)

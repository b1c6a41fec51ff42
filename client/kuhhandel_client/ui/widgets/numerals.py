"""A price, big enough to read from across the room."""

from textual.content import Content
from textual.renderables.digits import DIGITS, DIGITS3X3

from kuhhandel_client.ui import paint

_PIXELS = (
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
)


def big_number(number: int, room: int) -> list[Content]:
    """Three rows, in the boldest figures that fit. With no room, ordinary ones."""
    figures = str(number)
    if 4 * len(figures) - 1 <= room:
        rows = [" ".join(row[4 * int(f) :][:3] for f in figures) for row in _PIXELS]
    elif 3 * len(figures) <= room:
        starts = [DIGITS.index(figure) * 3 for figure in figures]
        rows = ["".join(DIGITS3X3[start + y].ljust(3) for start in starts) for y in range(3)]
    else:
        return [Content(), paint.text(f" {number} ", f"{paint.LOUD} reverse"), Content()]
    return [paint.text(row, "$accent") for row in rows]

"""The card pictures in a terminal, two pixels to a cell."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from textual.color import Color
from textual.content import Content, Span
from textual.style import Style

from kuhhandel_client.art import Drawing, drawing
from kuhhandel_client.ui.ink import Ink

# Indexed by 2 * (upper pixel is inked) + (lower pixel is inked).
_BLOCKS = " ▄▀█"


@cache
def picture(name: str, *, large: bool = False, ink: Ink = Ink.COLOUR) -> tuple[Content, ...]:
    """The rows of one of `art.NAMES`: 16×8 cells, or 32×16 if `large`."""
    draw = {Ink.COLOUR: _in_colour, Ink.MONO: _in_blocks, Ink.ASCII: _in_letters}[ink]
    return tuple(draw(drawing(name, large=large)))


def _in_colour(art: Drawing) -> Iterator[Content]:
    palette = {letter: Color.parse(colour) for letter, colour in art.palette.items()}
    for cells in _cells(art):
        text = ""
        spans = []
        for (upper, lower), run in groupby(cells):
            start = len(text)
            # A background fills the whole cell; in many fonts a full block leaves seams.
            text += (" " if upper == lower else "▄") * len(list(run))
            style = Style(background=palette[upper], foreground=palette[lower])
            spans.append(Span(start, len(text), style))
        yield Content(text, spans)


def _in_blocks(art: Drawing) -> Iterator[Content]:
    for cells in _cells(art):
        shapes = (2 * (up not in art.blank) + (low not in art.blank) for up, low in cells)
        yield Content("".join(_BLOCKS[shape] for shape in shapes))


def _in_letters(art: Drawing) -> Iterator[Content]:
    paper = Color.parse(art.palette["."])
    pen = Color(0, 0, 0) if paper.brightness > 0.5 else Color(255, 255, 255)
    style = Style(background=paper, foreground=pen, bold=True)
    for line in art.text:
        yield Content(line, [Span(0, len(line), style)])


def _cells(art: Drawing) -> Iterator[Iterator[tuple[str, str]]]:
    for upper, lower in zip(art.pixels[::2], art.pixels[1::2], strict=True):
        yield zip(upper, lower, strict=True)

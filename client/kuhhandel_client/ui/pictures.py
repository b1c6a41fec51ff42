"""The card pictures in a terminal, two pixels to a cell."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from textual.color import Color
from textual.content import Content, Span
from textual.style import Style

from kuhhandel_client.art import Drawing, at_width, drawing, initial
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink

# Indexed by 2 * (upper pixel is inked) + (lower pixel is inked).
_BLOCKS = " ▄▀█"


def picture(name: str, *, large: bool = False, ink: Ink = Ink.COLOUR) -> tuple[Content, ...]:
    """The rows of one of `art.NAMES` or `art.EXTRAS`: 16×8 cells, or 32×16 if `large`."""
    return card(name, 32 if large else 16, ink)


@cache
def card(name: str, width: int, ink: Ink) -> tuple[Content, ...]:
    """A picture 8, 12, 16 or 32 cells wide. In plain characters there are only the last two."""
    draw = {Ink.COLOUR: _in_colour, Ink.MONO: _in_blocks, Ink.ASCII: _in_letters}[ink]
    return tuple(draw(at_width(name, width)))


@lru_cache(maxsize=32)
def monogram(letter: str, ink: Ink) -> tuple[Content, ...]:
    """8×4 cells with no style: the letter drawn large, or else written in the middle."""
    if ink is not Ink.ASCII and (large := initial(letter)):
        return tuple(_in_blocks(large))
    return tuple(paint.centre(Content(each), 8) for each in ("", letter, "", ""))


@cache
def paper(name: str) -> str:
    """The colour of a picture's background."""
    return drawing(name).palette["."]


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

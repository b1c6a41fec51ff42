"""The card pictures: pixel grids in TOML files, shown two pixels to a cell."""

import tomllib
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from itertools import groupby

from textual.color import Color
from textual.content import Content, Span
from textual.style import Style

__all__ = ["NAMES", "Ink", "picture"]

NAMES = (
    *("rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse"),
    *("back", "palm", "hammer", "trophy"),
)


class Ink(Enum):
    """What the terminal can show."""

    COLOUR = auto()
    MONO = auto()
    ASCII = auto()


_Cell = tuple[str, Style | None]

# Indexed by 2 * (upper pixel is inked) + (lower pixel is inked).
_BLOCKS = " ▄▀█"
_LETTERS = ' ,"#'


@dataclass(frozen=True)
class _Drawing:
    palette: dict[str, Color]
    blank: str
    small: list[str]
    large: list[str]

    def cell(self, upper: str, lower: str, ink: Ink) -> _Cell:
        shape = 2 * (upper not in self.blank) + (lower not in self.blank)
        if ink is Ink.MONO:
            return _BLOCKS[shape], None
        top, bottom = self.palette[upper], self.palette[lower]
        if ink is Ink.COLOUR:
            # A background fills the whole cell; in many fonts a block leaves seams.
            return " " if top == bottom else "▄", Style(background=top, foreground=bottom)
        # The characters alone carry the shape, for a terminal that also lacks colour.
        if shape == 1:
            top, bottom = bottom, top
        return _LETTERS[shape], Style(background=bottom, foreground=top)


def _parse(name: str, source: str) -> _Drawing:
    """Read a picture file, telling whoever edited it where a slip is."""
    data = tomllib.loads(source)
    palette = {letter: Color.parse(colour) for letter, colour in data["palette"].items()}

    def grid(key: str, size: int) -> list[str]:
        rows: list[str] = data[key].split()
        if len(rows) != size:
            raise ValueError(f"{name}.toml: {key} has {len(rows)} rows, not {size}")
        for number, row in enumerate(rows, 1):
            where = f"{name}.toml: row {number} of {key}"
            if len(row) != size:
                raise ValueError(f"{where} has {len(row)} pixels, not {size}")
            if unknown := set(row) - palette.keys():
                raise ValueError(f"{where} uses {min(unknown)!r}, which is not in the palette")
        return rows

    return _Drawing(palette, data["blank"], grid("small", 16), grid("large", 32))


@cache
def _load(name: str) -> _Drawing:
    return _parse(name, (files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


def _row(cells: list[_Cell]) -> Content:
    spans = []
    start = 0
    for style, run in groupby(style for _, style in cells):
        end = start + len(list(run))
        if style is not None:
            spans.append(Span(start, end, style))
        start = end
    return Content("".join(character for character, _ in cells), spans)


@cache
def picture(name: str, *, large: bool = False, ink: Ink = Ink.COLOUR) -> tuple[Content, ...]:
    """The rows of one of `NAMES`: 16×8 cells, or 32×16 if `large`."""
    drawing = _load(name)
    grid = drawing.large if large else drawing.small
    return tuple(
        _row([drawing.cell(*pixels, ink) for pixels in zip(upper, lower, strict=True)])
        for upper, lower in zip(grid[::2], grid[1::2], strict=True)
    )

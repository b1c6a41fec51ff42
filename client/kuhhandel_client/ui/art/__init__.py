"""The card pictures: pixel grids in TOML files, shown two pixels to a cell."""

import tomllib
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby

from textual.color import Color
from textual.content import Content, Span
from textual.style import Style

from kuhhandel_client.ui.ink import Ink

NAMES = (
    *("rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse"),
    *("back", "palm", "hammer", "trophy"),
)


# Indexed by 2 * (upper pixel is inked) + (lower pixel is inked).
_BLOCKS = " ▄▀█"
_PRINTABLE = frozenset(map(chr, range(32, 127)))


@dataclass(frozen=True)
class _Drawing:
    """One picture at one size."""

    palette: dict[str, Color]
    blank: str
    pixels: list[str]
    text: list[str]

    def colour(self) -> Iterator[Content]:
        for cells in self._cells():
            text = ""
            spans = []
            for (upper, lower), run in groupby(cells):
                start = len(text)
                # A background fills the whole cell; in many fonts a full block leaves seams.
                text += (" " if upper == lower else "▄") * len(list(run))
                style = Style(background=self.palette[upper], foreground=self.palette[lower])
                spans.append(Span(start, len(text), style))
            yield Content(text, spans)

    def mono(self) -> Iterator[Content]:
        for cells in self._cells():
            shapes = (2 * (up not in self.blank) + (low not in self.blank) for up, low in cells)
            yield Content("".join(_BLOCKS[shape] for shape in shapes))

    def ascii(self) -> Iterator[Content]:
        # A line drawing of its own: the pixels at half their height are hard to make out.
        paper = self.palette["."]
        pen = Color(0, 0, 0) if paper.brightness > 0.5 else Color(255, 255, 255)
        style = Style(background=paper, foreground=pen, bold=True)
        for line in self.text:
            yield Content(line, [Span(0, len(line), style)])

    def _cells(self) -> Iterator[Iterator[tuple[str, str]]]:
        for upper, lower in zip(self.pixels[::2], self.pixels[1::2], strict=True):
            yield zip(upper, lower, strict=True)


def _parse(name: str, source: str, *, large: bool) -> _Drawing:
    """Read a picture file, telling whoever edited it where a slip is."""
    data = tomllib.loads(source)
    palette = {letter: Color.parse(colour) for letter, colour in data["palette"].items()}
    size, width = ("large", 32) if large else ("small", 16)

    def check(key: str, rows: list[str], height: int, allowed: Container[str]) -> list[str]:
        if len(rows) != height:
            raise ValueError(f"{name}.toml: {key} has {len(rows)} rows, not {height}")
        for number, row in enumerate(rows, 1):
            where = f"{name}.toml: row {number} of {key}"
            if len(row) != width:
                raise ValueError(f"{where} is {len(row)} wide, not {width}")
            for character in row:
                if character not in allowed:
                    raise ValueError(f"{where} cannot use {character!r}")
        return rows

    # Editors strip trailing spaces, so the line drawings need not have them.
    text = [line.ljust(width) for line in data[f"{size}_ascii"].splitlines()]
    return _Drawing(
        palette,
        data["blank"],
        check(size, data[size].split(), width, palette),
        check(f"{size}_ascii", text, width // 2, _PRINTABLE),
    )


@cache
def picture(name: str, *, large: bool = False, ink: Ink = Ink.COLOUR) -> tuple[Content, ...]:
    """The rows of one of `NAMES`: 16×8 cells, or 32×16 if `large`."""
    source = (files(__name__) / f"{name}.toml").read_text(encoding="utf-8")
    drawing = _parse(name, source, large=large)
    match ink:
        case Ink.COLOUR:
            return tuple(drawing.colour())
        case Ink.MONO:
            return tuple(drawing.mono())
        case Ink.ASCII:
            return tuple(drawing.ascii())

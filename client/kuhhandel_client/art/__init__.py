"""The card pictures: pixel grids in TOML files, for the terminal and the browser alike."""

import tomllib
from collections.abc import Container
from importlib.resources import files
from typing import NamedTuple

NAMES = (
    *("rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse"),
    *("back", "palm", "hammer", "trophy"),
)

_PRINTABLE = frozenset(map(chr, range(32, 127)))


class Drawing(NamedTuple):
    """One picture at one size."""

    # A colour such as #ffb347 to each letter of `pixels`. The paper's is the full stop's.
    palette: dict[str, str]
    # The letters left empty when there is no colour.
    blank: str
    pixels: list[str]
    # A line drawing for plain characters: the pixels at half their height are hard to make out.
    text: list[str]


def drawing(name: str, *, large: bool = False) -> Drawing:
    """One of `NAMES`: 16×16 pixels, or 32×32 if `large`."""
    return parse(name, (files(__name__) / f"{name}.toml").read_text(encoding="utf-8"), large=large)


def parse(name: str, source: str, *, large: bool) -> Drawing:
    """Read a picture file, telling whoever edited it where a slip is."""
    data = tomllib.loads(source)
    palette = data["palette"]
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
    return Drawing(
        palette,
        data["blank"],
        check(size, data[size].split(), width, palette),
        check(f"{size}_ascii", text, width // 2, _PRINTABLE),
    )

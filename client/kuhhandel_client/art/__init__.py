"""The card pictures: pixel grids in TOML files, for the terminal and the browser alike."""

import tomllib
import unicodedata
from collections.abc import Container
from importlib.resources import files
from typing import Any, NamedTuple

from kuhhandel.protocol.characters import CHARACTERS

NAMES = (
    *("rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse"),
    *("back", "palm", "hammer", "trophy"),
)
# The bots' characters. These have no large picture.
PORTRAITS = tuple(CHARACTERS)

_KEYS = {8: "tiny", 12: "compact", 16: "small", 32: "large"}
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
    """One of `NAMES` or `PORTRAITS`: 16×16 pixels, or 32×32 if `large`."""
    return parse(name, _source(name), large=large)


def miniature(name: str, width: int) -> Drawing:
    """An animal at 8×8 or 12×12 pixels, or a portrait at 8×8. It has no line drawing."""
    return _pixels(name, tomllib.loads(_source(name)), width)


def initial(letter: str) -> Drawing | None:
    """A Latin or Cyrillic capital at 8×8 pixels, without its accents and without colours."""
    bare = unicodedata.normalize("NFD", letter)[:1]
    for line in (files(__name__) / "initials.txt").read_text(encoding="utf-8").splitlines():
        letters, *rows = line.split()
        if bare and bare in letters:
            return Drawing({}, ".", [row.center(8, ".") for row in ("", *rows, "")], [])
    return None


def parse(name: str, source: str, *, large: bool) -> Drawing:
    """Read a picture file, telling whoever edited it where a slip is."""
    data, width = tomllib.loads(source), 32 if large else 16
    key = f"{_KEYS[width]}_ascii"
    # Editors strip trailing spaces, so the line drawings need not have them.
    text = [line.ljust(width) for line in data[key].splitlines()]
    pixels = _pixels(name, data, width)
    return pixels._replace(text=_checked(name, key, text, width, width // 2, _PRINTABLE))


def _source(name: str) -> str:
    return (files(__name__) / f"{name}.toml").read_text(encoding="utf-8")


def _pixels(name: str, data: dict[str, Any], width: int) -> Drawing:
    key, palette = _KEYS[width], data["palette"]
    rows = _checked(name, key, data[key].split(), width, width, palette)
    return Drawing(palette, data["blank"], rows, [])


def _checked(
    name: str, key: str, rows: list[str], width: int, height: int, allowed: Container[str]
) -> list[str]:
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

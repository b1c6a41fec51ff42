"""The card pictures: pixel grids in TOML files, for the terminal and the browser alike."""

import tomllib
import unicodedata
from importlib.resources import files
from typing import NamedTuple

from kuhhandel.protocol.characters import CHARACTERS

NAMES = (
    *("rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse"),
    *("back", "palm", "hammer", "trophy"),
)
# The bots' characters. These have no large picture.
PORTRAITS = tuple(CHARACTERS)

_KEYS = {8: "tiny", 12: "compact", 16: "small", 32: "large"}


class Drawing(NamedTuple):
    """One picture at one size."""

    # A colour such as #ffb347 to each letter of `pixels`. The full stop is the background.
    palette: dict[str, str]
    # The letters left empty when there is no colour.
    blank: str
    pixels: list[str]
    # A line drawing for plain characters: the pixels at half their height are hard to make out.
    text: list[str]


def drawing(name: str, *, large: bool = False) -> Drawing:
    """One of `NAMES` or `PORTRAITS`: 16×16 pixels, or 32×32 if `large`."""
    return at_width(name, 32 if large else 16)


def at_width(name: str, width: int) -> Drawing:
    """Animals also come 8 and 12 pixels wide, and portraits 8, though with no line drawing."""
    data = tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))
    key = _KEYS[width]
    # Editors strip trailing spaces, so the line drawings need not have them.
    text = [line.ljust(width) for line in data.get(f"{key}_ascii", "").splitlines()]
    return Drawing(data["palette"], data["blank"], data[key].split(), text)


def initial(letter: str) -> Drawing | None:
    """A Latin or Cyrillic capital at 8×8 pixels, without its accents and without colours."""
    bare = unicodedata.normalize("NFD", letter)[:1]
    for line in (files(__name__) / "initials.txt").read_text(encoding="utf-8").splitlines():
        letters, *rows = line.split()
        if bare and bare in letters:
            return Drawing({}, ".", [row.center(8, ".") for row in ("", *rows, "")], [])
    return None

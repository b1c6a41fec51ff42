"""The card pictures: pixel grids in TOML files, for the terminal and the browser alike."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from kuhhandel.protocol.characters import CHARACTERS

_ANIMALS = ("rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "cow", "horse")
NAMES = (*_ANIMALS, "back", "palm", "hammer", "trophy")
# These have no files of their own: each is its animal under pedigree.toml.
PEDIGREES = {f"pedigree_{animal}": animal for animal in _ANIMALS}
# What only Master and the duel show.
EXTRAS = ("rat", "rosette", "money", "money_50", "money_100", "money_200", *PEDIGREES)
# The bots' characters. These have no large picture.
PORTRAITS = tuple(CHARACTERS)

_KEYS = {8: "tiny", 12: "compact", 16: "small", 32: "large"}
# By a pedigree card's width, that of its animal. A smaller animal keeps clear of the frame.
_FRAMED = {8: 8, 12: 8, 16: 12, 32: 32}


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
    """One of `NAMES`, `EXTRAS` or `PORTRAITS`: 16×16 pixels, or 32×32 if `large`."""
    return at_width(name, 32 if large else 16)


def at_width(name: str, width: int) -> Drawing:
    """Animals and `EXTRAS` also come 8 and 12 pixels wide, and all but the trophy 8."""
    if name in PEDIGREES:
        return _pedigree(PEDIGREES[name], width)
    data, key = _read(name), _KEYS[width]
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


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))


def _pedigree(name: str, width: int) -> Drawing:
    frame, animal = at_width("pedigree", width), at_width(name, _FRAMED[width])
    # The two palettes use the same letters, so the frame's become digits.
    digits = {letter: str(number) for number, letter in enumerate(frame.palette)}
    renamed = str.maketrans(digits)
    margin = [""] * ((width - len(animal.pixels)) // 2)
    centred = [row.center(width, ".") for row in (*margin, *animal.pixels, *margin)]
    return Drawing(
        animal.palette | {digits[letter]: colour for letter, colour in frame.palette.items()},
        animal.blank + frame.blank.translate(renamed),
        _overlaid(centred, [row.translate(renamed) for row in frame.pixels]),
        _overlaid(at_width(name, width).text, frame.text),
    )


def _overlaid(under: list[str], over: list[str]) -> list[str]:
    return [
        "".join(below if above == "." else above for below, above in zip(*rows, strict=True))
        for rows in zip(under, over, strict=True)
    ]

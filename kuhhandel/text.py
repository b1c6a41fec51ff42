"""What people type, made safe to show in a terminal."""

import unicodedata
from collections.abc import Iterable
from itertools import count

NAME_LENGTH = 20
TITLE_LENGTH = 80
CHAT_LENGTH = 200

_INVISIBLE = {"Cc", "Cf", "Cs", "Co"}
_MOST_ACCENTS = 2


def clean(text: str, limit: int | None = None) -> str:
    """One line of plain text, without escape codes, direction overrides or towers of accents."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())[:limit].rstrip()
    kept: list[str] = []
    accents = 0
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if character.isspace():
            character = " "
        elif category in _INVISIBLE or _changes_width(character):
            continue
        accents = accents + 1 if category in ("Mn", "Me") else 0
        # An accent with no letter of its own would land on our text.
        if accents <= (_MOST_ACCENTS if kept and kept[-1] != " " else 0):
            kept.append(character)
    return " ".join("".join(kept).split())[:limit].rstrip()


def _changes_width(character: str) -> bool:
    """Variation selectors, skin tones and blank fillers: terminals disagree on their width."""
    return (
        "\ufe00" <= character <= "\ufe0f"
        or "\U0001f3fb" <= character <= "\U0001f3ff"
        or character in "\u115f\u1160\u3164\uffa0"
    )


def likeness(name: str) -> str:
    """Equal for names that differ only in case or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def distinct(name: str, others: Iterable[str]) -> str:
    """The name, numbered if it could be mistaken for one of the others."""
    taken = {likeness(other) for other in others}
    numbers = count(2)
    candidate = name
    while likeness(candidate) in taken:
        suffix = f" {next(numbers)}"
        candidate = name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
    return candidate

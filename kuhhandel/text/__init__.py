"""What people type, made safe to show in a terminal."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

NAME_LENGTH = 20
TITLE_LENGTH = 80
CHAT_LENGTH = 200

_INVISIBLE = {"Cc", "Cf", "Cs", "Co"}
# Variation selectors, skin tones and fillers: terminals disagree on their width, and with them
# two names could look alike.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U0001f3fb-\U0001f3ff\U000e0000-\U000e0fff]"
)
_MOST_ACCENTS = 2


def clean(text: str, limit: int | None = None) -> str:
    """One line of plain text, without escape codes, direction overrides or towers of accents."""
    visible = "".join(" " if c.isspace() else c for c in text if c.isspace() or _shows(c))
    kept: list[str] = []
    accents = 0
    # Composed only now, so that cleaning twice gives the same: both ends clean a passcode.
    for character in unicodedata.normalize("NFC", visible):
        accents = accents + 1 if unicodedata.category(character) in ("Mn", "Me") else 0
        # An accent with no letter of its own would land on our text.
        if accents <= (_MOST_ACCENTS if kept and kept[-1] != " " else 0):
            kept.append(character)
    return " ".join("".join(kept).split())[:limit].rstrip()


def _shows(character: str) -> bool:
    return unicodedata.category(character) not in _INVISIBLE and not _BLANK.match(character)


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

"""Who the host's bots are. A character keeps its style from game to game, so it can be learned."""

from enum import StrEnum, auto
from typing import NamedTuple


class Style(StrEnum):
    """Only `clever` and `cunning` play in a style."""

    # Often offers nothing, unless the trade would close its quartet.
    BLUFFER = auto()
    # Always keeps some money back, and takes a thick pile rather than fight.
    MISER = auto()
    # Loves the first animal that it gets, and pays far too much for more.
    COLLECTOR = auto()


class Character(NamedTuple):
    # In records and on the wire. A screen shows it in its player's language.
    name: str
    style: Style


# In the order in which they sit down.
CHARACTERS = {
    "berta": Character("Berta", Style.MISER),
    "otto": Character("Otto", Style.BLUFFER),
    "greta": Character("Greta", Style.COLLECTOR),
    "fritz": Character("Fritz", Style.BLUFFER),
    "lotte": Character("Lotte", Style.MISER),
    "hugo": Character("Hugo", Style.COLLECTOR),
}


def character_named(name: str) -> str | None:
    return next((code for code, each in CHARACTERS.items() if each.name == name), None)

"""The bots' names in the player's language. A name that somebody typed is never translated."""

from collections.abc import Sequence

from kuhhandel.protocol.characters import character_named
from kuhhandel.text import likeness
from kuhhandel_client.i18n import pgettext


def name(character: str) -> str | None:
    """None for a character that only a later version knows."""
    return {
        "berta": pgettext("character", "Berta"),
        "otto": pgettext("character", "Otto"),
        "greta": pgettext("character", "Greta"),
        "fritz": pgettext("character", "Fritz"),
        "lotte": pgettext("character", "Lotte"),
        "hugo": pgettext("character", "Hugo"),
    }.get(character)


def shown_names(names: Sequence[str], characters: Sequence[str | None]) -> tuple[str, ...]:
    """A bot keeps the host's spelling if a person at the table has typed the translated one."""
    taken = set(map(likeness, names))
    translated = (character and name(character) for character in characters)
    return tuple(
        new if new and likeness(new) not in taken else old
        for old, new in zip(names, translated, strict=True)
    )


def recorded_names(names: Sequence[str], levels: Sequence[str | None]) -> tuple[str, ...]:
    """In a record, a character's name with a level beside it is that character."""
    pairs = zip(names, levels or [None] * len(names), strict=True)
    return shown_names(names, [level and character_named(each) for each, level in pairs])

"""The names of keys, and what a player reads for each."""

from kuhhandel_client.i18n import pgettext

TAUNTS = ("z", "x", "v", "w", "u", "o")


def label(key: str, *, plain: bool = False) -> str:
    if plain and key in ("up", "down", "left", "right"):
        return key.capitalize()  # As ^ and v they would look like other keys.
    return {
        "space": pgettext("key", "space"),
        "enter": "Enter",
        "escape": "Esc",
        "up": "↑",
        "down": "↓",
        "left": "←",
        "right": "→",
        "pageup": "PgUp",
        "pagedown": "PgDn",
        "home": "Home",
        "end": "End",
    }.get(key, key)

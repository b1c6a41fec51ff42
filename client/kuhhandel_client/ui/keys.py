"""A key means the same on a Russian layout, with Caps Lock on, and on the number pad."""

from textual.events import Key

from kuhhandel_client.i18n import pgettext

_RUSSIAN = dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True))
# On a Russian layout the question mark's key gives a comma.
_SYNONYMS = {"question_mark": "?", "comma": "?", "f1": "?", "add": "plus", "subtract": "minus"}

TAUNTS = ("z", "x", "v", "w", "u", "o")


def name_of(event: Key) -> str:
    *modifiers, key = event.key.split("+")
    if len(modifiers) < 2 and event.character and event.character.lower() in _RUSSIAN:
        key = event.character
    key = key.lower().removeprefix("kp_")
    key = _RUSSIAN.get(key) or _SYNONYMS.get(key, key)
    if event.character == "?":
        key = "?"
    return "+".join([*(each for each in modifiers if each not in ("shift", "caps_lock")), key])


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

"""A key means the same on a Russian layout, with Caps Lock on, and on the number pad."""

from textual.events import Key

_RUSSIAN = dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True))
# On a Russian layout the question mark's key gives a comma.
_SYNONYMS = {"question_mark": "?", "comma": "?", "f1": "?", "add": "plus", "subtract": "minus"}


def name_of(event: Key) -> str:
    *modifiers, key = event.key.split("+")
    if len(modifiers) < 2 and event.character and event.character.lower() in _RUSSIAN:
        key = event.character
    key = key.lower().removeprefix("kp_")
    key = _RUSSIAN.get(key) or _SYNONYMS.get(key, key)
    if event.character == "?":
        key = "?"
    return "+".join([*(each for each in modifiers if each not in ("shift", "caps_lock")), key])

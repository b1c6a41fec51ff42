"""From what is typed to the name of a key, and from that to what a player reads.

Keys are shown as Latin letters. On a layout without those, a letter stands for the Latin one on
the same key. But a player who reads «p Пас» may well press the Russian «р», so a letter that looks
Latin stands for that one too. No page may show both of a letter's meanings; the tests see to that.
"""

import unicodedata
from collections.abc import Iterable

from kuhhandel_client.i18n import pgettext, spoken

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# What the same keys type. A space marks one that types no letter of its own.
LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian": "йцукенгшщзфівапролдячсмить",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة",
    "Persian": "ضصثقفغعهخحشسیبلاتنمظطزرذدپ",
}
_ON_THE_SAME_KEY = {
    letter: latin
    for layout in LAYOUTS.values()
    for letter, latin in zip(layout, _QWERTY, strict=True)
    if letter != " "
}
# The Cyrillic «с» needs no entry: it is on the key of the letter that it looks like.
_LOOKS_LIKE = dict(zip("аеіорух", "aeiopyx", strict=True))
# AZERTY's digits without Shift. Only in French, since its 6 is everyone else's minus.
_AZERTY_DIGITS = dict(zip("&é\"'(-è_çà", "1234567890", strict=True))

_SYNONYMS = {
    " ": "space",
    # On a Russian layout the question mark's key gives a comma.
    **dict.fromkeys(("question_mark", "؟", ",", "comma", "f1"), "?"),
    **dict.fromkeys(("+", "add"), "plus"),
    **dict.fromkeys(("-", "subtract"), "minus"),
    **dict.fromkeys(("asterisk", "multiply"), "*"),
}


def name_of(typed: str, modifiers: Iterable[str] = ()) -> str:
    """From a character, or a name such as "enter". A look-alike stays as it is: see `meanings`."""
    held = [each for each in modifiers if each not in ("shift", "caps_lock")]
    key = typed.lower().removeprefix("kp_")
    if len(key) == 1 and key.isdecimal():
        key = str(unicodedata.decimal(key))
    elif key in _AZERTY_DIGITS and spoken() == "fr":
        key = _AZERTY_DIGITS[key]
    elif held or key not in _LOOKS_LIKE:
        key = _ON_THE_SAME_KEY.get(key, key)
    return "+".join([*held, _SYNONYMS.get(key, key)])


def meanings(key: str) -> tuple[str, ...]:
    """The keys that this one may stand for, the one that it looks like first."""
    return tuple(filter(None, (_LOOKS_LIKE.get(key), _ON_THE_SAME_KEY.get(key)))) or (key,)


def label(key: str, *, plain: bool = False) -> str:
    if plain and key in ("up", "down", "left", "right"):
        return key.capitalize()  # As ^ and v they would look like other keys.
    return {
        "space": pgettext("key", "space"),
        "enter": pgettext("key", "Enter"),
        "escape": pgettext("key", "Esc"),
        "up": "↑",
        "down": "↓",
        "left": "←",
        "right": "→",
        "pageup": "PgUp",
        "pagedown": "PgDn",
        "home": "Home",
        "end": "End",
    }.get(key, key)

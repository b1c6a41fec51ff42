"""Stand-ins for characters that a font or an encoding lacks. Each is as wide as its original."""

import codecs
import unicodedata

_LOOKALIKES = {
    "-": "─━–—−╴╶╸╺▔",
    "|": "│┃║▏▕",
    "=": "═",
    "#": "█▀▄▒",
    ".": "·…░",
    "o": "●",
    "*": "★",
    "^": "↑▲",
    "+": "♦",
    "x": "×",
    ">": "▸→»›",
    "<": "←«‹",
    "v": "↓▼",
    '"': "“”„",
    "'": "’",
}
# For str.translate: every drawing character, and no letter.
DRAWINGS = (
    dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(range(0x2580, 0x25A0), " ")
    | {ord(fancy): plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies}
)

_FOREIGN, _LATIN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяієґ", "abvgdeejziyklmnoprstufhccss'y'euaieg"
_LETTERS = str.maketrans(_FOREIGN + _FOREIGN.upper() + "ß", _LATIN + _LATIN.upper() + "s")


def in_ascii(character: str) -> str:
    if unicodedata.combining(character):
        return ""
    # Decomposing takes the accent off a letter.
    plain = unicodedata.normalize("NFKD", character.translate(DRAWINGS).translate(_LETTERS))[0]
    wide = unicodedata.east_asian_width(character) in ("W", "F")
    return (plain if plain.isascii() else "?") * (1 + wide)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(in_ascii, error.object[error.start : error.end])), error.end


# The `errors` of a stream that may not be able to encode everything.
STAND_INS = "kuhhandel-stand-ins"
codecs.register_error(STAND_INS, _stand_in)

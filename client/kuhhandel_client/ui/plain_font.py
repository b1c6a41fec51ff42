"""For fonts with nothing but letters: every drawing character becomes an ASCII one."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = {
    "-": "─━–—−╴╶╸╺▔",
    "|": "│┃║▏▕",
    "=": "═",
    "#": "█▀▄",
    ".": "·…░",
    "o": "●",
    "*": "★",
    "x": "×",
    ">": "▸→»›",
    "<": "←«‹",
    "^": "↑▲",
    "v": "↓▼",
    '"': "“”„",
    "'": "’",
}
_TABLE = (
    dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(range(0x2580, 0x25A0), " ")
    | {ord(fancy): plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies}
)


class PlainFont(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TABLE), style) for text, style, _control in segments]

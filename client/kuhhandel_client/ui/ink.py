"""What this terminal can show."""

from enum import Enum, auto

from rich.segment import Segment
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import LineFilter

from kuhhandel_client.plain_text import DRAWINGS

# The app has this class while it draws with plain characters only.
PLAIN = "-plain"


class Ink(Enum):
    COLOUR = auto()
    MONO = auto()
    ASCII = auto()


class PlainFont(LineFilter):
    """For fonts with nothing but letters: every drawing character becomes an ASCII one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(DRAWINGS), style) for text, style, _control in segments]


def ink_of(node: DOMNode) -> Ink:
    app = node.app
    return Ink.ASCII if app.has_class(PLAIN) else Ink.MONO if app.no_color else Ink.COLOUR

"""What this terminal can show."""

from enum import Enum, auto

from textual.dom import DOMNode

# The app has this class while it draws with plain characters only.
PLAIN = "-plain"


class Ink(Enum):
    COLOUR = auto()
    MONO = auto()
    ASCII = auto()


def ink_of(node: DOMNode) -> Ink:
    app = node.app
    return Ink.ASCII if app.has_class(PLAIN) else Ink.MONO if app.no_color else Ink.COLOUR

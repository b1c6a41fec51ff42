"""From a terminal's bytes to Textual's events, so that no bytes can end the game."""

import codecs
import re
from collections.abc import Callable, Iterable

from textual._xterm_parser import XTermParser
from textual.events import Key, Resize
from textual.message import Message

from kuhhandel_client.play.core import keys

MOST_CELLS_A_SIDE = 2000

# The kitty protocol's optional parts, which Textual cannot read: other names for the key, and
# whether it went down (1), repeats (2) or came up (3).
_KITTY_KEY = re.compile(r"\x1b\[(\d+)(?::\d*){0,2}(?:(;\d*)(?::(\d))?(;[\d:]*)?)?([u~A-DFHPQS])")
# That protocol reports these as keys of their own, though they only change the next one.
_MODIFIER = re.compile(
    r"(.*\+)?((left|right)_(shift|control|alt|super|hyper|meta)|\w+_lock|iso_level\d_shift)"
)


class Decoder:
    """Textual's own would end the game at the first byte that is not UTF-8."""

    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data:
            # Textual would read on for ever, and use a whole core.
            raise OSError("the terminal has gone")
        return self._decoder.decode(data, final)


def key_name(event: Key) -> str:
    *modifiers, key = event.key.split("+")
    typed = event.character if event.character and event.is_printable else key
    # The kitty protocol may report the key and Shift, but not what they type.
    return keys.name_of("?" if event.key == "shift+slash" else typed, modifiers)


class Parser:
    """Textual's parser stops for good at a malformed sequence, so this starts a new one."""

    def __init__(self, debug: bool = False) -> None:
        self._parser = XTermParser(debug)

    def feed(self, data: str) -> list[Message]:
        # One at a time, so that a bad sequence does not take the keys behind it along.
        characters = _KITTY_KEY.sub(_without_options, data)
        return [event for each in characters for event in self._try(self._parser.feed, each)]

    def tick(self) -> list[Message]:
        return self._try(self._parser.tick)

    def _try(self, parse: Callable[..., Iterable[Message]], *data: str) -> list[Message]:
        try:
            return list(filter(_makes_sense, parse(*data)))
        except (ValueError, ArithmeticError):
            self._parser = XTermParser()
            return []


def _without_options(sequence: re.Match[str]) -> str:
    key, modifiers, motion, text, end = sequence.groups("")
    return "" if motion == "3" else f"\x1b[{key}{modifiers}{text}{end}"


def _makes_sense(event: Message) -> bool:
    if isinstance(event, Resize):
        return all(0 < side <= MOST_CELLS_A_SIDE for side in event.size)
    return not (isinstance(event, Key) and _MODIFIER.fullmatch(event.key))

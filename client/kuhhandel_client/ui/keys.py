"""Unpacking Textual's key events for `play.keys`."""

from textual.events import Key

from kuhhandel_client.play.core import keys


def name_of(event: Key) -> str:
    *modifiers, key = event.key.split("+")
    typed = event.character if event.character and event.is_printable else key
    # The kitty protocol may report the key and Shift, but not what they type.
    return keys.name_of("?" if event.key == "shift+slash" else typed, modifiers)

"""A QR code in the terminal: two modules to a cell, and black on white in any theme."""

from textual.content import Content
from textual.dom import DOMNode

from kuhhandel_client.play.core.qr_code import QrCode, in_half_blocks
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of

# A cell's background fills any gap between rows of text, as a block character would not.
_CELLS = {
    " ": paint.text(" ", "on #000000"),
    "█": paint.text(" ", "on #ffffff"),
    "▀": paint.text("▄", "#000000 on #ffffff"),
    "▄": paint.text("▄", "#ffffff on #000000"),
}


def qr_lines(code: QrCode | None, node: DOMNode) -> list[Content]:
    """Empty with plain characters, in which the code would not fit the window."""
    ink = ink_of(node)
    if code is None or ink is Ink.ASCII:
        return []
    rows = in_half_blocks(code)
    if ink is Ink.MONO:
        return [Content(row) for row in rows]
    return [Content("").join(_CELLS[cell] for cell in row) for row in rows]

"""A link as a QR code, for a phone's camera."""

from functools import lru_cache
from typing import NamedTuple

from kuhhandel.protocol.news import TableState
from kuhhandel_client.words import terms

# In modules. The standard's four would not fit beside the lobby at 80×24.
_MARGIN = 2


class QrCode(NamedTuple):
    link: str
    # A character to each module: # for a dark one, and a space for a light one. No margin.
    rows: tuple[str, ...]


def qr_code(table: TableState) -> QrCode | None:
    """For the table's first link, if it lets browsers in."""
    links = terms.links(table)
    return _encode(links[0]) if links else None


def in_half_blocks(code: QrCode) -> list[str]:
    """With a margin, for a terminal. The blocks are the light modules, as on a dark screen."""
    side = len(code.rows) + 2 * _MARGIN
    rows = [*[""] * _MARGIN, *code.rows, *[""] * (_MARGIN + 1)]
    light = [[module == " " for module in row.center(side)] for row in rows]
    return [
        "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(light[::2], light[1::2], strict=True)
    ]


@lru_cache(maxsize=4)
def _encode(link: str) -> QrCode:
    # Imported late, so that the program starts sooner.
    import segno

    matrix = segno.make_qr(link, error="L").matrix
    return QrCode(link, tuple("".join("#" if dark else " " for dark in row) for row in matrix))

"""Ways for a picture to arrive. A frame is drawn when shown, so it survives a resize."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from textual.content import Content

from kuhhandel_client.ui import paint

Rows: TypeAlias = Sequence[Content]
Art: TypeAlias = Callable[[str], Rows]
Frame: TypeAlias = Callable[[Art], Rows]


def flip(before: str, after: str) -> list[Frame]:
    """A card turning over."""
    widths = [(before, 1), (before, 0.6), (before, 0.2), (after, 0.2), (after, 0.6)]
    return [partial(_narrowed, name, share) for name, share in widths]


def slide(under: str, over: str) -> list[Frame]:
    """One picture pushed over another from the right."""
    return [partial(_covered, under, over, share) for share in (0, 0, 0, 0.2, 0.4, 0.6, 0.8)]


def lift(over: str, under: str) -> list[Frame]:
    return slide(under, over)[:2:-1]


def knock(name: str) -> list[Frame]:
    """A picture that jolts, as a table does under the hammer."""
    return [partial(_jolted, name, rows) for rows in (1, 1, 0, 0, 1, 0, 0, 0, 0)]


def cheer(name: str) -> list[Frame]:
    return [*flip(name, "trophy"), *knock("trophy"), *flip("trophy", name)]


def _narrowed(name: str, share: float, art: Art) -> Rows:
    width = len(art(name)[0])
    margin = round(width * (1 - share) / 2)
    return [paint.centre(row[margin : width - margin], width) for row in art(name)]


def _covered(under: str, over: str, share: float, art: Art) -> Rows:
    width = len(art(under)[0])
    edge = round(width * share)
    pairs = zip(art(under), art(over), strict=True)
    return [low[: width - edge] + high[:edge] if edge else low for low, high in pairs]


def _jolted(name: str, rows: int, art: Art) -> Rows:
    still = art(name)
    return [*still[rows:], *[Content(" " * len(still[0]))] * rows]

"""Ways for a picture to arrive. A frame is drawn when shown, so it survives a resize."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from textual.content import Content

from kuhhandel_client.play.table.stage.motions import Motion, Movement
from kuhhandel_client.ui import paint

Rows: TypeAlias = Sequence[Content]
Art: TypeAlias = Callable[[str], Rows]
Frame: TypeAlias = Callable[[Art], Rows]


def frames_for(motion: Motion) -> list[Frame]:
    movement, after, before = motion
    match movement:
        case Movement.FLIP:
            widths = [(before, 1), (before, 0.6), (before, 0.2), (after, 0.2), (after, 0.6)]
            return [partial(_narrowed, name, share) for name, share in widths]
        case Movement.SLIDE:
            return [partial(_covered, before, after, s) for s in (0, 0, 0, 0.2, 0.4, 0.6, 0.8)]
        case Movement.LIFT:
            return [partial(_covered, after, before, share) for share in (0.8, 0.6, 0.4, 0.2)]
        case Movement.KNOCK:
            return [partial(_jolted, after, rows) for rows in (1, 1, 0, 0, 1, 0, 0, 0, 0)]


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

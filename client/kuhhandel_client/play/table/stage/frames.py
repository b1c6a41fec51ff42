"""What one frame of a held moment is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from kuhhandel.protocol.moments import MomentKind
from kuhhandel.rules import Cards, Seat
from kuhhandel_client.play.core.text import BLANK, Line

# From here on the outcome is on show, so the herds, the money and the log may tell it too.
REVEALED = 0.62
# A movement has few steps, because each is a frame to draw and to send to a browser.
_STEPS = 8


class Side(NamedTuple):
    """One player's part in a moment."""

    seat: Seat
    name: str
    # The money on show, with None for a card that lies face down.
    cards: Sequence[int | None] = ()
    total: int | None = None
    # How much of the palm still lies over the cards, from 1 to 0.
    palm: float = 0
    note: Line = BLANK
    # In a trade: how many of the animal lie beside this player, and whether they have won it.
    animals: int = 0
    winner: bool = False
    # In a duel: the card that they get.
    picture: str = ""


class MomentView(NamedTuple):
    kind: MomentKind
    title: str
    picture: str
    # How many cards of it lie in the middle, or in a trade are crossing.
    copies: int
    sides: Sequence[Side]
    caption: Line
    detail: Line = BLANK
    # How far they have crossed, from 0 to 1.
    crossed: float = 0
    # Whether they cross to the first side.
    leftwards: bool = False


def counted(cards: Cards, share: float) -> list[int | None]:
    """Turned up from the lowest, so that the cards that decide come last."""
    up = round(len(cards) * share)
    return [*sorted(cards)[:up], *[None] * (len(cards) - up)]


def part_of(progress: float, part: tuple[float, float], steps: int = _STEPS) -> float:
    """How far this part of the moment has got, from 0 to 1 in whole steps."""
    begins, ends = part
    share = min(max((progress - begins) / (ends - begins), 0), 1)
    return int(share * steps) / steps if steps else 1

"""The moves, named and shaped as they are in a record and on the wire."""

from typing import TypeAlias

from msgspec import Struct

from kuhhandel.rules.cards import Animal, Seat
from kuhhandel.rules.money import Amount, Cards


class _Move(Struct, frozen=True, tag_field="move", tag=str.lower, omit_defaults=True, gc=False):
    pass


class Auction(_Move, frozen=True):
    """A player names no card: whoever runs the game draws one and puts it in."""

    card: Animal | None = None


class Bid(_Move, frozen=True):
    amount: Amount


class Pass(_Move, frozen=True):
    pass


class Hammer(_Move, frozen=True):
    """The clock's move, which has no seat."""


class Sell(_Move, frozen=True):
    pass


class Buy(_Move, frozen=True):
    cards: Cards


class Pay(_Move, frozen=True):
    cards: Cards


class Challenge(_Move, frozen=True):
    target: Seat
    animal: Animal
    cards: Cards


class Accept(_Move, frozen=True):
    pass


class Counter(_Move, frozen=True):
    cards: Cards


class Reoffer(_Move, frozen=True):
    cards: Cards


PlayersMove: TypeAlias = (
    Auction | Bid | Pass | Sell | Buy | Pay | Challenge | Accept | Counter | Reoffer
)
Move: TypeAlias = PlayersMove | Hammer

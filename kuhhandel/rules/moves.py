"""The moves, named and shaped as they are in a record and on the wire."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from kuhhandel.rules.cards import Animal, Card, Seat
from kuhhandel.rules.money import Amount, Cards


class _Move(Struct, frozen=True, tag_field="move", tag=str.lower, omit_defaults=True, gc=False):
    pass


class _FromTheDeck(_Move, frozen=True):
    """A player names no card: whoever runs the game draws one and puts it in."""

    card: Card | None = None


class Auction(_FromTheDeck, frozen=True):
    """Turn up the top card, which may also be a rat or a pedigree card."""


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


class Lay(_Move, frozen=True):
    """Put one money card on a rat."""

    cards: Cards


class Take(_Move, frozen=True):
    pass


class Claim(_Move, frozen=True):
    """Offer so many money cards for a pedigree card."""

    count: Amount


class Draw(_FromTheDeck, frozen=True):
    """In a duel, look at the top card."""


class Keep(_FromTheDeck, frozen=True):
    """Its card is the next one, which the opponent gets."""


class Give(_FromTheDeck, frozen=True):
    """Its card is the next one, which the giver gets."""


PlayersMove: TypeAlias = (
    Auction
    | Bid
    | Pass
    | Sell
    | Buy
    | Pay
    | Challenge
    | Accept
    | Counter
    | Reoffer
    | Lay
    | Take
    | Claim
    | Draw
    | Keep
    | Give
)
Move: TypeAlias = PlayersMove | Hammer


def with_card(move: Move, draw: Callable[[], Card | None]) -> Move:
    """The move with a card from `draw` in it, if it is one that needs a card."""
    return type(move)(draw()) if isinstance(move, _FromTheDeck) else move


def without_card(move: Move) -> Move:
    return with_card(move, lambda: None)

"""Where a turn stands. A phase holds only what the whole table knows.

Choosing ─auction→ Bidding ─hammer→ Deciding ─sell→ Paying ─pay→ next turn
    │                 ↑  └no bid→ next turn │ └buy→ next turn
    │                 └────caught short─────┘
    └─challenge→ Answering ─accept, counter→ next turn
                    ↑  └first tie→ Reoffering
                    └─────reoffer──────┘

Master and the duel add:

Choosing ─a rat→ Laying ─take→ Choosing again
    ├─a pedigree card→ Claiming ─claim→ DecidingClaim ─sell→ PayingClaim ─pay→ next turn
    │                     └hammer→ next turn   └buy→ next turn
    └─draw→ Sharing ─keep, give→ next turn
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar, TypeAlias

from kuhhandel.rules.cards import Animal, Count, Seat
from kuhhandel.rules.money import Amount
from kuhhandel.rules.moves import Move, Pass
from kuhhandel.rules.tagged import Tagged


class ClockKind(Enum):
    # One player decides, within the table's time limit if it has one.
    DECISION = auto()
    # Several race to answer one prompt, until the clock drops the hammer.
    AUCTION = auto()
    # Several name a number in secret. A clock counts down, and stops at the highest.
    COUNT = auto()


class _Phase(Tagged, frozen=True):
    """What a host asks of any phase. The defaults are for one player deciding alone."""

    clock: ClassVar[ClockKind] = ClockKind.DECISION

    def awaited(self, turn: Seat) -> list[Seat]:
        """Whom the table is waiting for, in the order in which to ask them."""
        return [turn]

    @property
    def racers(self) -> tuple[Seat, ...]:
        """Who may move at any moment, awaited or not."""
        return ()

    @property
    def contenders(self) -> tuple[Seat, ...]:
        """The racers who neither lead nor have passed."""
        return ()

    @property
    def price_to_beat(self) -> int:
        """A move is sent with the price that its player saw, for `is_stale`."""
        return 0

    def unopposed(self) -> bool:
        """Whether it is time for the last call."""
        return False

    def is_stale(self, seat: Seat, move: Move, price_seen: int) -> bool:
        """Whether a move, though legal, repeats itself or answers a price that has changed."""
        return False


class Choosing(_Phase, frozen=True):
    """The player on turn picks an auction or a trade."""

    # After a rat they must turn up another card, if there is one.
    again: bool = False


class Bidding(_Phase, frozen=True):
    clock = ClockKind.AUCTION

    card: Animal
    # Who may bid, clockwise from the auctioneer: nobody who was caught short on this card.
    bidders: tuple[Seat, ...]
    price: Amount = 0
    leader: Seat | None = None
    # The price at which each bidder last passed. Bidding again takes a pass back.
    passes: Mapping[Seat, Amount] = {}
    # Caught short on this card, and given a second chance.
    capped: tuple[Seat, ...] = ()

    def awaited(self, turn: Seat) -> list[Seat]:
        return self.unanswered()

    @property
    def racers(self) -> tuple[Seat, ...]:
        return self.bidders

    @property
    def contenders(self) -> tuple[Seat, ...]:
        return tuple(s for s in self.bidders if s not in self.passes and s != self.leader)

    @property
    def price_to_beat(self) -> int:
        return self.price

    def is_stale(self, seat: Seat, move: Move, price_seen: int) -> bool:
        repeated = self.passes.get(seat) == self.price
        return isinstance(move, Pass) and (repeated or price_seen != self.price)

    def unanswered(self) -> list[Seat]:
        """Who has not passed at this price, clockwise with the leader last."""
        start = 0 if self.leader is None else self.bidders.index(self.leader) + 1
        order = self.bidders[start:] + self.bidders[:start]
        return [seat for seat in order if self.passes.get(seat) != self.price]

    def unopposed(self) -> bool:
        """Whether all but the leader have passed, at whatever price."""
        return not self.contenders


class Deciding(_Phase, frozen=True):
    """The auctioneer sells or buys, and is asked even when too poor to buy."""

    card: Animal
    bidders: tuple[Seat, ...]
    price: Amount
    leader: Seat
    capped: tuple[Seat, ...] = ()


class Paying(_Phase, frozen=True):
    card: Animal
    price: Amount
    leader: Seat

    def awaited(self, turn: Seat) -> list[Seat]:
        return [self.leader]


class Trade(Tagged, frozen=True):
    target: Seat
    animal: Animal
    stake: Count


class Answering(_Phase, frozen=True):
    trade: Trade
    palm: Amount
    tied: bool = False

    def awaited(self, turn: Seat) -> list[Seat]:
        return [self.trade.target]


class Reoffering(_Phase, frozen=True):
    trade: Trade


class Laying(_Phase, frozen=True):
    """A rat goes round until somebody takes it."""

    seat: Seat
    # How many cards lie on it.
    pile: Amount = 0

    def awaited(self, turn: Seat) -> list[Seat]:
        return [self.seat]


class Claiming(_Phase, frozen=True):
    clock = ClockKind.COUNT

    animal: Animal
    # Who has yet to name a number or pass, clockwise from the auctioneer.
    silent: tuple[Seat, ...]
    # The number on the screens, or None where no clock counts.
    count: Amount | None = None

    def awaited(self, turn: Seat) -> list[Seat]:
        return list(self.silent)

    @property
    def racers(self) -> tuple[Seat, ...]:
        return self.silent

    @property
    def contenders(self) -> tuple[Seat, ...]:
        return self.silent

    def is_stale(self, seat: Seat, move: Move, price_seen: int) -> bool:
        """After a lost connection a player may speak again, not knowing that they were heard."""
        return seat not in self.silent


class DecidingClaim(_Phase, frozen=True):
    """The auctioneer sells the pedigree card, or buys it with as many cards as were claimed."""

    animal: Animal
    count: Amount
    leader: Seat


class PayingClaim(_Phase, frozen=True):
    animal: Animal
    count: Amount
    leader: Seat

    def awaited(self, turn: Seat) -> list[Seat]:
        return [self.leader]


class Sharing(_Phase, frozen=True):
    """The player on turn has looked at a card, and keeps it or gives it."""


class Over(_Phase, frozen=True):
    winners: tuple[Seat, ...]
    early: bool = False

    def awaited(self, turn: Seat) -> list[Seat]:
        return []


Phase: TypeAlias = (
    Choosing
    | Bidding
    | Deciding
    | Paying
    | Answering
    | Reoffering
    | Laying
    | Claiming
    | DecidingClaim
    | PayingClaim
    | Sharing
    | Over
)

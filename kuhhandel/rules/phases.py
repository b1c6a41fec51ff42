"""Where a turn stands. A phase holds only what the whole table knows.

Choosing ─auction→ Bidding ─hammer→ Deciding ─sell→ Paying ─pay→ next turn
    │                 ↑  └no bid→ next turn │ └buy→ next turn
    │                 └────caught short─────┘
    └─challenge→ Answering ─accept, counter→ next turn
                    ↑  └first tie→ Reoffering
                    └─────reoffer──────┘
"""

from collections.abc import Mapping
from typing import TypeAlias

from kuhhandel.rules.cards import Animal, Count, Seat
from kuhhandel.rules.money import Amount
from kuhhandel.rules.tagged import Tagged


class Choosing(Tagged, frozen=True):
    """The player on turn picks an auction or a trade."""


class Bidding(Tagged, frozen=True):
    card: Animal
    # Who may bid, clockwise from the auctioneer: nobody who was caught short on this card.
    bidders: tuple[Seat, ...]
    price: Amount = 0
    leader: Seat | None = None
    # The price at which each bidder last passed. Bidding again takes a pass back.
    passes: Mapping[Seat, Amount] = {}

    def unanswered(self) -> list[Seat]:
        """Who has not passed at this price, clockwise with the leader last."""
        start = 0 if self.leader is None else self.bidders.index(self.leader) + 1
        order = self.bidders[start:] + self.bidders[:start]
        return [seat for seat in order if self.passes.get(seat) != self.price]

    def unopposed(self) -> bool:
        """Whether all but the leader have passed, at whatever price."""
        return all(seat in self.passes or seat == self.leader for seat in self.bidders)


class Deciding(Tagged, frozen=True):
    """The auctioneer sells or buys, and is asked even when too poor to buy."""

    card: Animal
    bidders: tuple[Seat, ...]
    price: Amount
    leader: Seat


class Paying(Tagged, frozen=True):
    card: Animal
    price: Amount
    leader: Seat


class Trade(Tagged, frozen=True):
    target: Seat
    animal: Animal
    stake: Count


class Answering(Tagged, frozen=True):
    trade: Trade
    palm: Amount
    tied: bool = False


class Reoffering(Tagged, frozen=True):
    trade: Trade


class Over(Tagged, frozen=True):
    winners: tuple[Seat, ...]
    early: bool = False


Phase: TypeAlias = Choosing | Bidding | Deciding | Paying | Answering | Reoffering | Over

"""What happens, as it is told.

No event is partly secret. One that is `Public` reaches everyone; any other reaches only the
witnesses it names.
"""

from collections.abc import Iterable
from typing import TypeAlias

from kuhhandel.rules.cards import Animal, Count, Seat
from kuhhandel.rules.money import Amount, Cards
from kuhhandel.rules.tagged import Tagged


class Public(Tagged, frozen=True):
    pass


class CardTurned(Public, frozen=True):
    auctioneer: Seat
    card: Animal


class DonkeyPaid(Public, frozen=True):
    amount: Amount


class BidMade(Public, frozen=True):
    seat: Seat
    amount: Amount


class Passed(Public, frozen=True):
    seat: Seat


class HammerFell(Public, frozen=True):
    leader: Seat
    price: Amount


class KeptFree(Public, frozen=True):
    auctioneer: Seat
    card: Animal


class CaughtShort(Public, frozen=True):
    seat: Seat
    price: Amount
    hand: Cards


class Purchased(Public, frozen=True):
    buyer: Seat
    payee: Seat
    card: Animal
    price: Amount
    by_auctioneer: bool


class Challenged(Public, frozen=True):
    challenger: Seat
    target: Seat
    animal: Animal
    stake: Count
    palm: Amount


class Reoffered(Public, frozen=True):
    challenger: Seat
    palm: Amount


class Accepted(Public, frozen=True):
    target: Seat


class Countered(Public, frozen=True):
    target: Seat
    palm: Amount


class Tied(Public, frozen=True):
    # Whether it settles the trade. Where one tie is enough, the first counts as the second.
    second: bool


class TradeWon(Public, frozen=True):
    winner: Seat
    loser: Seat
    animal: Animal
    stake: Count


class QuartetClosed(Public, frozen=True):
    seat: Seat
    animal: Animal


class Skipped(Public, frozen=True):
    seat: Seat


class GameOver(Public, frozen=True):
    scores: tuple[Amount, ...]
    winners: tuple[Seat, ...]
    early: bool


class CardsPaid(Tagged, frozen=True):
    payer: Seat
    payee: Seat
    cards: Cards

    def witnesses(self) -> tuple[Seat, ...]:
        return self.payer, self.payee


class Offered(Tagged, frozen=True):
    challenger: Seat
    cards: Cards

    def witnesses(self) -> tuple[Seat, ...]:
        return (self.challenger,)


class PilesSwapped(Tagged, frozen=True):
    challenger: Seat
    target: Seat
    offer: Cards
    # None when the offer was accepted.
    counter: Cards | None

    def witnesses(self) -> tuple[Seat, ...]:
        return self.challenger, self.target


Event: TypeAlias = (
    CardTurned
    | DonkeyPaid
    | BidMade
    | Passed
    | HammerFell
    | KeptFree
    | CaughtShort
    | Purchased
    | Challenged
    | Reoffered
    | Accepted
    | Countered
    | Tied
    | TradeWon
    | QuartetClosed
    | Skipped
    | GameOver
    | CardsPaid
    | Offered
    | PilesSwapped
)


def sees(seat: Seat | None, event: Event) -> bool:
    """Whether this seat, or with None a spectator, is told of the event."""
    return isinstance(event, Public) or seat in event.witnesses()


def seen_by(seat: Seat | None, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if sees(seat, event)]

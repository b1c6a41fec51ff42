"""What happens, as it is told.

No event is partly secret. One that is `Public` reaches everyone; any other reaches only the
witnesses it names.
"""

from collections.abc import Iterable
from typing import TypeAlias

from kuhhandel.rules.cards import Animal, Card, Count, Seat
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
    """The winner gets the stake, unless it is rats: those go to the loser."""

    winner: Seat
    loser: Seat
    animal: Animal
    stake: Count

    @property
    def receiver(self) -> Seat:
        return self.loser if self.animal is Animal.RAT else self.winner

    @property
    def giver(self) -> Seat:
        return self.winner if self.animal is Animal.RAT else self.loser


class RatTurned(Public, frozen=True):
    auctioneer: Seat


class Laid(Public, frozen=True):
    seat: Seat
    # How many cards now lie on the rat.
    pile: Amount


class RatTaken(Public, frozen=True):
    seat: Seat
    pile: Amount


class RatsGathered(Public, frozen=True):
    seat: Seat


class PedigreeTurned(Public, frozen=True):
    auctioneer: Seat
    animal: Animal


class Claimed(Public, frozen=True):
    seat: Seat
    count: Amount


class PedigreeWon(Public, frozen=True):
    seat: Seat
    animal: Animal
    # How many money cards it cost, and who got them: nobody, if there was no claim.
    count: Amount = 0
    payee: Seat | None = None


class Drew(Public, frozen=True):
    seat: Seat


class Shared(Public, frozen=True):
    """A CardGot follows for the card that was looked at, and then one for the next."""

    seat: Seat
    kept: bool


class CardGot(Public, frozen=True):
    seat: Seat
    # None for a money card.
    card: Card | None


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


class CardLaid(Tagged, frozen=True):
    seat: Seat
    value: Amount

    def witnesses(self) -> tuple[Seat, ...]:
        return (self.seat,)


class PileTaken(Tagged, frozen=True):
    seat: Seat
    # In the order in which they were laid.
    cards: Cards

    def witnesses(self) -> tuple[Seat, ...]:
        return (self.seat,)


class LookedAt(Tagged, frozen=True):
    seat: Seat
    card: Card

    def witnesses(self) -> tuple[Seat, ...]:
        return (self.seat,)


class MoneyGot(Tagged, frozen=True):
    """A money card from a duel's deck. Whoever gave it away has seen it in a LookedAt."""

    seat: Seat
    value: Amount

    def witnesses(self) -> tuple[Seat, ...]:
        return (self.seat,)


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
    | RatTurned
    | Laid
    | RatTaken
    | RatsGathered
    | PedigreeTurned
    | Claimed
    | PedigreeWon
    | Drew
    | Shared
    | CardGot
    | QuartetClosed
    | Skipped
    | GameOver
    | CardsPaid
    | Offered
    | PilesSwapped
    | CardLaid
    | PileTaken
    | LookedAt
    | MoneyGot
)


def sees(seat: Seat | None, event: Event) -> bool:
    """Whether this seat, or with None a spectator, is told of the event."""
    return isinstance(event, Public) or seat in event.witnesses()


def seen_by(seat: Seat | None, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if sees(seat, event)]

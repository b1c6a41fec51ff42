"""How a game differs from the classic one. It travels with the game, its views and its record."""

from enum import StrEnum, auto

from msgspec import Struct, field
from msgspec.structs import force_setattr

from kuhhandel.rules import money
from kuhhandel.rules.cards import Animal, Card, Seat
from kuhhandel.rules.edition import EDITIONS, Edition, EditionName
from kuhhandel.rules.money import Cards

FULL_DECK = tuple(Animal)
SHORT_DECK = (Animal.ROOSTER, Animal.DOG, Animal.SHEEP, Animal.DONKEY, Animal.PIG, Animal.COW)
FEWEST_ANIMALS = 3
# The classic game has neither a duel nor a sixth seat.
CLASSIC_PLAYERS = range(3, 6)


class Ties(StrEnum):
    """How often a cow trade is tied before the challenger wins it."""

    ONCE = auto()
    TWICE = auto()


class Caught(StrEnum):
    """What becomes of a bidder who cannot pay, until that card has an owner."""

    BARRED = auto()
    # They may bid up to their money.
    CAPPED = auto()


class Variant(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Raises ValueError if no game can be played by it."""

    animals: tuple[Animal, ...] = FULL_DECK
    ties: Ties = Ties.TWICE
    # Everyone sees every hand, but not which of its cards lie under a palm.
    open_money: bool = False
    # These seats begin with one more money card.
    head_start: tuple[Seat, ...] = ()
    edition_name: EditionName = field(default=EditionName.CLASSIC, name="edition")
    caught: Caught = Caught.BARRED
    # Everyone sees how many money cards each player holds.
    open_counts: bool = False

    def __post_init__(self) -> None:
        animals = tuple(animal for animal in FULL_DECK if animal in self.animals)
        if len(animals) != len(self.animals) or len(animals) < FEWEST_ANIMALS:
            raise ValueError("`animals` needs 3 to 10 different animals")
        if Animal.DONKEY not in animals:
            raise ValueError("`animals` needs the donkey")
        if len(set(self.head_start)) != len(self.head_start):
            raise ValueError("`head_start` names a seat twice")
        # Sorted, so that equal variants compare equal. msgspec leaves a default out of a record
        # only if it is the very same object.
        force_setattr(self, "animals", FULL_DECK if animals == FULL_DECK else animals)
        force_setattr(self, "ties", Ties(self.ties))
        force_setattr(self, "edition_name", EditionName(self.edition_name))
        force_setattr(self, "caught", Caught(self.caught))
        force_setattr(self, "head_start", tuple(sorted(self.head_start)))

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.edition_name]

    @property
    def master(self) -> bool:
        return self.edition_name is EditionName.MASTER

    def deck(self) -> list[Card]:
        """The cards of the deck, unshuffled, and without a duel's money."""
        return self.edition.deck(self.animals)

    def first_hand(self, seat: Seat) -> Cards:
        extra = [self.edition.head_start] if seat in self.head_start else []
        return money.add(self.edition.first_hand, extra)

    def tie_settles(self, tied_before: bool) -> bool:
        """Whether equal piles now win the trade for the challenger."""
        return tied_before or self.ties is Ties.ONCE

    def is_classic(self, players: int) -> bool:
        return self == CLASSIC and players in CLASSIC_PLAYERS


CLASSIC = Variant()

"""The cards of the deck, and the herds that they make."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta

FEWEST_PLAYERS = DUEL = 2
MOST_PLAYERS = 6
QUARTET = 4


class Animal(StrEnum):
    ROOSTER = "rooster"
    GOOSE = "goose"
    CAT = "cat"
    DOG = "dog"
    SHEEP = "sheep"
    GOAT = "goat"
    DONKEY = "donkey"
    PIG = "pig"
    COW = "cow"
    HORSE = "horse"
    RAT = "rat"


# A rat lives in a herd and is traded like an animal, but a loop over the ten must not meet it.
Animal._member_names_.remove("RAT")


class _Points(dict[Animal, int]):
    def __missing__(self, rat: Animal) -> int:
        return 0


POINTS: Mapping[Animal, int] = _Points(
    zip(Animal, (10, 40, 90, 160, 250, 350, 500, 650, 800, 1000), strict=True)
)

# The deck's other cards, by their names in a record: each with its animal, or its value.
PEDIGREE_CARDS: Mapping[str, Animal] = {f"pedigree_{animal}": animal for animal in Animal}
DECK_MONEY: Mapping[str, int] = {f"money_{value}": value for value in (50, 100, 200)}

if TYPE_CHECKING:
    Card: TypeAlias = str
else:
    # So that the codec refuses any other name.
    Card = Literal[(*map(str, Animal), str(Animal.RAT), *PEDIGREE_CARDS, *DECK_MONEY)]

Seat: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=QUARTET)]
# Cards held of each animal; an animal with none has no key.
Herd: TypeAlias = Mapping[Animal, Count]
# The animals whose pedigree cards a player holds, from the cheapest up.
Pedigrees: TypeAlias = tuple[Animal, ...]

_C = TypeVar("_C", bound=str)


def pedigree_card(animal: Animal) -> Card:
    return f"pedigree_{animal}"


def with_cards(cards: Mapping[_C, int], card: _C, change: int) -> Mapping[_C, int]:
    changed = {**cards, card: cards.get(card, 0) + change}
    if not changed[card]:
        del changed[card]
    return changed


def quartets(herd: Herd) -> list[Animal]:
    return [animal for animal, count in herd.items() if count == QUARTET and animal in POINTS]


def quartet_gain(herd: Herd, animal: Animal) -> int:
    """`Edition.quartet_gain` for the classic game, without scoring the herd twice."""
    if QUARTET not in herd.values():
        return POINTS[animal]
    if herd.get(animal) == QUARTET:
        return 0
    # Every quartet held counts once more, and the new one counts as often as they all do.
    gain = points = POINTS[animal]
    for held, count in herd.items():
        if count == QUARTET and held in POINTS:
            gain += POINTS[held] + points
    return gain

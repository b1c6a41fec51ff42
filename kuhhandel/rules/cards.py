"""The animal cards, and the herds that they make."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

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


POINTS: Mapping[Animal, int] = dict(
    zip(Animal, (10, 40, 90, 160, 250, 350, 500, 650, 800, 1000), strict=True)
)

Seat: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=QUARTET)]
# Cards held of each animal; an animal with none has no key.
Herd: TypeAlias = Mapping[Animal, Count]


def with_cards(herd: Herd, animal: Animal, change: int) -> Herd:
    changed = {**herd, animal: herd.get(animal, 0) + change}
    if not changed[animal]:
        del changed[animal]
    return changed


def quartets(herd: Herd) -> list[Animal]:
    return [animal for animal, count in herd.items() if count == QUARTET]


def quartet_gain(herd: Herd, animal: Animal) -> int:
    """`Edition.quartet_gain` for the classic game, without scoring the herd twice."""
    if QUARTET not in herd.values():
        return POINTS[animal]
    if herd.get(animal) == QUARTET:
        return 0
    # Every quartet held counts once more, and the new one counts as often as they all do.
    gain = points = POINTS[animal]
    for held, count in herd.items():
        if count == QUARTET:
            gain += POINTS[held] + points
    return gain

"""A score by its parts, so that a screen can explain it without working it out."""

from collections.abc import Mapping
from typing import NamedTuple

from kuhhandel.rules.cards import Animal, Pedigrees

PEDIGREE_POINTS = 250


class Score(NamedTuple):
    # The points of each quartet that counts, with those of its pedigree card.
    quartets: Mapping[Animal, int]
    # The pedigree cards that belong to none of them, and count once.
    loose_pedigrees: Pedigrees = ()
    # The quartet that the rats have taken.
    eaten: Animal | None = None

    @property
    def points(self) -> int:
        return sum(self.quartets.values())

    @property
    def multiplier(self) -> int:
        return len(self.quartets)

    @property
    def bonus(self) -> int:
        return PEDIGREE_POINTS * len(self.loose_pedigrees)

    @property
    def total(self) -> int:
        return self.points * self.multiplier + self.bonus

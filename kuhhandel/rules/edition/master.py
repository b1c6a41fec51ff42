"""Master: four rats, and a pedigree card for each animal."""

from collections.abc import Sequence

from kuhhandel.rules.cards import (
    POINTS,
    QUARTET,
    Animal,
    Card,
    Herd,
    Pedigrees,
    pedigree_card,
    quartets,
)
from kuhhandel.rules.edition.classic import Edition
from kuhhandel.rules.edition.score import PEDIGREE_POINTS, Score


class Master(Edition):
    first_hand = (0, 0, 10, 10, 10, 20, 50)

    def deck(self, animals: Sequence[Animal]) -> list[Card]:
        return [*super().deck(animals), *[Animal.RAT] * QUARTET, *map(pedigree_card, animals)]

    def score(self, herd: Herd, pedigrees: Pedigrees = ()) -> Score:
        held = sorted(quartets(herd), key=POINTS.__getitem__)

        def without(eaten: Animal | None) -> Score:
            counted = {
                animal: POINTS[animal] + PEDIGREE_POINTS * (animal in pedigrees)
                for animal in held
                if animal != eaten
            }
            return Score(counted, tuple(a for a in pedigrees if a not in counted), eaten)

        if held and herd.get(Animal.RAT) == QUARTET:
            return max(map(without, held), key=lambda score: score.total)
        return without(None)

"""The classic game. Another edition overrides what differs."""

from collections.abc import Sequence

from kuhhandel.rules.cards import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    POINTS,
    QUARTET,
    Animal,
    Card,
    Herd,
    Pedigrees,
    quartets,
)
from kuhhandel.rules.edition.score import Score


class Edition:
    players = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    first_hand: tuple[int, ...] = (0, 0, 10, 10, 10, 10, 50)
    # What each donkey pays every player, in the order in which they turn up.
    donkey_money: tuple[int, ...] = (50, 100, 200, 500)
    head_start = 100

    def __init__(self) -> None:
        self.dealt_to_one = (*self.first_hand, *self.donkey_money, self.head_start)
        self.money_cards = frozenset(self.dealt_to_one)

    def deck(self, animals: Sequence[Animal]) -> list[Card]:
        return [*animals] * QUARTET

    def score(self, herd: Herd, pedigrees: Pedigrees = ()) -> Score:
        return Score({animal: POINTS[animal] for animal in quartets(herd)})

    def quartet_gain(self, herd: Herd, animal: Animal, pedigrees: Pedigrees = ()) -> int:
        """How much the score would rise with all four of these. With rats, it falls."""
        after = self.score({**herd, animal: QUARTET}, pedigrees)
        return after.total - self.score(herd, pedigrees).total

"""What is in the box: the deck, the money, how many can play, and how a herd scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kuhhandel.rules.cards import MOST_PLAYERS, POINTS, QUARTET, Animal, Herd, quartets


class Score(NamedTuple):
    """A score by its parts, so that a screen can explain it without working it out."""

    # The points of each quartet that counts.
    quartets: Mapping[Animal, int]
    points: int
    multiplier: int
    total: int


class Edition:
    """The classic game. Another edition overrides what differs, and joins EDITIONS."""

    players = range(3, MOST_PLAYERS + 1)
    first_hand: tuple[int, ...] = (0, 0, 10, 10, 10, 10, 50)
    # What each donkey pays every player, in the order in which they turn up.
    donkey_money: tuple[int, ...] = (50, 100, 200, 500)
    head_start = 100

    def __init__(self) -> None:
        self.dealt_to_one = (*self.first_hand, *self.donkey_money, self.head_start)
        self.money_cards = frozenset(self.dealt_to_one)

    def deck(self, animals: Sequence[Animal]) -> list[Animal]:
        return [*animals] * QUARTET

    def score(self, herd: Herd) -> Score:
        counted = {animal: POINTS[animal] for animal in quartets(herd)}
        points = sum(counted.values())
        return Score(counted, points, len(counted), points * len(counted))

    def quartet_gain(self, herd: Herd, animal: Animal) -> int:
        """How much the score would rise if this quartet were completed."""
        return self.score({**herd, animal: QUARTET}).total - self.score(herd).total


CLASSIC_EDITION = Edition()
EDITIONS = (CLASSIC_EDITION,)
FEWEST_PLAYERS = min(edition.players.start for edition in EDITIONS)
MONEY_CARDS = sorted({card for edition in EDITIONS for card in edition.money_cards})


def score(herd: Herd) -> int:
    """In the classic game."""
    return CLASSIC_EDITION.score(herd).total

"""Each player's chance of winning, with all cards face up. docs/dev/bots.md has its accuracy.

A small network, fitted by scripts/fit_chances.py, says how likely each seat is to end with each
quartet. `dealing` then plays out what that means for the win.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import exp, log, sqrt, tanh
from operator import mul
from pathlib import Path
from typing import NamedTuple

import msgspec

from kuhhandel.chances.dealing import wins
from kuhhandel.rules import POINTS, QUARTET, Animal, Game, Over, Pedigrees, Seat, Variant

WEIGHTS = Path(__file__).with_name("weights.json")


class Fitted(msgspec.Struct):
    # Each hidden unit's weight in the sum, and those of its inputs.
    units: list[tuple[float, list[float]]]
    # By the number of players.
    sharpness: dict[int, float]


class Position(NamedTuple):
    """All that the chances depend on."""

    variant: Variant
    # For each animal, how many each seat holds.
    held: tuple[tuple[Animal, tuple[int, ...]], ...]
    pedigrees: tuple[Pedigrees, ...]
    scores: tuple[int, ...]
    cash: tuple[int, ...]
    turn: Seat

    @classmethod
    def of(cls, game: Game) -> "Position":
        animals = *game.variant.animals, *[Animal.RAT] * game.variant.master
        held = tuple((a, tuple(herd.get(a, 0) for herd in game.herds)) for a in animals)
        cash = tuple(map(sum, game.hands))
        return cls(game.variant, held, game.pedigrees, game.scores, cash, game.turn)


def chances(game: Game) -> Sequence[float]:
    """By seat, between two turns. They add up to 1, and a shared win is split."""
    if isinstance(game.phase, Over):
        return [(seat in game.phase.winners) / len(game.phase.winners) for seat in game.seats]
    # Whoever leads wins a little more often than the dealing says.
    odds = [share ** _fitted().sharpness[len(game.seats)] for share in dealt(Position.of(game))]
    return [each / sum(odds) for each in odds]


def contests(position: Position) -> Iterator[tuple[Animal, Mapping[Seat, Sequence[float]]]]:
    """For each quartet still open, the seats that can get it, each with the network's inputs."""
    variant, held, pedigrees, scores, cash, turn = position
    players, still_open = len(cash), {a: counts for a, counts in held if QUARTET not in counts}
    unsold = {animal: QUARTET - sum(counts) for animal, counts in held}
    late, few = 1 - sum(unsold.values()) / QUARTET / len(held), 1 / max(len(still_open), 1)
    top = max((1, *(POINTS[animal] for animal in still_open)))
    # What the donkeys have yet to pay evens the money out.
    cushion = 200 + sum(variant.edition.donkey_money[QUARTET - unsold[Animal.DONKEY] :]) / 4
    wealth = [log((each + cushion) / (sum(cash) / players + cushion)) for each in cash]
    # Money that has several herds to defend goes less far.
    busy = [sum(map(bool, cards)) for cards in zip(*still_open.values(), strict=True)]
    quartets = [cards.count(QUARTET) for cards in zip(*(n for _, n in held), strict=True)]
    richer = [sum(other > each for other in cash) / (players - 1) for each in cash]
    for animal, counts in still_open.items():
        contest, left = {}, unsold[animal]
        # Dearer animals have the first call on a seat's money.
        above = [n for other, n in still_open.items() if POINTS[other] > POINTS[animal]]
        dearer = [sum(n[seat] for n in above) / QUARTET for seat in range(players)]
        card = left / 2, not left, POINTS[animal] / top, POINTS[animal] / 1000, animal is Animal.RAT
        for seat, own in enumerate(counts):
            if own or left:
                rivals = [other for other, n in enumerate(counts) if n and other != seat]
                rival = max(rivals, key=cash.__getitem__, default=seat)
                theirs = cash[rival]
                ahead = cash[seat] - theirs
                contest[seat] = (
                    *(1, own == 1, own == 2, own == 3, *card, late, few, 2 / players, players == 2),
                    *(wealth[seat], ahead / (cash[seat] + theirs + 50)),
                    *(late * ahead / (abs(ahead) + 30), busy[seat] * few, log(1 + busy[seat])),
                    *(sqrt(scores[seat] / 1000), animal in pedigrees[seat]),
                    *(seat == turn, (seat - turn) % players / players),
                    *(dearer[seat], quartets[seat] / 2, richer[seat], len(rivals) / 2),
                    *(dearer[rival], quartets[rival] / 2, busy[rival] * few, counts[rival] / 2),
                )
        yield animal, contest


# Every guest of a host asks about the same game.
@lru_cache(maxsize=512)
def dealt(position: Position) -> Sequence[float]:
    """The chances, if each quartet found its owner by itself."""
    owners = {animal: [n / QUARTET for n in counts] for animal, counts in position.held}
    for animal, contest in contests(position):
        odds = {seat: exp(_strength(inputs)) for seat, inputs in contest.items()}
        total = sum(odds.values())
        owners[animal] = [odds.get(seat, 0) / total for seat in range(len(position.cash))]
    return tuple(wins(owners, position.pedigrees))


def _strength(inputs: Sequence[float]) -> float:
    units = _fitted().units
    return sum([out * tanh(sum(map(mul, weights, inputs))) for out, weights in units])


@cache
def _fitted() -> Fitted:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=Fitted)

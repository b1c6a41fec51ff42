"""Who wins how often, if each quartet goes to each seat with given odds.

The same 2,048 endings are dealt every time, so that like positions get like chances. To be quick in
plain Python they are played all at once: a huge integer has a lane of 16 bits for each.
"""

import struct
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from random import Random

from kuhhandel.rules import PEDIGREE_POINTS, POINTS, Animal, Pedigrees

ENDINGS = 2048
_LANES = struct.Struct(f"<{ENDINGS}H")
_ONES = int.from_bytes(_LANES.pack(*[1] * ENDINGS), "little")
_TOPS = _ONES << 15
# Scores are counted in tens, to stay below a lane's top bit.
_TEN = 10


def wins(owners: Mapping[Animal, Sequence[float]], pedigrees: Sequence[Pedigrees]) -> list[float]:
    """Each seat's share of the endings. `owners` has each seat's odds for each animal."""
    dealt = {animal: _deal(animal, odds) for animal, odds in owners.items()}
    scores = [
        _score({animal: each[seat] for animal, each in dealt.items() if each[seat]}, held)
        for seat, held in enumerate(pedigrees)
    ]
    best = 0
    for score in scores:
        best ^= (best ^ score) & _filled(_at_least(score, best))
    counts = [_at_least(score, best).bit_count() for score in scores]
    return [count / sum(counts) for count in counts]


def _deal(animal: Animal, odds: Sequence[float]) -> list[int]:
    """For each seat, a 1 in the lanes in which it gets this animal."""
    lots, seats = _lots(animal), [_ONES]
    for share, so_far in zip(odds, accumulate(odds), strict=True):
        seats.append(_at_least(lots, round(so_far * ENDINGS) * _ONES) if share else seats[-1])
    return [these ^ later for these, later in pairwise(seats)]


def _score(quartets: dict[Animal, int], pedigrees: Pedigrees) -> int:
    worth = {
        animal: POINTS[animal] + PEDIGREE_POINTS * (animal in pedigrees) for animal in quartets
    }
    if hungry := quartets.pop(Animal.RAT, 0):
        # The cheapest, which is nearly always the one that the rules give up.
        for animal in sorted(quartets, key=worth.__getitem__):
            eaten = quartets[animal] & hungry
            quartets[animal], hungry = quartets[animal] ^ eaten, hungry ^ eaten
    points = sum(lanes * (worth[animal] // _TEN) for animal, lanes in quartets.items())
    loose = sum(_ONES ^ quartets.get(animal, 0) for animal in pedigrees)
    multiplied = sum(points & _filled(lanes) for lanes in quartets.values())
    return multiplied + loose * (PEDIGREE_POINTS // _TEN)


def _at_least(these: int, those: int) -> int:
    return ((these | _TOPS) - those) >> 15 & _ONES


def _filled(ones: int) -> int:
    return (ones << 16) - ones


@cache
def _lots(animal: Animal) -> int:
    """Each number below ENDINGS once, in an order that is the same in every version of Python."""
    random = Random(str(animal))
    return int.from_bytes(
        _LANES.pack(*sorted(range(ENDINGS), key=lambda _: random.random())), "little"
    )

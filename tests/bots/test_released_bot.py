from pathlib import Path
from random import Random
from runpy import run_path

import pytest

from kuhhandel.arena import Bout
from kuhhandel.bots import Hard
from kuhhandel.rules import EditionName, Variant
from tests.support.playing import random_variant

RELEASED_EXAMPLE = Path(__file__).parents[1] / "promises/release/thrifty.py.txt"


class Wrapper(Hard):
    """Has its own `__init__`, and asks a bot of ours only what the first release could."""

    def __init__(self, seat, players, random):
        inner = Hard(seat, players, random)
        self.observe, self.decide = inner.observe, inner.decide


@pytest.mark.parametrize("seed", range(4))
def test_a_bot_written_for_the_first_release_plays_any_variant_unchanged(seed):
    thrifty = run_path(str(RELEASED_EXAMPLE))["Thrifty"]
    bots = [Wrapper, *[thrifty] * (2 + seed)]
    variant = random_variant(len(bots), Random(seed))
    bout = Bout(bots, ["bot"] * len(bots), "deck", "luck", variant)
    bout.play()
    assert bout.finished


@pytest.mark.parametrize(
    ("players", "moves"), [(2, {"Draw", "Keep", "Give"}), (3, {"Lay", "Take", "Claim", "Pay"})]
)
def test_it_plays_master_and_the_duel_without_knowing_them(players, moves):
    thrifty = run_path(str(RELEASED_EXAMPLE))["Thrifty"]
    master = Variant(edition_name=EditionName.MASTER)
    bout = Bout([thrifty] * players, ["bot"] * players, "deck", "luck", master)
    bout.play()
    assert bout.finished
    assert {type(move).__name__ for _, move in bout.moves} >= moves

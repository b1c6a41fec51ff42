"""The simulator repeats the rules and `hard` in C++, so it must be shown to agree with them."""

import shutil
import sys

import numpy as np
import pytest

from kuhhandel.bots.hard.network import WEIGHTS
from scripts.training import networks, parity
from scripts.training.learning import learn
from scripts.training.pool import Pool, one_against
from scripts.training.simulation import Style, play

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("c++"), reason="training needs Linux and C++"
)


@pytest.fixture(autouse=True)
def quick_build(monkeypatch):
    monkeypatch.setenv("CXXFLAGS", "-O0")


def test_the_simulator_plays_by_the_rules_and_its_learner_plays_like_hard():
    layers, setups = networks.load(WEIGHTS), Pool(np.random.default_rng(0), {}).draw(6)
    agreed = [same for i in range(6) for same in parity.agreement(layers, setups[i : i + 1], i)]
    # Whole-number arithmetic may tip the odd close call the other way.
    assert np.mean(agreed) > 0.99


def test_learning_changes_every_layer_and_in_the_same_way_each_time():
    def trained():
        actor = networks.Actor(networks.load(WEIGHTS))
        games = play(actor.layers, one_against(3, 2, Style.LEARNER, Style.NORMAL), 0, noting=True)
        learn(actor, networks.Critic(np.random.default_rng(0)), games, 1, 0.001)
        return actor.layers

    for before, once, again in zip(networks.load(WEIGHTS), trained(), trained(), strict=True):
        assert not np.array_equal(before, once)
        assert np.array_equal(once, again)

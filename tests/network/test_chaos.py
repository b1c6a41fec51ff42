"""A slice of `python -m tests.network.chaos`."""

import os
from collections import Counter

import pytest

from kuhhandel import protocol
from tests.network.chaos.game import missed, play_games
from tests.network.chaos.nursery import BEAT


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the hosts that get killed are forks")
async def test_no_move_is_lost_or_doubled_whatever_strikes_in_any_phase(tmp_path, monkeypatch):
    monkeypatch.setattr(protocol, "BEAT", BEAT)

    hits = Counter()
    # The first pair nearly always strikes everywhere; a phase can be rare by luck.
    for seeds in (0, 2), (1, 3), (4, 6), (5, 7):
        struck, failures = await play_games(seeds, tmp_path)
        assert failures == {}
        hits += struck
        if not missed(hits):
            break
    assert missed(hits) == []

"""A slice of `python -m tests.network.chaos`."""

import asyncio
import os
from collections import Counter
from random import Random

import pytest

from kuhhandel.protocol.codec import encode
from kuhhandel.protocol.requests import Peek
from kuhhandel.protocol.values import Secure
from tests.network.chaos.game import missed, play_games
from tests.network.chaos.nursery import hurry
from tests.network.chaos.storm import Storm


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the hosts that get killed are forks")
async def test_no_move_is_lost_or_doubled_whatever_strikes_in_any_phase(tmp_path, monkeypatch):
    hurry(monkeypatch.setattr)

    hits = Counter()
    # The first three nearly always strike everywhere; a phase can be rare by luck.
    for seeds in (0, 8, 4), (1, 9, 5), (6, 2, 10), (7, 3, 11):
        struck, failures = await play_games(seeds, tmp_path)
        assert failures == {}
        hits += struck
        if not missed(hits):
            break
    assert missed(hits) == []


@pytest.mark.long
@pytest.mark.skipif(not hasattr(os, "fork"), reason="the hosts that get killed are forks")
async def test_master_and_the_duel_come_through_too(tmp_path, monkeypatch):
    hurry(monkeypatch.setattr)
    hits, failures = await play_games((13, 16, 28), tmp_path)
    assert failures == {}
    assert all(hits[phase, "kill"] for phase in ("laying", "claiming", "sharing"))


async def test_the_relay_closes_though_a_handshake_is_unfinished(net):
    async with asyncio.timeout(10), Storm(0, Random(0)) as storm:
        storm.target = (await net.host()).settings.port
        reader, writer = await asyncio.open_connection("127.0.0.1", storm.port)
        writer.write(encode(Peek()) + encode(Secure()))
        await reader.readuntil(encode(Secure()))
    assert await reader.read() == b""
    writer.close()

"""The host keeps its machine from idle sleep during a game."""

from contextlib import contextmanager

import pytest
import wakepy

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import EndNow, Start
from tests.support.network.kit import eventually, soon


@pytest.fixture
def asked(monkeypatch):
    steps = []

    @contextmanager
    def running(**_):
        steps.append("awake")
        yield
        steps.append("may sleep")

    monkeypatch.setattr(wakepy.keep, "running", running)
    return steps


async def test_from_the_first_card_to_the_last(net, asked):
    host = await net.host(bots=2, pace=Pace.RELAXED)
    anna = await net.sit(host.settings.port)
    assert asked == []

    anna.send(Start())
    await eventually(lambda: asked)
    anna.send(EndNow())
    await eventually(lambda: len(asked) == 2)
    assert asked == ["awake", "may sleep"]


async def test_a_system_that_will_not_stay_awake_stops_no_game(net, monkeypatch):
    monkeypatch.setattr(wakepy.keep, "running", None)
    host = await net.host(bots=3, starts_at=3)
    await soon(host.until(lambda: host.table.finished))
    assert host.table.finished.over

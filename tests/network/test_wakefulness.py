"""The host keeps its machine from idle sleep while its table is open."""

import sys
from contextlib import contextmanager

import pytest
import wakepy

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import EndNow, Start
from tests.support.network.kit import eventually, soon

MODE = "presenting" if sys.platform == "win32" else "running"


@pytest.fixture
def asked(monkeypatch):
    steps = []

    @contextmanager
    def running(**_):
        steps.append("awake")
        yield
        steps.append("may sleep")

    monkeypatch.setattr(wakepy.keep, MODE, running)
    return steps


async def test_from_the_lobby_until_the_table_closes(net, asked):
    host = await net.host(bots=2, pace=Pace.RELAXED)
    await eventually(lambda: asked)
    anna = await net.sit(host.settings.port)
    anna.send(Start())
    anna.send(EndNow())
    await soon(anna.until(lambda: anna.record and not anna.table.playing))
    assert host._keep_awake._release

    await host.close()
    await eventually(lambda: len(asked) == 2)
    assert asked == ["awake", "may sleep"]


async def test_a_system_that_will_not_stay_awake_stops_no_game(net, monkeypatch):
    monkeypatch.setattr(wakepy.keep, MODE, None)
    host = await net.host(bots=3, starts_at=3)
    await soon(host.until(lambda: host.table.finished))
    assert host.table.finished.over

"""Fixtures for tests with real sockets."""

import asyncio
import sys
from random import Random

import pytest

from kuhhandel import protocol
from kuhhandel.protocol.pace import Pace
from kuhhandel_client.crashes import is_hang_up
from kuhhandel_client.net import routes, session
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_server import Host, Settings
from tests.support.network import lan as namespaces
from tests.support.network.kit import Raw, Relay, free_port, no_advert, soon
from tests.support.network.processes import KUHHANDEL, Process


@pytest.fixture(autouse=True)
def quiet_machine(monkeypatch):
    """Try again without delay."""
    for module in (routes, session):
        monkeypatch.setattr(module, "SECONDS_BETWEEN_TRIES", 0.02)


@pytest.fixture
def quick_beats(monkeypatch):
    monkeypatch.setattr(protocol, "BEAT", 0.05)


@pytest.fixture
def no_beats(monkeypatch):
    """For clients that send none, however slowly the test runs."""
    monkeypatch.setattr(protocol, "BEAT", 600)


class Loopback:
    """Hosts, players and processes on 127.0.0.1, all ended with the test."""

    def __init__(self):
        self._hosts, self._tasks, self._others, self._processes = [], [], [], []

    async def host(
        self, name="Kitchen", bots=0, pace=Pace.INSTANT, passcode="", random=None, **settings
    ):
        settings = Settings(name=name, pace=pace, **{"port": free_port()} | settings)
        settings.lock(passcode)
        host = Host(settings, random=random or Random(1))
        for _ in range(bots):
            host.table.seating.add_bot("normal")
        return await self.open(host)

    async def open(self, host):
        self._hosts.append(host)
        await host.open()
        return host

    def visit(self, port, name="Anna", token=None, **hello):
        route = routes.FixedRoute(Endpoint("127.0.0.1", port))
        visit = session.Session(route, token or new_token(), name, **hello)
        visit.heard = []
        visit.listeners.append(visit.heard.append)
        visit.task = asyncio.create_task(visit.run())
        self._tasks.append(visit.task)
        return visit

    async def sit(self, port, name="Anna", token=None, **hello):
        visit = self.visit(port, name, token, **hello)
        await soon(visit.until(lambda: visit.online))
        return visit

    async def raw(self, port, **options):
        return self.keep(await Raw.open(port, **options))

    async def relay(self, port):
        return self.keep(await Relay(port).open())

    async def start(self, *arguments, program=KUHHANDEL, **options):
        self._processes.append(process := await Process.start(*program, *arguments, **options))
        return process

    def keep(self, closable):
        self._others.append(closable)
        return closable

    async def close(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for other in self._others:
            other.close()
        for process in self._processes:
            await process.kill()
        await asyncio.gather(*(host.close() for host in self._hosts))


@pytest.fixture
async def net(monkeypatch):
    # Unannounced, so that no other test's client comes to look.
    monkeypatch.setattr(Host, "_advertise", no_advert)
    unhandled = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: unhandled.append(context))
    loopback = Loopback()
    yield loopback
    await loopback.close()
    on_windows = sys.platform == "win32"
    assert [c for c in unhandled if not (on_windows and is_hang_up(c.get("exception")))] == []


@pytest.fixture
async def lan(tmp_path):
    if reason := namespaces.why_not():
        pytest.skip(reason)
    network = namespaces.Lan(tmp_path)
    yield network
    await network.close()
    assert network.errors() == []

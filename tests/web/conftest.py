import asyncio
import shutil
import sys
from contextlib import AsyncExitStack
from random import Random

import aiohttp
import pytest

from kuhhandel.protocol.pace import Pace
from kuhhandel_client.cli.own_tables import LazyWeb
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_client.web import process, server, tab
from kuhhandel_server import Host, Settings
from tests.network.kit import PATIENCE, free_port, no_advert, soon
from tests.web.kit import Page, Tab, guest_processes

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]


class Evening:
    """Hosts and guests on loopback, all ended with the test."""

    def __init__(self, stack):
        self.stack = stack
        self.port = free_port()

    @property
    def link(self):
        return f"http://127.0.0.1:{self.port}"

    async def host(self, bots=0, passcode="", pace=Pace.UNTIMED, **settings):
        settings = Settings(name="Kitchen", port=free_port(), pace=pace, **settings)
        settings.web, settings.web_port = True, self.port
        settings.lock(passcode)
        host = Host(settings, web=LazyWeb(), random=Random(1))
        for _ in range(bots):
            host.table.seating.add_bot("normal")
        return await self.open(host)

    async def open(self, host):
        self.stack.push_async_callback(host.close)
        await host.open()
        return host

    async def player(self, host, name, token=None):
        """Somebody at the table with no screen at all."""
        route = FixedRoute(Endpoint("127.0.0.1", host.settings.port))
        session = Session(route, token or new_token(), name)
        self.stack.callback(asyncio.create_task(session.run()).cancel)
        await soon(session.until(lambda: session.online))
        return session

    async def client(self, address="127.0.0.1"):
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        return await self.stack.enter_async_context(aiohttp.ClientSession(connector=connector))

    async def socket(self, address="127.0.0.1"):
        client = await self.client(address)
        guest = Tab(await client.ws_connect(f"{self.link}/play", origin=self.link))
        self.stack.push_async_callback(guest.close)
        return guest

    async def tab(self, name="", address="127.0.0.1", **arrival):
        return await (await self.socket(address)).arrive(name, **arrival)

    async def chromium(self):
        if not (program := shutil.which("chromium")):
            pytest.skip("There is no chromium on PATH")
        from playwright.async_api import async_playwright

        playwright = await self.stack.enter_async_context(async_playwright())
        port = self.port
        rules = f"MAP 127.0.0.1:{port} 127.0.0.1:{port}, MAP * ~NOTFOUND"
        browser = await playwright.chromium.launch(
            executable_path=program, args=[*QUIET_CHROMIUM, f"--host-resolver-rules={rules}"]
        )
        self.stack.push_async_callback(browser.close)
        return browser

    async def visit(self, context):
        page = Page(await context.new_page())
        await page.page.goto(self.link)
        return page


@pytest.fixture
async def evening(monkeypatch):
    monkeypatch.setattr(Host, "_advertise", no_advert)
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    # On a busy machine a guest may be slow to say goodbye.
    for module in server, tab:
        monkeypatch.setattr(module, "SECONDS_FOR_LAST_WORDS", PATIENCE)
    async with AsyncExitStack() as stack:
        yield Evening(stack)
    assert guest_processes() == []


@pytest.fixture
def light_guests(monkeypatch):
    """For tests of the web server alone: a process that paints once and costs next to nothing."""
    script = (
        r"import os; os.write(1, b'__GANGLION__\nD\0\0\0\2hi')"
        "\nwhile b'quit' not in (os.read(0, 9999) or b'quit'): pass"
    )
    monkeypatch.setattr(process, "COMMAND", (sys.executable, "-S", "-c", script))


@pytest.fixture
def second_address():
    if sys.platform == "darwin":
        pytest.skip("A Mac has only one loopback address")
    return "127.0.0.2"

import asyncio
import json
import shutil
import sys
from contextlib import AsyncExitStack
from random import Random

import aiohttp
import pytest

from kuhhandel.protocol.pace import Pace
from kuhhandel_client.hosting.own_tables import LazyWeb
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.play.core import guard
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_server import Host, Settings
from tests.support.browser.kit import QUIET_CHROMIUM, Page, Tab
from tests.support.network.kit import free_port, no_advert, soon


class Evening:
    """Hosts and guests on loopback, all ended with the test."""

    def __init__(self, stack):
        self.stack = stack
        self.port = free_port()

    @property
    def link(self):
        return f"http://127.0.0.1:{self.port}"

    async def host(self, bots=0, passcode="", pace=Pace.UNTIMED, web=True, **settings):
        settings = Settings(name="Kitchen", port=free_port(), pace=pace, **settings)
        settings.web, settings.web_port = web, self.port
        settings.lock(passcode)
        host = Host(settings, web=LazyWeb(), random=Random(1))
        for _ in range(bots):
            host.add_bot("normal")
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
        browser = await playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)
        self.stack.push_async_callback(browser.close)
        return browser

    async def visit(self, context, link=None, **settings):
        """The settings are those that the browser has kept from an earlier evening."""
        if settings:
            kept = json.dumps(json.dumps(settings))
            await context.add_init_script(f'localStorage["kuhhandel.settings"] ??= {kept}')
        page = Page(await context.new_page())
        await page.page.goto(link or self.link)
        return page


@pytest.fixture
async def evening(monkeypatch):
    monkeypatch.setattr(Host, "_advertise", no_advert)
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    async with AsyncExitStack() as stack:
        yield Evening(stack)


@pytest.fixture
def second_address():
    if sys.platform == "darwin":
        pytest.skip("A Mac has only one loopback address")
    return "127.0.0.2"


@pytest.fixture(autouse=True)
def quick_readers(request, monkeypatch):
    """A test reads a question faster than a person can, unless it asks for `guarded`."""
    if "guarded" not in request.fixturenames:
        for name in "READING", "REACTION", "RUN", "HELD", "DOUBLE_CLICK":
            monkeypatch.setattr(guard, name, 0)


@pytest.fixture
def guarded():
    pass

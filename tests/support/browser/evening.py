"""Real hosts, and guests with and without a browser."""

import asyncio
import json
from random import Random

import aiohttp

from kuhhandel.protocol.pace import Pace
from kuhhandel_client.hosting.own_tables import LazyWeb
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_server import Host, Settings
from tests.support.browser.kit import Page, Tab
from tests.support.network.kit import free_port, soon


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

    async def visit(self, context, link=None, **settings):
        """The settings are those that the browser has kept from an earlier evening."""
        if settings:
            kept = json.dumps(json.dumps(settings))
            await context.add_init_script(f'localStorage["kuhhandel.settings"] ??= {kept}')
        page = Page(await context.new_page())
        await page.page.goto(link or self.link)
        return page

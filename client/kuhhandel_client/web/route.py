"""A guest's connection to the table, which falls silent whenever their page does.

The guest's session runs beside the table, where no connection ever stalls. Left alone it would
tell the table that all is well while the phone lies locked.
"""

import asyncio
import time

from kuhhandel import protocol
from kuhhandel.protocol.requests import Request
from kuhhandel.protocol.values import Beat
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import SECONDS_BETWEEN_TRIES
from kuhhandel_client.net.wire import Wire


class _PageWire(Wire):
    route: "PageRoute | None" = None

    def send(self, request: Request) -> None:
        if not (isinstance(request, Beat) and self.route and self.route.page_is_silent):
            super().send(request)


class PageRoute:
    def __init__(self, port: int) -> None:
        self._endpoint = Endpoint("127.0.0.1", port)
        self._heard = asyncio.Event()
        self.heard_at = time.monotonic()

    @property
    def page_is_silent(self) -> bool:
        return time.monotonic() - self.heard_at > protocol.BEAT

    def hear_page(self) -> None:
        self.heard_at = time.monotonic()
        self._heard.set()

    async def connect(self) -> Wire:
        wire = await _PageWire.open(self._endpoint)
        assert isinstance(wire, _PageWire)
        wire.route, wire.may_cross_a_network = self, False
        return wire

    async def reconnect(self, on_another: object = None) -> Wire:
        while True:
            if self.page_is_silent:
                self._heard.clear()
                await self._heard.wait()
            try:
                return await self.connect()
            except OSError:
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)

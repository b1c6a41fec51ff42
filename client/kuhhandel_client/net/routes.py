"""Ways to a table, each of which can be taken again when the connection is lost."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import Protocol

from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.discovery import Lookout
from kuhhandel_client.net.wire import Wire, dial

SECONDS_BETWEEN_TRIES = 0.5


class Route(Protocol):
    async def connect(self) -> Wire:
        """Try once. Raises OSError."""

    async def reconnect(self, table_id: str | None) -> Wire:
        """Try until this table answers, or with None any table at the same place."""


class FixedRoute:
    """To one place, and no other."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint

    async def connect(self) -> Wire:
        return await dial([self.endpoint])

    async def reconnect(self, table_id: str | None) -> Wire:
        while True:
            try:
                return await dial(self._places(table_id), table_id)
            except OSError:
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    def _places(self, table_id: str | None) -> set[Endpoint]:
        return {self.endpoint}


class LanRoute(FixedRoute):
    """To a table wherever it turns up: its host may come back with another address or port."""

    _last_id: str | None = None

    async def connect(self) -> Wire:
        return self._note(await super().connect())

    async def reconnect(self, table_id: str | None) -> Wire:
        async with Lookout() as self._lookout:
            return self._note(await super().reconnect(table_id))

    def _note(self, wire: Wire) -> Wire:
        self.endpoint, self._last_id = wire.endpoint or self.endpoint, wire.listing.id
        return wire

    def _places(self, table_id: str | None) -> set[Endpoint]:
        wanted = table_id or self._last_id
        found = (each.endpoint for each in self._lookout.tables if each.listing.id == wanted)
        return {self.endpoint, *found}


class InProcessRoute:
    """To a host in this program that listens nowhere."""

    def __init__(self, new_socket: Callable[[], Awaitable[socket.socket]]) -> None:
        self._new_socket = new_socket

    async def connect(self) -> Wire:
        return await Wire.open(await self._new_socket())

    async def reconnect(self, table_id: str | None) -> Wire:
        return await self.connect()

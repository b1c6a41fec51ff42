"""Ways to one table, each of which can be taken again when the connection is lost."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeAlias

from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.discovery import Lookout
from kuhhandel_client.net.wire import AnotherTable, Nearby, Wire, dial

SECONDS_BETWEEN_TRIES = 0.5


OnAnotherTable: TypeAlias = Callable[[Nearby], object]


class Route(Protocol):
    async def connect(self) -> Wire:
        """Try once. Raises OSError."""

    async def reconnect(self, on_another: OnAnotherTable = ...) -> Wire:
        """Try until the same table answers, and report any other that is found in its place."""


class FixedRoute:
    """To one place. Without a table's id, the first table that answers there is the one."""

    def __init__(self, endpoint: Endpoint, table_id: str | None = None) -> None:
        self.endpoint = endpoint
        self._table_id = table_id

    async def connect(self) -> Wire:
        return await self._dial({self.endpoint})

    async def reconnect(self, on_another: OnAnotherTable = lambda _: None) -> Wire:
        while True:
            try:
                return await self._dial(self._places())
            except AnotherTable as another:
                on_another(another.table)
            except OSError:
                pass
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _dial(self, places: set[Endpoint]) -> Wire:
        wire = await dial(places, self._table_id)
        self.endpoint, self._table_id = wire.endpoint or self.endpoint, wire.listing.id
        return wire

    def _places(self) -> set[Endpoint]:
        return {self.endpoint}


class LanRoute(FixedRoute):
    """To a table wherever it turns up: its host may come back with another address or port."""

    async def reconnect(self, on_another: OnAnotherTable = lambda _: None) -> Wire:
        async with Lookout() as self._lookout:
            return await super().reconnect(on_another)

    def _places(self) -> set[Endpoint]:
        found = (t.endpoint for t in self._lookout.tables if t.listing.id == self._table_id)
        return {self.endpoint, *found}


class InProcessRoute:
    """To a host in this program that listens nowhere."""

    def __init__(self, new_socket: Callable[[], Awaitable[socket.socket]]) -> None:
        self._new_socket = new_socket

    async def connect(self) -> Wire:
        return await Wire.open(await self._new_socket())

    async def reconnect(self, on_another: object = None) -> Wire:
        return await self.connect()

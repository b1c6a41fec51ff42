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

    async def reconnect(self, table_id: str | None) -> Wire:
        async with Lookout() as self._lookout:
            wire = await super().reconnect(table_id)
        self.endpoint = wire.endpoint or self.endpoint
        return wire

    def _places(self, table_id: str | None) -> set[Endpoint]:
        found = (each.endpoint for each in self._lookout.tables if each.listing.id == table_id)
        return {self.endpoint, *found}


class InProcessRoute:
    """To a host in this program that listens nowhere."""

    def __init__(self, new_socket: Callable[[], Awaitable[socket.socket]]) -> None:
        self._new_socket = new_socket

    async def connect(self) -> Wire:
        return await Wire.open(await self._new_socket())

    async def reconnect(self, table_id: str | None) -> Wire:
        return await self.connect()

"""Which browsers are let in, and how much each may ask of the host.

Limits count by IP address, because a browser can clear its storage and come back as someone new.
"""

import asyncio
import platform
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import cast
from urllib.parse import urlsplit

from aiohttp import web

from kuhhandel.system.interfaces import is_from_the_internet

GUESTS = 12
# Six seats, a television, and somebody who is moving to another browser.
GUESTS_PER_ADDRESS = 8
CONNECTIONS = 128
# A browser opens about seven while it loads the page.
CONNECTIONS_PER_ADDRESS = 64
MESSAGE_BYTES = 8192
BACKLOG_BYTES = 1024 * 1024
SECONDS_TO_ARRIVE = 10
# For this long after a page falls silent, a reload finds the same screen open.
SECONDS_KEPT = 15 * 60
# Each is an allowance at once, and how much is added to it each second.
STARTS = (20, 1 / 3)
INPUT_BYTES = (100_000, 20_000.0)
# Processor time: guests run in the table's own process.
SECONDS_OF_WORK = (0.5, 0.15)

# Home routers put one of these after a machine's name. Nobody else can register such a name.
_HOME_DOMAINS = (
    *(".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".fritz.box", ".speedport.ip"),
)


class OwnNames:
    """A website can point its own name at this machine, and would then pass for our page."""

    def __init__(self) -> None:
        self._by_address: dict[str, asyncio.Task[str]] = {}

    async def include(self, request: web.BaseRequest) -> bool:
        try:
            name = (urlsplit(f"//{request.headers.get('Host', '')}").hostname or "").rstrip(".")
        except ValueError:
            return False
        with suppress(ValueError):
            return ip_address(name) is not None
        if "." not in name or name.endswith(_HOME_DOMAINS) or name == platform.node().lower():
            return bool(name)
        address = request.get_extra_info("sockname", [""])[0]
        if address not in self._by_address:
            self._by_address[address] = asyncio.create_task(_routers_name_for(address))
        return name == await asyncio.shield(self._by_address[address])


async def _routers_name_for(address: str) -> str:
    try:
        name, _port = await asyncio.get_running_loop().getnameinfo((address, 0))
    except OSError:
        return ""
    return name.lower()


def is_our_page(request: web.BaseRequest) -> bool:
    return request.headers.get("Origin", "").lower() == f"http://{request.host}".lower()


class WorkLimit:
    """A guest who has used up their share of the processor is slowed down, not sent away."""

    def __init__(self) -> None:
        # The time at which the allowance is full again.
        self._full_at = 0.0

    @property
    def seconds_to_rest(self) -> float:
        burst, share = SECONDS_OF_WORK
        return max(0.0, self._full_at - time.monotonic() - burst / share)

    @contextmanager
    def charged(self) -> Iterator[None]:
        began = time.thread_time()
        yield
        used = time.thread_time() - began
        self._full_at = max(self._full_at, time.monotonic()) + used / SECONDS_OF_WORK[1]


class ConnectionGate(asyncio.Protocol):
    """Limits connections, which aiohttp would accept until the process ran out of sockets."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        inside = [_address(each.transport) for each in self._server.connections if each.transport]
        if (
            # The page is not encrypted, so it is for the room alone.
            is_from_the_internet(str(_address(transport)))
            or len(inside) >= CONNECTIONS
            or inside.count(_address(transport)) >= CONNECTIONS_PER_ADDRESS
        ):
            cast(asyncio.Transport, transport).abort()
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)


def _address(transport: asyncio.BaseTransport) -> object:
    return (transport.get_extra_info("peername") or [None])[0]

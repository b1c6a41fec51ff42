"""One connection to a host. It opens with a Peek, so an open wire always knows its table."""

import asyncio
import socket
import struct
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, cast

from kuhhandel import protocol
from kuhhandel.protocol.codec import BadStream, encode_padded, news_reader
from kuhhandel.protocol.news import Listing, News
from kuhhandel.protocol.requests import Peek, Request
from kuhhandel.protocol.tls import Tls
from kuhhandel.protocol.values import Beat, Secure
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.lookup import look_up, on_each_link

SECONDS_TO_ANSWER = 3
# Anything may be listening where an advert points: it gets little room until it proves a table.
LISTING_BYTES = 8192

_READ_BYTES = 16 * 1024
_NO_LINGER = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class Nearby(NamedTuple):
    listing: Listing
    endpoint: Endpoint


class AnotherTable(ConnectionRefusedError):
    """The table that was wanted did not answer, but this one did."""

    def __init__(self, table: Nearby) -> None:
        super().__init__("another table answers there")
        self.table = table


class Wire(asyncio.BufferedProtocol):
    listing: Listing

    def __init__(self, endpoint: Endpoint | None) -> None:
        self.endpoint = endpoint
        self.may_cross_a_network = endpoint is not None
        self.on_news: Callable[[News], None] = lambda _: None
        self.on_bytes: Callable[[], None] = lambda: None
        self.brought_nonsense = False
        self._reader = news_reader()
        self._tls: Tls | None = None
        # Without one, asyncio would ask the system for 256 KB of memory at every bid.
        self._buffer = memoryview(bytearray(_READ_BYTES))
        self._listed = False
        self._answered = asyncio.Event()
        self._ended = asyncio.Event()
        self._silent_beats = self._received = 0
        self._fault: Exception | None = None

    @classmethod
    async def open(cls, to: Endpoint | socket.socket) -> "Wire":
        """Raises OSError unless a table answers in time: ConnectionAborted if it is no table."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + SECONDS_TO_ANSWER
        async with asyncio.timeout_at(deadline):
            if isinstance(to, Endpoint):
                wire = await cls._connect(to)
            else:
                _, wire = await loop.create_connection(lambda: cls(None), sock=to)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await wire._answered.wait()
            if not wire._listed:
                raise ConnectionAbortedError("what answered is not a table")
        except BaseException:
            wire.abort()
            raise
        return wire

    @classmethod
    async def _connect(cls, to: Endpoint) -> "Wire":
        loop = asyncio.get_running_loop()
        failures = []
        for address in [to.host] if to.numeric else await look_up(to.host):
            try:
                return (await loop.create_connection(lambda: cls(to), address, to.port))[1]
            except OSError as error:
                failures.append(error)
        raise failures[0]

    async def secure(self) -> str:
        """Encrypt all that follows, and give the host's key. Raises OSError."""
        self._answered.clear()
        self.send(Secure())
        if not self._ended.is_set():
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                await self._answered.wait()
        if not (self._tls and self._tls.ready):
            raise ConnectionAbortedError("the table did not finish the handshake")
        return self._tls.host_key

    def send(self, request: Request) -> None:
        if not self._transport.is_closing():
            data = encode_padded(request)
            self._transport.write(self._tls.encrypt(data) if self._tls else data)

    def close(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        # Or the system would go on sending, and a late Hello would unseat our next connection.
        with suppress(OSError):
            own = self._transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGER)
        self._transport.abort()

    def reject(self) -> None:
        """Hang up because of what was received."""
        self.brought_nonsense = True
        self.abort()

    async def keep_alive(self) -> None:
        """Return when the connection has ended, or has gone silent. Raises what on_news did."""
        while not self._ended.is_set():
            try:
                async with asyncio.timeout(protocol.BEAT):
                    await self._ended.wait()
            except TimeoutError:
                self._silent_beats += 1
                self.send(Beat())
                if self._silent_beats > protocol.MISSED_BEATS:
                    self.abort()
        if self._fault:
            raise self._fault

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # As at the host's end: on Windows, asyncio may leave small messages waiting.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.send(Peek())

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._buffer[:nbytes]))

    def data_received(self, data: bytes) -> None:
        self._silent_beats = 0
        try:
            for news in self._reader.feed(self._decrypt(data)):
                if self._transport.is_closing():
                    return
                if isinstance(news, Secure) and not self._tls:
                    # A new reader, so that nothing that came in the clear passes for encrypted.
                    self._tls, self._reader = Tls(), news_reader()
                    self._decrypt(b"")
                    break
                if isinstance(news, Listing) and not self._listed:
                    self.listing, self._listed = news, True
                    self._answered.set()
                elif not isinstance(news, Beat | Secure | Listing):
                    self.on_news(news)
            self.on_bytes()
            self._received += len(data)
            if not self._listed and self._received > LISTING_BYTES:
                raise BadStream
        except BadStream:
            self.reject()
        except Exception as error:
            # Left to asyncio, a fault of ours would pass for bad Wi-Fi and be retried for ever.
            self._fault = error
            self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._answered.set()
        self._ended.set()

    def _decrypt(self, data: bytes) -> bytes:
        if self._tls is None:
            return data
        plain = self._tls.decrypt(data)
        self._transport.write(self._tls.outgoing())
        if self._tls.ready:
            self._answered.set()
        return plain


async def dial(endpoints: Iterable[Endpoint], table_id: str | None = None) -> Wire:
    """Try all at once, and keep the first where the table answers. Raises OSError."""
    ways = [way for each in endpoints for way in on_each_link(each)]
    attempts = [asyncio.create_task(Wire.open(way)) for way in ways]
    failure: OSError = ConnectionRefusedError("there is no way to the table")
    kept = another = None

    def discard(attempt: asyncio.Task[Wire]) -> None:
        if not (attempt.cancelled() or attempt.exception() or attempt.result() is kept):
            attempt.result().abort()

    try:
        for attempt in asyncio.as_completed(attempts):
            try:
                wire = await attempt
            except OSError as error:
                failure = error
                continue
            if table_id in (None, wire.listing.id):
                kept = wire
                return wire
            assert wire.endpoint
            another = AnotherTable(Nearby(wire.listing, wire.endpoint))
        raise another or failure
    finally:
        for each in attempts:
            each.cancel()
            each.add_done_callback(discard)

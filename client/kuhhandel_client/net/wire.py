"""One connection to a host. It opens with a Peek, so an open wire always knows its table."""

import asyncio
import socket
from collections.abc import Callable, Iterable
from typing import cast

from kuhhandel import protocol
from kuhhandel.protocol.codec import BadStream, encode, news_reader
from kuhhandel.protocol.news import Listing, News
from kuhhandel.protocol.requests import Peek, Request
from kuhhandel.protocol.values import Beat
from kuhhandel_client.net.addresses import Endpoint

SECONDS_TO_ANSWER = 3


class Wire(asyncio.Protocol):
    listing: Listing

    def __init__(self, endpoint: Endpoint | None) -> None:
        self.endpoint = endpoint
        self.on_news: Callable[[News], None] = lambda _: None
        self._reader = news_reader()
        self._listed = False
        self._answered = asyncio.Event()
        self._ended = asyncio.Event()
        self._silent_beats = 0

    @classmethod
    async def open(cls, to: Endpoint | socket.socket) -> "Wire":
        """Raises OSError unless a table answers in time."""
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(SECONDS_TO_ANSWER):
            if isinstance(to, Endpoint):
                try:
                    _, wire = await loop.create_connection(lambda: cls(to), to.host, to.port)
                except UnicodeError:
                    raise socket.gaierror(to.host) from None
            else:
                _, wire = await loop.create_connection(lambda: cls(None), sock=to)
            try:
                await wire._answered.wait()
            finally:
                if not wire._listed or ((task := asyncio.current_task()) and task.cancelling()):
                    wire.abort()
        if not wire._listed:
            raise ConnectionAbortedError("what answered is not a table")
        return wire

    def send(self, request: Request) -> None:
        if not self._transport.is_closing():
            self._transport.write(encode(request))

    def close(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    async def keep_alive(self) -> None:
        """Return when the connection has ended, or has gone silent."""
        while not self._ended.is_set():
            try:
                await asyncio.wait_for(self._ended.wait(), protocol.BEAT)
            except TimeoutError:
                self._silent_beats += 1
                self.send(Beat())
                if self._silent_beats > protocol.MISSED_BEATS:
                    self.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.send(Peek())

    def data_received(self, data: bytes) -> None:
        self._silent_beats = 0
        try:
            for news in self._reader.feed(data):
                if self._transport.is_closing():
                    return
                if isinstance(news, Listing):
                    self.listing, self._listed = news, True
                    self._answered.set()
                elif not isinstance(news, Beat):
                    self.on_news(news)
        except BadStream:
            self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._answered.set()
        self._ended.set()


async def dial(endpoints: Iterable[Endpoint], table_id: str | None = None) -> Wire:
    """Try all at once, and keep the first where the table answers. Raises OSError."""
    attempts = [asyncio.create_task(Wire.open(each)) for each in endpoints]
    failure: OSError = ConnectionRefusedError("another table answers there")
    kept = None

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
        raise failure
    finally:
        for each in attempts:
            each.cancel()
            each.add_done_callback(discard)

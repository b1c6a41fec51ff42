"""One TCP connection: bytes to requests, news to bytes, and the limits on both."""

import asyncio
import socket
import ssl
from collections import Counter
from contextlib import suppress
from ipaddress import ip_address
from typing import cast

from kuhhandel import protocol
from kuhhandel.protocol.codec import BadStream, encode_padded, request_reader
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Goodbye, News, Update
from kuhhandel.protocol.requests import Hello, Peek, Play, Request
from kuhhandel.protocol.tls import Tls
from kuhhandel.protocol.values import Beat, Secure
from kuhhandel.rules import Bid
from kuhhandel.system.rate_limit import RateLimit
from kuhhandel_server import limits
from kuhhandel_server.limits import RateLimits
from kuhhandel_server.net.admission import Admission
from kuhhandel_server.table.request_handler import RequestHandler
from kuhhandel_server.table.table import Table

SECONDS_TO_FLUSH = 2

_PIECE_BYTES = 64 * 1024
_HTTP = (b"GET ", b"POST ", b"HEAD ", b"PUT ", b"OPTIONS ")
_NOT_A_WEBSITE = (
    b"HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"This port is for the Kuhhandel program: kuhhandel join ADDRESS\n"
    b"To play in a browser, ask the host for the link.\n"
)


def _is_this_machine(peer: str, own: str) -> bool:
    return peer == own or ip_address(peer).is_loopback


class ConnectionPool:
    """All the connections of one table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.admission = Admission(table)
        self.handler = RequestHandler(table)
        # None at a solo table, which listens nowhere.
        self.host_key: ssl.SSLContext | None = None
        # Used as an ordered set: oldest first.
        self.connections: dict[Connection, None] = {}
        self.empty = asyncio.Event()
        self.empty.set()
        # Shared, as each read is copied out at once. Without one, asyncio would ask the system
        # for 256 KB of memory at every bid.
        self.read_buffer = memoryview(bytearray(_PIECE_BYTES))
        self._arrivals = RateLimits(limits.NEW_CONNECTIONS, table.time.now)

    def add(self, connection: "Connection") -> None:
        self.connections[connection] = None
        self.empty.clear()
        if self.table.closed:
            connection.hang_up(None)
        elif not self._arrivals[connection.origin].spend():
            connection.hang_up(GoodbyeReason.TOO_FAST)
        waiting = [each for each in self.connections if not (each.greeted or each.closing)]
        if len(waiting) > limits.UNGREETED_CONNECTIONS:
            # Drop one from the origin that has the most, so that a flood locks no player out.
            [(busiest, _)] = Counter(each.origin for each in waiting).most_common(1)
            next(each for each in waiting if each.origin == busiest).hang_up(GoodbyeReason.CROWDED)
        closing = [each for each in self.connections if each.closing and not each.aborted]
        for each in closing[: -limits.CLOSING_CONNECTIONS]:
            each.abort()

    def limit_backlogs(self) -> None:
        while sum(each.backlog for each in self.connections) > limits.ALL_BACKLOGS_BYTES:
            behind = [each for each in self.connections if each.backlog]
            max(behind, key=lambda each: (each.closing, each.backlog)).abort()

    def remove(self, connection: "Connection") -> None:
        self.connections.pop(connection, None)
        if not self.connections:
            self.empty.set()

    def beat(self) -> None:
        for connection in list(self.connections):
            connection.beat()


class Connection(asyncio.BufferedProtocol):
    def __init__(self, pool: ConnectionPool, origin: str | None = None) -> None:
        """`origin` is for a browser guest, whose connection comes from this machine."""
        self.origin = origin or "local"
        self.local = origin is None
        self.heard_at = pool.table.time.now()
        self.greeted = self.closing = self.aborted = False
        self._pool = pool
        self._reader = request_reader()
        self._tls: Tls | None = None
        self._crosses_a_network = False
        self._rate = RateLimit(limits.MESSAGES, pool.table.time.now)
        self._heard = self._bidding = False
        self._beats = self._silent_beats = 0
        self._largest = 0
        self._abort_timer: asyncio.TimerHandle | None = None

    @property
    def backlog(self) -> int:
        return 0 if self.aborted else self._transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer, own = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        if self.local and isinstance(peer, tuple):
            self.origin = peer[0]
            self.local = _is_this_machine(peer[0], own[0])
            self._crosses_a_network = not self.local
        # Or a bid would wait for the last message's receipt. On Windows, asyncio leaves that on.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._pool.add(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._pool.read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._pool.read_buffer[:nbytes]))

    def data_received(self, data: bytes) -> None:
        if not (self._heard or self.closing) and data.startswith(_HTTP):
            self._transport.write(_NOT_A_WEBSITE)
            self.hang_up(None)
        if self.closing:
            return
        self._heard = True
        try:
            if tls := self._tls:
                data = tls.decrypt(data)
                self._transport.write(tls.outgoing())
            for request in self._reader.feed(data):
                if not self._rate.spend():
                    raise BadStream(GoodbyeReason.TOO_FAST)
                self._silent_beats, self.heard_at = 0, self._pool.table.time.now()
                self._bidding = isinstance(request, Play) and isinstance(request.move, Bid)
                self._receive(request)
                self._bidding = False
                # What came along with the request for TLS was not encrypted, and is dropped.
                if self.closing or self.aborted or self._tls is not tls:
                    return
        except BadStream as bad:
            self.hang_up(bad.reason)
            self._pool.admission.drop(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closing = self.aborted = True
        if self._abort_timer:
            self._abort_timer.cancel()
        self._pool.remove(self)
        self._pool.admission.drop(self)

    def send(self, message: News) -> None:
        if self.closing or self._transport.is_closing():
            return
        data = encode_padded(message)
        # One story or record may be long. Only a backlog beyond that means it is not reading.
        self._largest = max(self._largest, len(data))
        if self.backlog > limits.BACKLOG_BYTES + self._largest:
            self.abort()
            return
        if isinstance(message, Update) and message.events and not self._bidding:
            # Each move earns one more request, so that a fast game is not taken for a flood.
            # The client's own bids earn none, or it could raise itself without limit.
            self._rate.refund()
        for start in range(0, len(data), _PIECE_BYTES):
            if not self._transport.is_closing():
                self._write(data[start : start + _PIECE_BYTES])
        # A failed write's traceback holds these locals, which adds up when many fail at once.
        del data, message
        if self.backlog:
            self._pool.limit_backlogs()

    def hang_up(self, reason: GoodbyeReason | None) -> None:
        if self.closing:
            return
        if reason:
            self.send(Goodbye(reason))
        self.closing = True
        # Closing with unread input would reset the connection and lose the Goodbye.
        with suppress(OSError):
            self._transport.write_eof()
        self._abort_timer = asyncio.get_running_loop().call_later(SECONDS_TO_FLUSH, self.abort)

    def abort(self) -> None:
        if not self.aborted:
            self.aborted = True
            self._transport.abort()

    def beat(self) -> None:
        # Count beats, not seconds: if the host itself freezes, no client should time out.
        self._beats += 1
        self._silent_beats += 1
        if self.closing:
            return
        if not self.greeted:
            if self._beats * protocol.BEAT > limits.SECONDS_TO_SAY_HELLO:
                self.hang_up(GoodbyeReason.NO_HELLO)
        elif self._silent_beats > protocol.MISSED_BEATS:
            self.abort()
        else:
            self.send(Beat())

    def _write(self, data: bytes) -> None:
        self._transport.write(self._tls.encrypt(data) if self._tls else data)

    def _receive(self, request: Request) -> None:
        match request:
            case Beat():
                pass
            case Peek():
                self.send(self._pool.table.listing())
            case Secure() if self._pool.host_key and not (self._tls or self.greeted):
                self.send(Secure())
                self._tls, self._reader = Tls(self._pool.host_key), request_reader()
            case Hello() if self._crosses_a_network and not self._tls:
                self.hang_up(GoodbyeReason.OLDER_CLIENT)
            case Hello() if not self.greeted:
                self.greeted = self._pool.admission.admit(self, request)
            case _ if self.greeted:
                self._pool.handler.serve(self, request)
            case _:
                self.hang_up(GoodbyeReason.NO_HELLO)

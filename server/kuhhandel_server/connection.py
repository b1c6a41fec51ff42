"""One TCP connection: bytes to requests, news to bytes, and the limits on both."""

import asyncio
from collections import Counter
from contextlib import suppress
from ipaddress import ip_address
from typing import cast

from kuhhandel import protocol
from kuhhandel.protocol.codec import BadStream, encode, request_reader
from kuhhandel.protocol.codes import Parting
from kuhhandel.protocol.news import Goodbye, News, Update
from kuhhandel.protocol.requests import Hello, Peek, Play, Request
from kuhhandel.protocol.values import Beat
from kuhhandel.rules import Bid
from kuhhandel.system.rate_limit import RateLimit
from kuhhandel_server import limits
from kuhhandel_server.door import Door
from kuhhandel_server.limits import RateLimits
from kuhhandel_server.steward import Steward
from kuhhandel_server.table import Table

SECONDS_TO_FLUSH = 2

_PIECE_BYTES = 64 * 1024
_HTTP = (b"GET ", b"POST ", b"HEAD ", b"PUT ", b"OPTIONS ")
_NOT_A_WEBSITE = (
    b"HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"This port is for the Kuhhandel program: kuhhandel join ADDRESS\n"
    b"To play in a browser, ask the host for the link.\n"
)


class Switchboard:
    """All the connections of one table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.door = Door(table)
        self.steward = Steward(table)
        # A dict for its order: oldest first.
        self.connections: dict[Connection, None] = {}
        self.quiet = asyncio.Event()
        self.quiet.set()
        self._arrivals = RateLimits(limits.NEW_CONNECTIONS, table.time.now)

    def add(self, connection: "Connection") -> None:
        self.connections[connection] = None
        self.quiet.clear()
        if self.table.closed:
            connection.part(None)
        elif not self._arrivals[connection.origin].spend():
            connection.part(Parting.TOO_FAST)
        waiting = [each for each in self.connections if not (each.greeted or each.parted)]
        if len(waiting) > limits.UNGREETED_CONNECTIONS:
            # The greediest origin makes room, so that a crowd cannot lock a player out.
            [(greediest, _)] = Counter(each.origin for each in waiting).most_common(1)
            next(each for each in waiting if each.origin == greediest).part(Parting.CROWDED)
        parting = [each for each in self.connections if each.parted and not each.cut]
        for each in parting[: -limits.PARTING_CONNECTIONS]:
            each.abort()

    def limit_backlogs(self) -> None:
        while sum(each.backlog for each in self.connections) > limits.ALL_BACKLOGS_BYTES:
            behind = [each for each in self.connections if each.backlog]
            max(behind, key=lambda each: (each.parted, each.backlog)).abort()

    def remove(self, connection: "Connection") -> None:
        self.connections.pop(connection, None)
        if not self.connections:
            self.quiet.set()

    def beat(self) -> None:
        for connection in list(self.connections):
            connection.beat()


class Connection(asyncio.Protocol):
    def __init__(self, board: Switchboard, origin: str | None = None) -> None:
        """`origin` names a visitor who reaches us through this machine, and is not local."""
        self.origin = origin or "local"
        self.local = origin is None
        self.greeted = self.parted = self.cut = False
        self._board = board
        self._reader = request_reader()
        self._rate = RateLimit(limits.MESSAGES, board.table.time.now)
        self._heard = self._bidding = False
        self._beats = self._silent_beats = 0
        self._largest = 0
        self._last_moment: asyncio.TimerHandle | None = None

    @property
    def backlog(self) -> int:
        return 0 if self.cut else self._transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer, own = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        if self.local and isinstance(peer, tuple):
            self.origin = peer[0]
            self.local = peer[0] == own[0] or ip_address(peer[0]).is_loopback
        self._board.add(self)

    def data_received(self, data: bytes) -> None:
        if not (self._heard or self.parted) and data.startswith(_HTTP):
            self._transport.write(_NOT_A_WEBSITE)
            self.part(None)
        if self.parted:
            return
        self._heard = True
        try:
            for request in self._reader.feed(data):
                if not self._rate.spend():
                    raise BadStream(Parting.TOO_FAST)
                self._silent_beats = 0
                self._bidding = isinstance(request, Play) and isinstance(request.move, Bid)
                self._receive(request)
                self._bidding = False
                if self.parted or self.cut:
                    return
        except BadStream as bad:
            self.part(bad.reason)
            self._board.door.drop(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.parted = self.cut = True
        if self._last_moment:
            self._last_moment.cancel()
        self._board.remove(self)
        self._board.door.drop(self)

    def send(self, message: News) -> None:
        if self.parted or self._transport.is_closing():
            return
        data = encode(message)
        # A story or a record may be long; it is the pile behind it that marks a deaf client.
        self._largest = max(self._largest, len(data))
        if self.backlog > limits.BACKLOG_BYTES + self._largest:
            self.abort()
            return
        if isinstance(message, Update) and message.events and not self._bidding:
            # However fast the game runs, answering each move is no flood. Outbidding oneself is.
            self._rate.refund()
        for start in range(0, len(data), _PIECE_BYTES):
            if not self._transport.is_closing():
                self._transport.write(data[start : start + _PIECE_BYTES])
        # The error of a failed write keeps our locals alive, and a crowd can fail all at once.
        del data, message
        if self.backlog:
            self._board.limit_backlogs()

    def part(self, reason: Parting | None) -> None:
        if self.parted:
            return
        if reason:
            self.send(Goodbye(reason))
        self.parted = True
        # Closing with anything unread resets the connection, and our last words are lost with it.
        with suppress(OSError):
            self._transport.write_eof()
        self._last_moment = asyncio.get_running_loop().call_later(SECONDS_TO_FLUSH, self.abort)

    def abort(self) -> None:
        if not self.cut:
            self.cut = True
            self._transport.abort()

    def beat(self) -> None:
        # Beats are counted rather than seconds, so that our own stall drops nobody.
        self._beats += 1
        self._silent_beats += 1
        if self.parted:
            return
        if not self.greeted:
            if self._beats * protocol.BEAT > limits.SECONDS_TO_SAY_HELLO:
                self.part(Parting.NO_HELLO)
        elif self._silent_beats > protocol.MISSED_BEATS:
            self.abort()
        else:
            self.send(Beat())

    def _receive(self, request: Request) -> None:
        match request:
            case Beat():
                pass
            case Peek():
                self.send(self._board.table.listing())
            case Hello() if not self.greeted:
                self.greeted = self._board.door.admit(self, request)
            case _ if self.greeted:
                self._board.steward.serve(self, request)
            case _:
                self.part(Parting.NO_HELLO)

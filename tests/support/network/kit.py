"""Small things for talking to a host over real sockets."""

import asyncio
import secrets
import socket
import ssl
from collections import deque
from contextlib import suppress

from kuhhandel import protocol
from kuhhandel.protocol.codec import encode, news_reader
from kuhhandel.protocol.news import Goodbye, TableState
from kuhhandel.protocol.requests import Hello
from kuhhandel.protocol.values import Secure
from kuhhandel_client.storage.tickets import new_token

# Only a stuck test ever waits this long.
PATIENCE = 40


def free_port():
    """Below those that the system hands out, so that it is still free when a host comes back."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := 20_000 + secrets.randbelow(12_000)))
            return port


async def soon(awaitable):
    async with asyncio.timeout(PATIENCE):
        return await awaitable


async def eventually(condition):
    """For the few things that announce no change."""
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


def deafen(server, monkeypatch):
    """What asyncio on Windows does to a port whose caller hangs up before being accepted."""
    loop = asyncio.get_running_loop()
    stop = loop._stop_serving
    for each in server._sockets:
        stop(each)
    # Unlike Windows' loop, the others cannot stop serving a closed socket.
    monkeypatch.setattr(loop, "_stop_serving", lambda each: each.fileno() < 0 or stop(each))


def trusting_any_key():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def no_advert(_host):
    await asyncio.Event().wait()


class Raw:
    """A client with no manners of its own: it sends just what it is told to."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self._decoder, self._unread = news_reader(), deque()

    @classmethod
    async def open(cls, port, origin="127.0.0.1", deaf=False, secure=False):
        own = socket.socket()
        if deaf:
            own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        own.setblocking(False)
        own.bind((origin, 0))
        await asyncio.get_running_loop().sock_connect(own, ("127.0.0.1", port))
        raw = cls(*await asyncio.open_connection(sock=own))
        if secure:
            await raw.secure()
        if deaf:
            raw.writer.transport.pause_reading()
        return raw

    async def secure(self):
        """With asyncio's TLS and not ours, as another program would."""
        self.send(Secure())
        await self.next(Secure)
        await self.writer.start_tls(trusting_any_key())

    def send(self, *messages):
        self.writer.write(b"".join(m if isinstance(m, bytes) else encode(m) for m in messages))

    def hello(self, name="Raw", token=None, **fields):
        self.send(Hello(protocol.VERSION, token or new_token(), name, **fields))

    async def join(self, name="Raw", **fields):
        self.hello(name, **fields)
        return await self.next(TableState)

    async def next(self, kind, where=lambda _news: True):
        while True:
            while self._unread:
                if isinstance(news := self._unread.popleft(), kind) and where(news):
                    return news
            data = await soon(self.reader.read(65536))
            if not data:
                raise EOFError(f"the host hung up before any {kind}")
            self._unread.extend(self._decoder.feed(data))

    async def parting(self):
        """The reason for which the host hangs up."""
        goodbye = await self.next(Goodbye)
        assert await soon(self.reader.read()) == b""
        return goodbye.reason

    def close(self):
        self.writer.transport.abort()


class Relay:
    """A stretch of bad Wi-Fi in front of a port."""

    def __init__(self, target):
        self.target = target
        # Directions in which the open connections lose everything: "up" and "down".
        self.swallowing = set()
        self.swallowed = asyncio.Event()
        self.connections = 0
        self.carried = bytearray()
        self._writers = []

    async def open(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()
        self.swallowing = set()
        self.swallowed.clear()

    def close(self):
        self._server.close()
        self.cut()

    async def _serve(self, reader, writer):
        self.connections += 1
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        except OSError:
            writer.close()
            return
        self._writers += [writer, far_writer]
        await asyncio.gather(
            self._carry(reader, far_writer, "up"), self._carry(far_reader, writer, "down")
        )

    async def _carry(self, reader, writer, direction):
        with suppress(OSError):
            while data := await reader.read(65536):
                self.carried += data
                if direction in self.swallowing:
                    self.swallowed.set()
                elif not writer.is_closing():
                    writer.write(data)
        if direction not in self.swallowing:
            writer.close()

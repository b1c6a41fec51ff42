"""The host's peak memory through every kind of bad input, beside a host that is left alone.

    python -m benchmarks abuse

Both are real `kuhhandel host` processes on loopback with a game under way, and with a Mac's
limit of 256 open files. Linux only: it reads the kernel's own high-water mark.
"""

import asyncio
import os
import re
import resource
import socket
import struct
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

from kuhhandel import protocol
from kuhhandel.bots import Normal
from kuhhandel.protocol.codec import encode
from kuhhandel.protocol.requests import Hello, Peek, Play, Say
from kuhhandel.protocol.tls import Tls
from kuhhandel.protocol.values import Beat, Secure
from kuhhandel.rules import Bid, MayBid
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Connectivity, Session
from kuhhandel_client.storage.tickets import new_token

LIMIT_MB = 80
LOOPBACK = "127.0.0.1"


class Player(BotPlayer):
    """Holds the game at an auction for as long as it is told to."""

    holding = False

    def _speak(self):
        if not (self.holding and isinstance(self._session.view.prompt, MayBid)):
            super()._speak()


class Table:
    async def open(self, home, port):
        self.home, self.visits = home, []
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "kuhhandel_client", "host", "--lang", "en"),
            *("--port", str(port), "--bots", "1", "--seats", "3", "--pace", "instant"),
            env=os.environ | {"KUHHANDEL_HOME": str(home), "KUHHANDEL_INTERFACE": LOOPBACK},
            stdout=asyncio.subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)),
        )
        while not (found := re.search(rb"on port (\d+)", await self.process.stdout.readline())):
            assert not self.process.stdout.at_eof(), "the host did not start"
        self.port = int(found[1])
        self.visits.append(asyncio.create_task(self.process.stdout.read()))
        self.drops = 0
        self.anna, _ = self.sit("Anna", new_token())
        self.anna.listeners.append(self._count_drops)
        self.rogue, player = self.sit("Rogue", new_token())
        player.holding = True
        await self.rogue.until(
            lambda: self.rogue.view and isinstance(self.rogue.view.prompt, MayBid)
        )
        return self

    def sit(self, name, token):
        session = Session(FixedRoute(Endpoint(LOOPBACK, self.port)), token, name)
        self.visits.append(asyncio.create_task(session.run()))
        return session, Player(session, Normal, Random(name))

    async def caught_up(self):
        """Once a new connection is answered, the host has accepted all those before it."""
        wire = await FixedRoute(Endpoint(LOOPBACK, self.port)).reconnect()
        wire.close()

    async def finish_game(self):
        self.sit("Rogue", self.rogue.hello.token)
        async with asyncio.timeout(120):
            await self.anna.until(lambda: self.anna.record)

    def peak(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6

    async def close(self):
        for visit in self.visits:
            visit.cancel()
        self.process.terminate()
        await asyncio.wait(self.visits)
        await self.process.communicate()

    def _count_drops(self, heard):
        self.drops += heard is Connectivity.LOST


async def begin_tls(own, instead):
    loop, tls = asyncio.get_running_loop(), Tls()
    await loop.sock_sendall(own, encode(Secure()))
    if await loop.sock_recv(own, 1024) != encode(Secure()):
        raise ConnectionAbortedError
    if instead is not None:
        await loop.sock_sendall(own, instead)
        return tls
    tls.decrypt(b"")
    while not tls.ready:
        await loop.sock_sendall(own, tls.outgoing())
        if not (data := await loop.sock_recv(own, 4096)):
            raise ConnectionAbortedError
        tls.decrypt(data)
    return tls


async def pester(port, number, data=b"", seconds=1.0, beats=False, handshake=None):
    """Send, from one of many addresses, and never read. A `handshake` replaces the real one."""
    loop = asyncio.get_running_loop()
    with socket.socket() as own, suppress(OSError):
        own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        own.setblocking(False)
        own.bind((f"127.0.1.{1 + number % 200}", 0))
        async with asyncio.timeout(seconds + 5):
            await loop.sock_connect(own, (LOOPBACK, port))
            tls = await begin_tls(own, handshake)
            await loop.sock_sendall(own, tls.encrypt(data))
            for _ in range(round(seconds * 2)):
                await asyncio.sleep(0.5)
                await loop.sock_sendall(own, tls.encrypt(encode(Beat()) * beats))


def hello(token=None):
    return encode(Hello(protocol.VERSION, token or new_token(), "🐄" * 20, watch=True))


def abuses(table):
    """Each is some rounds of connections, those of a round all at once."""
    view, returning = table.rogue.view, hello()
    bids = b"".join(encode(Play(view.prompt_id, Bid(10 * n))) for n in range(1, 20_000))
    chat = encode(Say("🐄" * 200)) * 8
    (greeter := Tls()).decrypt(b"")
    greeting = greeter.outgoing()
    # Full records, in a greeting that claims to be as long as one may be.
    endless = b"\x16\x03\x01\x40\x00\x01\x01\xff\xff" + bytes(16380)
    endless += (b"\x16\x03\x01\x40\x00" + bytes(16384)) * 6
    return {
        "handshakes never begun, 300": [[(b"", 6, False, b"")] * 300],
        "handshakes stalled halfway, 300": [[(b"", 6, False, greeting)] * 300],
        "handshakes of 112 KB, 300": [[(b"", 6, False, endless)] * 300],
        "garbled handshakes, 100 × 1 MB": [[(b"", 1, False, Random(1).randbytes(10**6))] * 100],
        "garbage, 100 × 1 MB": [[(Random(1).randbytes(10**6),)] * 100],
        "endless messages, 50 × 3 MB": [[(b"\xdd\xff\xff\xff\xff" + bytes(3 * 10**6),)] * 50],
        "nested headers, 100 × 3 KB": [[(b"\xdc\xff\xff" * 1000, 1)] * 100],
        "half a message, 200": [[(hello()[:-5], 6)] * 200],
        "idle connections, 900": [[(b"", 6)] * 900],
        "peeks, 100 × 50,000": [[(encode(Peek()) * 50_000,)] * 100],
        "bids, 20 × 20,000": [[(hello(table.rogue.hello.token) + bids, 0.5)]] * 20,
        "chat, 2,400 lines": [[(hello() + chat, 0.5) for _ in range(15)] for _ in range(20)],
        "never reading, 20": [[(hello(), 6, True) for _ in range(20)]],
        "returning and never reading, 300": [[(returning, 3, True)] * 300],
        "returning and hanging up, 900": [[(returning, 0)] * 300] * 3,
    }


async def measure(folder):
    idle, abused = await Table().open(folder / "idle", 25844), Table()
    try:
        await abused.open(folder / "abused", 25944)
        print(f"{'Peak MB after':36}{'abused':>8}{'idle':>8}{'seconds':>9}")
        for name, rounds in abuses(abused).items():
            began = time.monotonic()
            for at_once in rounds:
                await asyncio.gather(*(pester(abused.port, n, *c) for n, c in enumerate(at_once)))
            await abused.caught_up()
            print(f"{name:36}{abused.peak():8.1f}{idle.peak():8.1f}{time.monotonic() - began:9.1f}")
        await asyncio.gather(abused.finish_game(), idle.finish_game())
        print(f"{'playing the game to its end':36}{abused.peak():8.1f}{idle.peak():8.1f}")
        errors = (abused.home / "errors.log").exists()
        print(f"The honest player was cut off {abused.drops} times. Errors logged: {errors}.")
        return abused.peak() < LIMIT_MB and not errors
    finally:
        await asyncio.gather(idle.close(), abused.close())


def main():
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (2048, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with tempfile.TemporaryDirectory() as scratch:
        if not asyncio.run(measure(Path(scratch))):
            sys.exit(1)

"""A LAN table in a process of its own, so that nothing that befalls its owner's screen stops it.

It reads what to open from standard input, which unlike its arguments no other user can see, and
answers there with its Contact or a problem. After that, table_control.py is how it is reached.
"""

import asyncio
import logging
import os
import secrets
import signal
import sys
from contextlib import suppress

import msgspec

from kuhhandel import protocol
from kuhhandel.protocol.news import MemberKind, News, TableState
from kuhhandel.system.files import tables_folder
from kuhhandel.system.interfaces import confinement
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client import crashes
from kuhhandel_client.hosting.own_tables import LazyWeb, new_host
from kuhhandel_client.hosting.save_warnings import save_warnings
from kuhhandel_client.hosting.table_control import (
    SECONDS_TO_ANSWER,
    STOP,
    Contact,
    Order,
    SentProblem,
    Status,
    line,
)
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_server import Host

# Every phone may be asleep at once, over dinner for instance.
SECONDS_TO_WAIT_FOR_GUESTS = 30 * 60
SECONDS_TO_WAIT_FOR_THE_SCREEN = 10


class Supervisor:
    """Keeps a table open for as long as it has a screen or guests, and nobody stops it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._secret = secrets.token_hex(16)
        self._stop = asyncio.Event()
        self._callers: set[asyncio.StreamWriter] = set()
        # The callers that send beats, and when each last did.
        self._screens: dict[asyncio.StreamWriter, float] = {}
        self._had_screen = self._had_guests = self._people_here = self._people_away = False
        host.watch(self._hear)

    async def run(self) -> None:
        """Raises Problem if the table cannot be opened."""
        await self._host.open()
        server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        contact = Contact(os.getpid(), server.sockets[0].getsockname()[1], self._secret)
        contact.publish()
        with suppress(NotImplementedError):  # Windows has no such signal.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self._stop.set)
        _answer(contact)
        try:
            await self._until_unwanted()
        finally:
            self._host.adjourn()
            await self._host.close()
            server.close()
            contact.withdraw()
        warnings = line([SentProblem.of(each) for each in save_warnings(self._host)])
        for caller in list(self._callers):
            caller.write(warnings)
            # Closing with a beat unread would reset the connection, so the caller closes first.
            with suppress(OSError):
                async with asyncio.timeout(SECONDS_TO_ANSWER):
                    await caller.wait_closed()

    async def _until_unwanted(self) -> None:
        # Counted in beats, so that the time that a laptop sleeps does not count.
        unused_beats = 0
        while not (self._stop.is_set() or self._host.closed):
            unused_beats = 0 if self._screens or self._people_here else unused_beats + 1
            if unused_beats * protocol.BEAT > self._patience():
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(protocol.BEAT):
                    await self._stop.wait()

    def _patience(self) -> float:
        if not self._had_screen:
            return SECONDS_TO_WAIT_FOR_THE_SCREEN
        awaited = self._had_guests and self._people_away
        return SECONDS_TO_WAIT_FOR_GUESTS if awaited else 0

    def _hear(self, news: News) -> None:
        if isinstance(news, TableState):
            people = [p for p in news.players + news.spectators if p.kind == MemberKind.PERSON]
            self._had_guests |= sum(not each.away for each in people) > 1
            self._people_here = any(not each.away for each in people)
            self._people_away = any(each.away for each in people)

    def _status(self) -> Status:
        now = asyncio.get_running_loop().time()
        silence = min((now - heard for heard in self._screens.values()), default=float("inf"))
        assert self._host.settings.port
        endpoint = Endpoint(confinement() or "127.0.0.1", self._host.settings.port)
        has_screen = silence < protocol.MISSED_BEATS * protocol.BEAT
        return Status(self._host.table.listing(), endpoint, has_screen)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, ValueError):
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                secret = await reader.readline()
            known = secrets.compare_digest(secret.strip(), self._secret.encode())
            if known and not self._host.closed:
                self._callers.add(writer)
                writer.write(line(self._status()))
                async for request in reader:
                    self._screens[writer] = asyncio.get_running_loop().time()
                    self._had_screen = True
                    if request == STOP:
                        self._stop.set()
        self._callers.discard(writer)
        self._screens.pop(writer, None)
        writer.close()


def _answer(message: Contact | SentProblem) -> None:
    with suppress(OSError):
        os.write(sys.stdout.fileno(), line(message))
    # Nobody reads any more, so a stray print could only block or fail.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


async def _host(wanted: Order) -> None:
    if isinstance(wanted, str):
        await Supervisor(Host.resume(tables_folder() / wanted, web=LazyWeb())).run()
        return
    settings, bots = wanted
    try:
        await Supervisor(new_host(settings, bots)).run()
    except Problem:
        # Browsers are on unasked, so their port must not keep the table from opening.
        if not settings.web:
            raise
        await _host((msgspec.structs.replace(settings, web=False), bots))


def main() -> None:
    logging.basicConfig(handlers=[crashes.QuietLog()])
    try:
        asyncio.run(_host(msgspec.json.decode(sys.stdin.buffer.readline(), type=Order)))
    except Problem as problem:
        _answer(SentProblem.of(problem))
    except Exception as error:
        file = crashes.write(error) or type(error).__qualname__
        _answer(SentProblem.of(Problem(N_("The table could not be opened ({why})"), why=file)))


if __name__ == "__main__":
    main()

"""A table on a machine: its port, its advert, its heartbeat and its chores."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Protocol, Self

from kuhhandel import protocol
from kuhhandel.protocol.codes import Denial, Parting
from kuhhandel.protocol.news import Refused
from kuhhandel.system.interfaces import addresses
from kuhhandel.text.problems import N_, Problem
from kuhhandel_server.connection import SECONDS_TO_FLUSH, Connection, Switchboard
from kuhhandel_server.listening import is_deaf, listen
from kuhhandel_server.resuming import take_up
from kuhhandel_server.settings import Settings
from kuhhandel_server.table import Table
from kuhhandel_server.timing import RealTime
from kuhhandel_server.wakefulness import Wakefulness

log = logging.getLogger(__name__)

SECONDS_BETWEEN_CHORES = 2


class Web(Protocol):
    """Serves the client to browsers. It needs a screen, so the host is handed one."""

    async def start(self, host: "Host", port: int) -> int:
        """Listen, and say on which port. Raises Problem."""

    async def stop(self) -> None: ...


class Host:
    def __init__(
        self, settings: Settings, *, web: Web | None = None, random: Random | None = None
    ) -> None:
        self.settings = settings
        self.table = Table(settings, RealTime(), random)
        self.table.on_change = self._notice_change
        # False once it is known that guests must type the address.
        self.advertised = True
        self._board = Switchboard(self.table)
        self._web = web
        self._server: asyncio.Server | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._wakefulness = Wakefulness()
        self._change = asyncio.Event()

    @classmethod
    def resume(cls, file: Path, *, web: Web | None = None, random: Random | None = None) -> Self:
        saved, ledger = take_up(file)
        host = cls(saved.table.settings, web=web, random=random)
        host.table.resume(saved, ledger)
        return host

    async def open(self) -> None:
        """Start serving. Raises Problem, and is then closed."""
        try:
            if self.settings.lan:
                await self._listen()
                self.table.addresses = tuple(addresses())
                await self._open_web()
                self._spawn(self._keep_listening)
                self._spawn(self._advertise)
                self._spawn(self._follow_web_switch)
        except Problem:
            await self.close()
            raise
        self._spawn(self._beat)
        self._spawn(self._do_chores)
        self.table.changed()

    async def close(self) -> None:
        """Stop serving. A running game stays on disk, and its players wait for it."""
        if self._server:
            self._server.close()
        self.table.close(None if self.table.match else Parting.CLOSED)
        for connection in list(self._board.connections):
            connection.part(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._board.quiet.wait(), SECONDS_TO_FLUSH + 1)
        if self._web and self.table.web_port:
            self.table.web_port = None
            await self._web.stop()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for the table to change so that the condition holds."""
        while not condition():
            await self._change.wait()

    async def local_socket(self) -> socket.socket:
        """A way in that needs no network, for solo play."""
        ours, theirs = socket.socketpair()
        loop = asyncio.get_running_loop()
        await loop.connect_accepted_socket(lambda: Connection(self._board), ours)
        return theirs

    async def side_door(self, origin: str) -> asyncio.Server:
        """A loopback port whose connections count as this visitor's, not as this machine's."""
        loop = asyncio.get_running_loop()
        return await loop.create_server(lambda: Connection(self._board, origin), "127.0.0.1", 0)

    async def _listen(self) -> None:
        self._server, self.settings.port = await listen(
            lambda: Connection(self._board), self.settings.port or protocol.DEFAULT_PORT
        )

    async def _keep_listening(self) -> None:
        while True:
            await asyncio.sleep(protocol.BEAT)
            assert self._server
            if is_deaf(self._server):
                self._server.close()
                await self._listen()
                self.table.changed()

    def _spawn(self, work: Callable[[], Awaitable[None]]) -> None:
        async def keep_at_it() -> None:
            while not self.table.closed:
                try:
                    await work()
                except Exception:
                    log.exception("A task of the host failed, and begins again")
                    await asyncio.sleep(protocol.BEAT)

        self._tasks.append(asyncio.create_task(keep_at_it()))

    def _notice_change(self) -> None:
        playing = self.table.match is not None and not self.table.closed
        self._wakefulness.keep(playing and self.settings.lan)
        change, self._change = self._change, asyncio.Event()
        change.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(protocol.BEAT)
            self._board.beat()

    async def _do_chores(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_CHORES)
            self.table.mend()
            if match := self.table.match or self.table.finished:
                await asyncio.to_thread(match.ledger.sync)

    async def _advertise(self) -> None:
        """Advertise, and again whenever the machine's addresses or the port change."""
        from kuhhandel_server.advert import Advert

        advert, published = Advert(self.settings), None
        try:
            while True:
                current, port = tuple(addresses()), self.settings.port
                if (current, port) != published or not self.advertised:
                    worked = await advert.publish(current)
                    if (current, worked) != (self.table.addresses, self.advertised):
                        self.table.addresses, self.advertised = current, worked
                        self.table.changed()
                    published = current, port
                await asyncio.sleep(SECONDS_BETWEEN_CHORES)
        finally:
            await advert.withdraw()

    async def _open_web(self) -> None:
        try:
            await self._switch_web()
        except Problem:
            # A busy browser port must not keep a saved game from going on.
            if not self.table.match:
                raise
            self.settings.web = False

    async def _follow_web_switch(self) -> None:
        while True:
            await self.until(lambda: self.settings.web != bool(self.table.web_port))
            try:
                await self._switch_web()
            except Problem:
                self.settings.web = False
                if (owner := self.table.seating.owner) and owner.link:
                    owner.link.send(Refused(Denial.NO_WEB.value))
            self.table.changed()

    async def _switch_web(self) -> None:
        if self.settings.web:
            if self._web is None or self.settings.port is None:
                raise Problem(N_("This host cannot serve browsers"))
            port = self.settings.web_port or self.settings.port + 1
            self.table.web_port = await self._web.start(self, port)
        elif self._web and self.table.web_port:
            self.table.web_port = None
            await self._web.stop()

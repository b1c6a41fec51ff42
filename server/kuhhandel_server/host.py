"""A table on a machine: its port, its advert, its heartbeat and its background tasks."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Protocol, Self

from kuhhandel import protocol
from kuhhandel.protocol.codes import Denial, GoodbyeReason
from kuhhandel.protocol.news import News, Refused
from kuhhandel.protocol.settings import Settings
from kuhhandel.system.interfaces import addresses, confinement, offline
from kuhhandel.text.problems import N_, Problem
from kuhhandel_server.denied import Denied
from kuhhandel_server.keep_awake import KeepAwake
from kuhhandel_server.net.connection import SECONDS_TO_FLUSH, Connection, ConnectionPool
from kuhhandel_server.net.host_key import load_host_key
from kuhhandel_server.net.listening import has_stopped_listening, listen, listen_for_browsers
from kuhhandel_server.storage.resuming import reopen
from kuhhandel_server.storage.unsaved import Unsaved
from kuhhandel_server.table.table import Table
from kuhhandel_server.timing import RealTime

log = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKS = 2


class Web(Protocol):
    """Serves browsers. It belongs to the client package, so the host is handed one."""

    def start(self, host: "Host") -> None: ...

    def accept(self) -> asyncio.BaseProtocol: ...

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
        self._pool = ConnectionPool(self.table)
        self._web = web
        self._server: asyncio.Server | None = None
        self._web_server: asyncio.Server | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._keep_awake = KeepAwake()
        self._change = asyncio.Event()
        self._resumed = False

    @classmethod
    def resume(cls, file: Path, *, web: Web | None = None, random: Random | None = None) -> Self:
        saved, saver = reopen(file)
        host = cls(saved.table.settings, web=web, random=random)
        host.table.resume(saved, saver)
        host._resumed = True
        return host

    @property
    def playing(self) -> bool:
        """Whether a game has begun and is not over. After `close`, whether one was cut short."""
        return self.table.match is not None

    @property
    def has_result(self) -> bool:
        """Whether a game is over and the next has not begun."""
        return self.table.finished is not None

    @property
    def closed(self) -> bool:
        return self.table.closed

    @property
    def anyone_away(self) -> bool:
        return any(each.away for each in self.table.seating.players)

    @property
    def saved(self) -> bool:
        """Whether every game played here is on disk in full."""
        return self.table.saver.all_saved

    @property
    def record_file(self) -> Path | None:
        """The record of the running game, or else of the last one."""
        match = self.table.match or self.table.finished
        return match.record.home_path if match else None

    def unsaved_games(self) -> list[Unsaved]:
        """Those that are not in the games folder in full. Final once the host is closed."""
        return self.table.unsaved_games()

    def add_bot(self, level: str) -> None:
        """Seat a bot, before `open` or in the lobby."""
        if self.playing:
            raise Denied(Denial.GAME_RUNNING)
        self.table.seating.add_bot(level)
        # Until it is open, the table has no port to announce and must not start by itself.
        if self._tasks:
            self.table.refresh()

    def has_seat_for(self, token: str) -> bool:
        """Whether this token holds a seat, or can take one back."""
        seating = self.table.seating
        return seating.by_token(token) in seating.players + seating.displaced

    def watch(self, listener: Callable[[News], None]) -> None:
        """Hear all that a spectator hears, without appearing at the table."""
        self.table.broadcaster.listeners.append(listener)

    def adjourn(self) -> bool:
        """Stop the game for tonight. False if there is none, or it cannot be saved."""
        return self.table.adjourn()

    async def open(self) -> None:
        """Start serving. Raises Problem, and is then closed."""
        try:
            if self.settings.lan:
                self._pool.host_key = load_host_key()
                await self._listen()
                self.table.addresses = tuple(addresses())
                await self._open_web()
                self._spawn(self._keep_listening)
                self._spawn(self._advertise)
                self._spawn(self._follow_web_switch)
        except Problem:
            # Failing to open must not end the evening of a table that was between games.
            self.table.close(None)
            await self.close()
            raise
        self._spawn(self._beat)
        self._spawn(self._keep_saving)
        self.table.refresh()

    async def close(self) -> None:
        """Stop serving. A running game stays on disk, and its players wait for it."""
        if self._server:
            self._server.close()
        self.table.close(None if self.table.match else GoodbyeReason.CLOSED)
        for connection in list(self._pool.connections):
            connection.hang_up(None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_FLUSH + 1):
                await self._pool.empty.wait()
        await self._stop_web()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for the table to change so that the condition holds."""
        while not condition():
            await self._change.wait()

    async def local_socket(self) -> socket.socket:
        """A way in that needs no network, for solo play."""
        ours, theirs = socket.socketpair()
        loop = asyncio.get_running_loop()
        await loop.connect_accepted_socket(lambda: Connection(self._pool), ours)
        return theirs

    async def side_door(self, origin: str) -> asyncio.Server:
        """A loopback port whose connections count as this visitor's, not as this machine's."""
        loop = asyncio.get_running_loop()
        return await loop.create_server(lambda: Connection(self._pool, origin), "127.0.0.1", 0)

    async def _listen(self) -> None:
        self._server, self.settings.port = await listen(
            lambda: Connection(self._pool), self.settings.port or protocol.DEFAULT_PORT
        )

    async def _keep_listening(self) -> None:
        while True:
            await asyncio.sleep(protocol.BEAT)
            assert self._server
            if has_stopped_listening(self._server):
                self._server.close()
                await self._listen()
                self.table.refresh()
            if self._web_port_is_lost():
                self._notice_change()

    def _spawn(self, work: Callable[[], Awaitable[None]]) -> None:
        async def restart_on_failure() -> None:
            while not self.table.closed:
                try:
                    await work()
                except Exception:
                    log.exception("A task of the host failed, and begins again")
                    await asyncio.sleep(protocol.BEAT)

        self._tasks.append(asyncio.create_task(restart_on_failure()))

    def _notice_change(self) -> None:
        self._keep_awake.keep(self.settings.lan and not self.table.closed)
        change, self._change = self._change, asyncio.Event()
        change.set()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(protocol.BEAT)
            self._pool.beat()

    async def _keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            self.table.retry_saving()

    async def _advertise(self) -> None:
        """Advertise, and again whenever the machine's addresses or the port change."""
        from kuhhandel_server.net.advert import Advert

        advert, published = Advert(self.settings), None
        try:
            while True:
                # With --interface the address is named even while the machine does not have it.
                gone = confinement() and offline()
                current, port = () if gone else tuple(addresses()), self.settings.port
                if (current, port) != published or not self.advertised:
                    worked = await advert.publish(current)
                    if (current, worked) != (self.table.addresses, self.advertised):
                        self.table.addresses, self.advertised = current, worked
                        self.table.refresh()
                    published = current, port
                await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
        finally:
            await advert.withdraw()

    async def _open_web(self) -> None:
        try:
            await self._switch_web()
        except Problem:
            # A busy browser port must not keep a saved table from going on.
            if not self._resumed:
                raise
            self.settings.web = False

    def _web_port_is_lost(self) -> bool:
        return self._web_server is not None and has_stopped_listening(self._web_server)

    async def _follow_web_switch(self) -> None:
        while True:
            await self.until(
                lambda: self.settings.web != bool(self.table.web_port) or self._web_port_is_lost()
            )
            try:
                await self._switch_web()
            except Problem:
                self.settings.web = False
                if (owner := self.table.seating.owner) and owner.link:
                    owner.link.send(Refused(Denial.NO_WEB.value))
            self.table.refresh()

    async def _switch_web(self) -> None:
        if not self.settings.web:
            await self._stop_web()
            return
        if self._web is None or self.settings.port is None:
            raise Problem(N_("This host cannot serve browsers"))
        port = self.settings.web_port or self.settings.port + 1
        if self._web_server:
            self._web_server.close()
        else:
            self._web.start(self)
        self._web_server = await listen_for_browsers(self._web.accept, port)
        self.table.web_port = port

    async def _stop_web(self) -> None:
        if self._web and self._web_server:
            self._web_server.close()
            self._web_server = self.table.web_port = None
            await self._web.stop()

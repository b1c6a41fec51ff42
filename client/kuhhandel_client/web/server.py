"""The port for browsers: a page, its few files, and one websocket for each tab."""

import asyncio
import errno
import time
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from kuhhandel.system.interfaces import confinement
from kuhhandel.system.rate_limit import RateLimit
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client import crashes
from kuhhandel_client.web import guards, page
from kuhhandel_client.web.messages import Arrival, Ending, Why
from kuhhandel_client.web.tab import SECONDS_FOR_LAST_WORDS, SideDoor, Tab

# A tab that has been silent for this long is pinged, and has half as long again to answer.
SECONDS_UNTIL_A_PING = 10
SECONDS_TO_CLOSE = 1
SECONDS_BETWEEN_CHECKS = 1


class WebServer:
    def __init__(self, side_door: SideDoor) -> None:
        self._side_door = side_door
        self._runner: web.AppRunner | None = None
        self._listener: asyncio.Server | None = None
        # By token: a browser has one process, however many tabs it opens.
        self._tabs: dict[str, Tab] = {}
        self._visits: set[asyncio.Task[object]] = set()
        self._starts: dict[str, RateLimit] = {}

    async def start(self, port: int) -> int:
        """Listen, and say on which port. Raises Problem."""
        app = web.Application(middlewares=[_check_name])
        app.router.add_get("/play", self._play)
        for path, file in page.files().items():
            app.router.add_get(path, file.serve)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=SECONDS_TO_CLOSE)
        await runner.setup()
        try:
            used = await self._listen(runner, port)
        except (OSError, OverflowError, IndexError) as error:
            await runner.cleanup()
            if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                sentence = N_("Port {port} for browsers is taken: choose another with --web-port")
            else:
                sentence = N_("Port {port} cannot serve browsers: choose another with --web-port")
            raise Problem(sentence, port=port) from None
        self._runner = runner
        self._keeper = asyncio.create_task(self._keep_listening(runner, used))
        return used

    async def stop(self) -> None:
        """End every guest's process. Their seats stay, as after any lost connection."""
        listener, runner, self._listener, self._runner = self._listener, self._runner, None, None
        if not (listener and runner):
            return
        self._keeper.cancel()
        listener.close()
        tabs = list(self._tabs.values())
        for tab in tabs:
            tab.dismiss(Why.STOPPED)
        try:
            if self._visits:
                await asyncio.wait(self._visits, timeout=SECONDS_FOR_LAST_WORDS + SECONDS_TO_CLOSE)
        finally:
            for tab in tabs:
                tab.kill()
            await runner.cleanup()

    async def _listen(self, runner: web.AppRunner, port: int) -> int:
        assert runner.server
        self._listener = await asyncio.get_running_loop().create_server(
            partial(guards.Turnstile, runner.server), confinement(), port
        )
        return int(self._listener.sockets[0].getsockname()[1])

    async def _keep_listening(self, runner: web.AppRunner, port: int) -> None:
        """On Windows asyncio closes the port if a caller hangs up before being accepted."""
        while listener := self._listener:
            if not listener.sockets or any(each.fileno() < 0 for each in listener.sockets):
                listener.close()
                with suppress(OSError):
                    await self._listen(runner, port)
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)

    async def _play(self, request: web.Request) -> web.StreamResponse:
        if not guards.is_our_page(request):
            raise web.HTTPForbidden
        # Compressing every picture would spend the table's time to save a LAN's bytes.
        socket = web.WebSocketResponse(
            heartbeat=SECONDS_UNTIL_A_PING, max_msg_size=guards.MESSAGE_BYTES, compress=False
        )
        await socket.prepare(request)
        ending = await self._visit(socket, request.remote or "unknown")
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(SECONDS_TO_CLOSE):
                await socket.send_str(msgspec.json.encode(ending).decode())
                await socket.close()
        if request.transport and request.transport.get_write_buffer_size():
            request.transport.abort()
        return socket

    async def _visit(self, socket: web.WebSocketResponse, address: str) -> Ending:
        try:
            async with asyncio.timeout(guards.SECONDS_TO_ARRIVE):
                frame = await socket.receive()
            if frame.type != WSMsgType.TEXT:
                return Ending(Why.MALFORMED)
            tab = Tab(socket, address, msgspec.json.decode(frame.data, type=Arrival))
        except TimeoutError:
            return Ending(Why.LOST)
        except (msgspec.DecodeError, RecursionError):
            return Ending(Why.MALFORMED)
        if objection := self._objection(tab):
            return Ending(objection)
        if earlier := self._tabs.get(tab.token):
            earlier.dismiss(Why.REPLACED)
        self._tabs[tab.token] = tab
        visit = asyncio.current_task()
        assert visit
        self._visits.add(visit)
        visit.add_done_callback(self._visits.discard)
        try:
            return await tab.attend(self._side_door)
        except OSError as error:  # The machine has no room for another process or socket.
            crashes.write(error, anywhere=False)
            return Ending(Why.CROWDED)
        finally:
            if self._tabs.get(tab.token) is tab:
                del self._tabs[tab.token]

    def _objection(self, tab: Tab) -> Why | None:
        if self._listener is None:
            return Why.STOPPED
        others = [each.address for each in self._tabs.values() if each.token != tab.token]
        if len(others) >= guards.GUESTS or others.count(tab.address) >= guards.GUESTS_PER_ADDRESS:
            return Why.CROWDED
        self._starts = {
            address: left for address, left in self._starts.items() if not left.untouched
        }
        starts = self._starts.setdefault(tab.address, RateLimit(guards.STARTS, time.monotonic))
        return None if starts.spend() else Why.TOO_FAST


@web.middleware
async def _check_name(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not guards.is_our_name(request.headers.get("Host", "")):
        raise web.HTTPForbidden(text=page.in_every_language("wrong_name"))
    return await handler(request)

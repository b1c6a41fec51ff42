"""The port for browsers: a page, its few files, and one websocket for each tab."""

import asyncio
import errno
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from kuhhandel.system.interfaces import confinement
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.web import files, guards, words
from kuhhandel_client.web.guest_list import GuestList, SideDoor
from kuhhandel_client.web.messages import Arrival, Ending, Why
from kuhhandel_client.web.tab import Tab

SECONDS_TO_CLOSE = 1
SECONDS_BETWEEN_CHECKS = 1


class WebServer:
    def __init__(self, side_door: SideDoor) -> None:
        self._guests = GuestList(side_door)
        self._runner: web.AppRunner | None = None
        self._listener: asyncio.Server | None = None
        self._visits: set[asyncio.Task[object]] = set()

    async def start(self, port: int) -> int:
        """Listen, and say on which port. Raises Problem."""
        app = web.Application(middlewares=[_check_name])
        app.router.add_get("/play", self._play)
        for path, file in files.files().items():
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
        """End every guest's visit. Their seats stay, as after any lost connection."""
        listener, runner, self._listener, self._runner = self._listener, self._runner, None, None
        if not (listener and runner):
            return
        self._keeper.cancel()
        listener.close()
        try:
            await self._guests.close()
            if self._visits:
                await asyncio.wait(self._visits, timeout=2 * SECONDS_TO_CLOSE)
        finally:
            await runner.cleanup()

    async def _listen(self, runner: web.AppRunner, port: int) -> int:
        assert runner.server
        self._listener = await asyncio.get_running_loop().create_server(
            partial(guards.ConnectionGate, runner.server), confinement(), port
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
        # Compressing every frame would spend the table's time to save a LAN's bytes.
        socket = web.WebSocketResponse(max_msg_size=guards.MESSAGE_BYTES, compress=False)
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
            arrival = msgspec.json.decode(frame.data, type=Arrival)
        except TimeoutError:
            return Ending(Why.LOST)
        except (msgspec.DecodeError, RecursionError):
            return Ending(Why.MALFORMED)
        guest = await self._guests.admit(arrival, address)
        if isinstance(guest, Why):
            return Ending(guest)
        visit = asyncio.current_task()
        assert visit
        self._visits.add(visit)
        visit.add_done_callback(self._visits.discard)
        tab = Tab(socket)
        guest.connect(tab, returning=arrival.returning)
        try:
            return await tab.attend(guest)
        finally:
            guest.disconnect(tab)


@web.middleware
async def _check_name(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not guards.is_our_name(request.headers.get("Host", "")):
        raise web.HTTPForbidden(text=words.in_every_language("wrong_name"))
    return await handler(request)

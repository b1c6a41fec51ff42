"""What browsers are served: a page, its few files, and one websocket for each tab."""

import asyncio
import logging
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.http import HttpProcessingError

from kuhhandel_client import crashes
from kuhhandel_client.web import files, guards, words
from kuhhandel_client.web.guest_list import GuestList, Table
from kuhhandel_client.web.messages import Arrival, PageNotice, ShowNotice
from kuhhandel_client.web.tab import Tab

SECONDS_TO_CLOSE = 1
# A browser loads the page over six connections, which would then use up its address's share.
SECONDS_KEPT_OPEN = 3


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp also logs a phone that drops out of the Wi-Fi, or that tries HTTPS first."""
    error = record.exc_info[1] if record.exc_info else None
    return not (crashes.is_hang_up(error) or isinstance(error, HttpProcessingError))


log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


class WebServer:
    """The host listens on the port, and calls `accept` for each connection."""

    def __init__(self, table: Table) -> None:
        self._guests = GuestList(table)
        self._files = files.files()
        self._http = web.Server(
            self._answer, logger=log, access_log=None, keepalive_timeout=SECONDS_KEPT_OPEN
        )
        self._names = guards.OwnNames()
        self._visits: set[asyncio.Task[object]] = set()

    def accept(self) -> asyncio.Protocol:
        return guards.ConnectionGate(self._http)

    async def stop(self) -> None:
        """End every guest's visit. Their seats stay, as after any lost connection."""
        try:
            await self._guests.close()
            if self._visits:
                await asyncio.wait(self._visits, timeout=2 * SECONDS_TO_CLOSE)
        finally:
            self._http.pre_shutdown()
            await self._http.shutdown(SECONDS_TO_CLOSE)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if not await self._names.include(request):
            raise web.HTTPForbidden(text=words.in_every_language("wrong_name"))
        if request.path == "/play":
            return await self._play(request)
        # The television's address is typed with a remote control.
        path = request.path.lower().rstrip("/") or "/"
        if path not in self._files:
            raise web.HTTPNotFound
        return files.serve(request, self._files[path])

    async def _play(self, request: web.BaseRequest) -> web.StreamResponse:
        if not guards.is_our_page(request):
            raise web.HTTPForbidden
        # Compressing every frame would spend the table's time to save a LAN's bytes.
        socket = web.WebSocketResponse(max_msg_size=guards.MESSAGE_BYTES, compress=False)
        await socket.prepare(request)
        notice = await self._visit(socket, request.remote or "unknown")
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(SECONDS_TO_CLOSE):
                await socket.send_str(msgspec.json.encode(notice).decode())
                await socket.close()
        if request.transport and request.transport.get_write_buffer_size():
            request.transport.abort()
        return socket

    async def _visit(self, socket: web.WebSocketResponse, address: str) -> ShowNotice:
        try:
            async with asyncio.timeout(guards.SECONDS_TO_ARRIVE):
                frame = await socket.receive()
            if frame.type != WSMsgType.TEXT:
                return ShowNotice(PageNotice.MALFORMED)
            arrival = msgspec.json.decode(frame.data, type=Arrival)
        except TimeoutError:
            return ShowNotice(PageNotice.LOST)
        except (msgspec.DecodeError, RecursionError):
            return ShowNotice(PageNotice.MALFORMED)
        guest = await self._guests.admit(arrival, address)
        if isinstance(guest, PageNotice):
            return ShowNotice(guest)
        visit = asyncio.current_task()
        assert visit
        self._visits.add(visit)
        visit.add_done_callback(self._visits.discard)
        tab = Tab(socket)
        guest.connect(tab, arrival)
        try:
            return await tab.attend(guest)
        finally:
            guest.disconnect(tab)

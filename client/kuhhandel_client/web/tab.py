"""One open tab: a websocket that carries one guest's frames and presses, until either ends."""

import asyncio
import time

import msgspec
from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse

from kuhhandel.system.rate_limit import RateLimit
from kuhhandel_client.web import guards
from kuhhandel_client.web.guest import Guest
from kuhhandel_client.web.messages import FromPage, PageNotice, Pulse, ShowNotice, ToPage

# Twice as often as the table's, so that a page which answers each is never taken for silent.
SECONDS_BETWEEN_BEATS = 0.5
SECONDS_OF_SILENCE = 15

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(FromPage).decode


class Tab:
    def __init__(self, socket: WebSocketResponse) -> None:
        self._socket = socket
        self._unsent: asyncio.Queue[bytes | ShowNotice] = asyncio.Queue()
        self._backlog = 0
        self._notice: ShowNotice | None = None

    def send(self, message: ToPage) -> None:
        if self._backlog > guards.BACKLOG_BYTES:
            self.dismiss(ShowNotice(PageNotice.LOST))
        elif not self._notice:
            data = _encode(message)
            self._backlog += len(data)
            self._unsent.put_nowait(data)

    def dismiss(self, notice: ShowNotice) -> None:
        """Close the tab's websocket, once the messages that are waiting have been sent."""
        if not self._notice:
            self._notice = notice
            self._unsent.put_nowait(notice)

    async def attend(self, guest: Guest) -> ShowNotice:
        helpers = [asyncio.create_task(job) for job in (self._listen(guest), self._beat())]
        try:
            while not isinstance(data := await self._unsent.get(), ShowNotice):
                self._backlog -= len(data)
                async with asyncio.timeout(SECONDS_OF_SILENCE):
                    await self._socket.send_frame(data, WSMsgType.TEXT)
            return data
        except (ConnectionError, TimeoutError):
            return ShowNotice(PageNotice.LOST)
        finally:
            for task in helpers:
                task.cancel()
            await asyncio.gather(*helpers, return_exceptions=True)

    async def _listen(self, guest: Guest) -> None:
        rate = RateLimit(guards.INPUT_BYTES, time.monotonic)
        notice = PageNotice.LOST
        try:
            while True:
                frame = await self._socket.receive(SECONDS_OF_SILENCE)
                if frame.type != WSMsgType.TEXT or self._notice:
                    break
                if not rate.spend(len(frame.data)):
                    notice = PageNotice.TOO_FAST
                    break
                guest.take(_decode(frame.data))
                # A sleep of zero still lets the table run between two messages.
                await asyncio.sleep(guest.display.work.seconds_to_rest)
        except (msgspec.DecodeError, RecursionError):
            notice = PageNotice.MALFORMED
        finally:
            self.dismiss(ShowNotice(notice))

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_BEATS)
            self.send(Pulse())

"""One open tab: its websocket joined to its process, until either ends."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import TypeAlias

import msgspec
from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse

from kuhhandel.system.rate_limit import RateLimit
from kuhhandel_client.web import guards
from kuhhandel_client.web.messages import Arrival, Beat, Ending, FromPage, Keys, Papers, Why
from kuhhandel_client.web.process import GuestProcess

SideDoor: TypeAlias = Callable[[str], Awaitable[asyncio.Server]]

SECONDS_BETWEEN_BEATS = 2
SECONDS_TO_TAKE_A_BEAT = 20
SECONDS_FOR_LAST_WORDS = 3
# In bytes of input: a new size has the whole screen drawn again.
_COST_OF_A_SIZE = 1000


class Tab:
    def __init__(self, socket: WebSocketResponse, address: str, arrival: Arrival) -> None:
        self.address = address
        # Hashed, so that no secret can be made to equal the token of a player in a terminal.
        self.token = hashlib.sha256(f"browser {arrival.secret}".encode()).hexdigest()
        self._socket = socket
        self._arrival = arrival
        self._process: GuestProcess | None = None
        self._dismissal: asyncio.Future[Why] = asyncio.get_running_loop().create_future()

    def dismiss(self, why: Why) -> None:
        if not self._dismissal.done():
            self._dismissal.set_result(why)
        # At once, or its Hello could still unseat the tab that replaces it.
        if why != Why.STOPPED:
            self.kill()

    def kill(self) -> None:
        if self._process:
            self._process.kill()

    async def attend(self, side_door: SideDoor) -> Ending:
        arrival = self._arrival
        with closing(await side_door(self.address)) as door:
            port = door.sockets[0].getsockname()[1]
            papers = Papers(port, self.token, arrival.language, arrival.settings)
            process = self._process = GuestProcess(papers, self._socket)
            try:
                await process.start(arrival.size.columns, arrival.size.rows)
                return await self._relay(process)
            finally:
                process.kill()
                await process.reap()

    async def _relay(self, process: GuestProcess) -> Ending:
        jobs = self._dismissed(), process.ending(), self._listen(process), self._beat()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            ending = next(task for task in tasks if task.done()).result()
            return await self._last_words(process) if ending.why == Why.STOPPED else ending
        except (ConnectionError, TimeoutError):
            return Ending(Why.LOST)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _dismissed(self) -> Ending:
        return Ending(await self._dismissal)

    async def _last_words(self, process: GuestProcess) -> Ending:
        """Only the app knows whether the table closed, or just stopped serving browsers."""
        try:
            async with asyncio.timeout(SECONDS_FOR_LAST_WORDS):
                await process.ask_to_quit()
                ending = await process.ending()
        except TimeoutError:
            return Ending(Why.STOPPED)
        return ending if ending.why == Why.DISMISSED else Ending(Why.STOPPED)

    async def _listen(self, process: GuestProcess) -> Ending:
        rate = RateLimit(guards.INPUT_BYTES, time.monotonic)
        async for frame in self._socket:
            if frame.type != WSMsgType.TEXT:
                break
            try:
                message: FromPage = msgspec.json.decode(frame.data, type=FromPage)
            except (msgspec.DecodeError, RecursionError):
                return Ending(Why.MALFORMED)
            cost = len(frame.data) if isinstance(message, Keys) else _COST_OF_A_SIZE
            if not rate.spend(cost):
                return Ending(Why.TOO_FAST)
            if isinstance(message, Keys):
                await process.send_bytes(message.text.encode())
            else:
                await process.set_terminal_size(message.columns, message.rows)
        return Ending(Why.LOST)

    async def _beat(self) -> Ending:
        while True:
            async with asyncio.timeout(SECONDS_TO_TAKE_A_BEAT):
                await self._socket.send_str(msgspec.json.encode(Beat()).decode())
            await asyncio.sleep(SECONDS_BETWEEN_BEATS)

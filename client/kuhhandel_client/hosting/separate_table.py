"""A screen's hold on a LAN table that runs in a process of its own."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import Any, Self

import msgspec

from kuhhandel import protocol
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.hosting.table_control import (
    BEAT,
    MODULE,
    STOP,
    Contact,
    Order,
    SentProblem,
    Status,
    call,
    line,
    running_tables,
)
from kuhhandel_client.net.routes import SECONDS_BETWEEN_TRIES, Route
from kuhhandel_client.net.wire import Wire, dial

SECONDS_TO_START = 60
SECONDS_TO_STOP = 15

_NO_ANSWER = N_("The table does not answer: try again")
_CUT_SHORT = N_("The table was cut short. If a game was on, continue it from the home screen")


def _spawn() -> subprocess.Popen[bytes]:
    """Apart from our terminal, so that neither Ctrl+C nor closing the window reaches it."""

    def start(**options: Any) -> subprocess.Popen[bytes]:
        # -P: a stray file in the current folder must not be imported.
        command = (sys.executable, "-P", "-m", MODULE)
        return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, **options)

    if sys.platform != "win32":
        return start(start_new_session=True)
    flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        # An ssh session ends all the processes of its job. Not every job lets one out.
        return start(creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB)
    except PermissionError:
        return start(creationflags=flags)


def _attend(process: subprocess.Popen[bytes], order: bytes, answer: Future[bytes]) -> None:
    """Pass on the order and the answer, and then wait, so that it leaves no zombie.

    In a thread, because asyncio kills its subprocesses when its loop ends.
    """
    assert process.stdin
    assert process.stdout
    with suppress(OSError), process.stdin:
        process.stdin.write(order)
    with suppress(InvalidStateError), process.stdout:
        answer.set_result(process.stdout.readline())
    process.wait()


class SeparateTable:
    """A table in its own process, with this program as its screen. It is also the route there."""

    lan = True

    def __init__(
        self,
        contact: Contact,
        status: Status,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self.id = status.listing.id
        self.route: Route = self
        self._contact = contact
        self._endpoint = status.endpoint
        self._writer = writer
        self._closing = asyncio.create_task(self._follow(reader))

    @classmethod
    async def start(cls, wanted: Order) -> Self:
        """Raises Problem."""
        try:
            process = _spawn()
        except OSError as error:
            raise Problem(N_("The table could not be opened ({why})"), why=error.strerror) from None
        answer: Future[bytes] = Future()
        threading.Thread(target=_attend, args=(process, line(wanted), answer), daemon=True).start()
        try:
            async with asyncio.timeout(SECONDS_TO_START):
                reply = await asyncio.wrap_future(answer)
            opened: Contact | SentProblem = msgspec.json.decode(reply, type=Contact | SentProblem)
        except BaseException as error:
            process.kill()
            if isinstance(error, TimeoutError | msgspec.DecodeError):
                raise Problem(_NO_ANSWER) from None
            raise
        if isinstance(opened, SentProblem):
            raise opened.problem()
        return await cls.attach(opened)

    @classmethod
    async def find(cls, table_id: str) -> Self:
        """Raises Problem."""
        for contact, table in (await running_tables()).items():
            if table and table.listing.id == table_id:
                return await cls.attach(contact)
        raise Problem(N_("That table has already stopped"))

    @classmethod
    async def attach(cls, contact: Contact) -> Self:
        """Raises Problem."""
        try:
            return cls(contact, *await call(contact))
        except OSError:
            raise Problem(_NO_ANSWER) from None

    async def connect(self) -> Wire:
        # Over TCP like any guest, so that hosting wins no bidding race.
        return await dial([self._endpoint], self.id)

    async def reconnect(self, on_another: object = None) -> Wire:
        while not self._closing.done():
            with suppress(OSError):
                return await self.connect()
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        raise ConnectionAbortedError("the table's process has ended")

    async def close(self) -> list[Problem]:
        self._send(STOP)
        await asyncio.wait([self._closing], timeout=SECONDS_TO_STOP)
        if not self._closing.done():
            self._contact.kill()
        return await self._closing

    async def leave(self) -> list[Problem]:
        if self._closing.done():
            return self._closing.result()
        self._closing.cancel()
        self._writer.close()
        return []

    def _send(self, data: bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(data)

    async def _follow(self, reader: asyncio.StreamReader) -> list[Problem]:
        try:
            while True:
                self._send(BEAT)
                with suppress(TimeoutError):
                    async with asyncio.timeout(protocol.BEAT):
                        answer = await reader.readline()
                    sent = msgspec.json.decode(answer, type=list[SentProblem])
                    return [each.problem() for each in sent]
        except (OSError, msgspec.DecodeError):
            return [Problem(_CUT_SHORT)]
        finally:
            self._writer.close()

"""Finding and calling the tables that this user runs in processes of their own.

Each leaves an empty file whose name says how to reach it, since a full disk still takes one. A
caller sends the secret on a line and gets a Status. Then it may send beats and STOP, and it gets a
list of warnings when the table closes.
"""

import asyncio
import re
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import msgspec
import psutil
from msgspec import Struct

from kuhhandel.protocol.news import Listing
from kuhhandel.protocol.settings import Settings
from kuhhandel.system.files import find, homes, write_home_or_spare
from kuhhandel.text.problems import Problem
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.hosting import Running

MODULE = "kuhhandel_client.hosting.table_process"
BEAT, STOP = b"\n", b"stop\n"
SECONDS_TO_ANSWER = 3


# A new table and its bots' levels, or the file name of a saved one.
Order: TypeAlias = tuple[Settings, tuple[str, ...]] | str


class Contact(NamedTuple):
    """How to reach a table's process. The port is on loopback."""

    pid: int
    port: int
    secret: str

    @property
    def _file_name(self) -> str:
        return f"running/{self.pid}-{self.port}-{self.secret}"

    def publish(self) -> None:
        write_home_or_spare(self._file_name, b"")

    def withdraw(self) -> None:
        for folder in homes():
            with suppress(OSError):
                (folder / self._file_name).unlink()

    def process(self) -> psutil.Process | None:
        """None once it has ended: its number may be another program's by now."""
        with suppress(psutil.Error):
            if MODULE in (process := psutil.Process(self.pid)).cmdline():
                return process
        return None

    def kill(self) -> None:
        with suppress(psutil.Error, OSError):
            if process := self.process():
                process.kill()
        self.withdraw()


class Status(Struct):
    listing: Listing
    endpoint: Endpoint
    has_screen: bool


class SentProblem(Struct):
    """A Problem between processes, still to be translated."""

    sentence: str
    values: dict[str, "SentProblem | int | str"]

    @classmethod
    def of(cls, problem: Problem) -> "SentProblem":
        def plain(value: object) -> SentProblem | int | str:
            if isinstance(value, Problem):
                return cls.of(value)
            # A path need not be valid text.
            return value if isinstance(value, int) else str(value).encode(errors="replace").decode()

        return cls(problem.sentence, {key: plain(each) for key, each in problem.values.items()})

    def problem(self) -> Problem:
        values = {
            key: each.problem() if isinstance(each, SentProblem) else each
            for key, each in self.values.items()
        }
        return Problem(self.sentence, **values)


def line(message: object) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def contacts() -> list[Contact]:
    """Of the processes that are running. The files of those that were killed are cleared away."""
    found = []
    for file in find("running/*"):
        if parts := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,5})-([0-9a-f]+)", file.name):
            contact = Contact(int(parts[1]), int(parts[2]), parts[3])
            if contact.process():
                found.append(contact)
            else:
                contact.kill()
    return found


async def running_tables() -> dict[Contact, Running | None]:
    """With None for a process that does not answer."""

    async def ask(contact: Contact) -> Running | None:
        try:
            status, _reader, writer = await call(contact)
        except OSError:
            return None
        writer.close()
        return Running(status.listing, status.endpoint, status.has_screen)

    found = contacts()
    return dict(zip(found, await asyncio.gather(*map(ask, found)), strict=True))


async def call(contact: Contact) -> tuple[Status, asyncio.StreamReader, asyncio.StreamWriter]:
    """Raises OSError."""
    async with asyncio.timeout(SECONDS_TO_ANSWER):
        reader, writer = await asyncio.open_connection("127.0.0.1", contact.port)
        try:
            writer.write(f"{contact.secret}\n".encode())
            return msgspec.json.decode(await reader.readline(), type=Status), reader, writer
        except BaseException as error:
            writer.close()
            if isinstance(error, msgspec.DecodeError):
                raise ConnectionAbortedError("the table has closed") from None
            raise

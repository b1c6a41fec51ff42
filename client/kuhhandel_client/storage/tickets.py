"""A ticket holds the token of a seat. A running client locks its own, so two get two seats."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec import Meta, Struct

from kuhhandel.protocol.requests import SHORTEST_TOKEN
from kuhhandel.protocol.values import Id
from kuhhandel.system.files import decode, read_bytes, write_atomically
from kuhhandel.text import NAME_LENGTH, clean, likeness
from kuhhandel.text.problems import Problem

if TYPE_CHECKING:
    from filelock import BaseFileLock

_SIZE_LIMIT = 16 * 1024


def new_token() -> str:
    return secrets.token_urlsafe(24)


class _Written(Struct):
    table: Id
    token: Annotated[str, Meta(min_length=SHORTEST_TOKEN, max_length=200)]
    name: str


class Ticket:
    """One that cannot be written still works, for as long as the program runs."""

    def __init__(
        self, token: str, name: str, path: Path | None = None, *, new: bool = False
    ) -> None:
        self.token = token
        self.name = name
        self.new = new
        self._path = path
        self._lock: BaseFileLock | None = None

    def hold(self) -> bool:
        """False if another client is using it."""
        from filelock import FileLock, Timeout

        assert self._path
        lock = FileLock(self._path.with_suffix(".lock"), thread_local=False, mode=0o600)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        except (OSError, NotImplementedError):  # A disk that takes no locks.
            return True
        self._lock = lock
        return True

    def write(self, table: str) -> None:
        if self._path:
            with suppress(OSError):
                written = _Written(table, self.token, self.name)
                write_atomically(self._path, msgspec.json.encode(written))

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    def tear_up(self) -> None:
        with suppress(OSError):
            if self._path:
                self._path.unlink(missing_ok=True)
                self.release()
                self._path.with_suffix(".lock").unlink(missing_ok=True)


class Tickets:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def waiting(self, table: str) -> list[str]:
        """The names whose seats at this table no running client is using."""
        names = []
        for ticket in self._for(table):
            if ticket.hold():
                names.append(ticket.name)
                ticket.release()
        return names

    def take(self, table: str, name: str, *, insist: bool = False) -> Ticket:
        """This name's ticket, else (unless insisting) any that is free, else a new one."""
        for ticket in sorted(self._for(table), key=lambda t: likeness(t.name) != likeness(name)):
            if (not insist or likeness(ticket.name) == likeness(name)) and ticket.hold():
                return ticket
        return self.issue(table, name)

    def issue(self, table: str, name: str) -> Ticket:
        ticket = Ticket(new_token(), name, self._folder / f"{secrets.token_hex(8)}.json", new=True)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        ticket.hold()
        ticket.write(table)
        return ticket

    def _for(self, table: str) -> Iterator[Ticket]:
        for path in sorted(self._folder.glob("*.json")):
            with suppress(Problem, msgspec.DecodeError, RecursionError):
                text = decode(read_bytes(path, _SIZE_LIMIT), path)
                written = msgspec.json.decode(text, type=_Written)
                if written.table == table:
                    yield Ticket(written.token, clean(written.name, NAME_LENGTH), path)

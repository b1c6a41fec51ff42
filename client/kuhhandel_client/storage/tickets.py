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
from kuhhandel.system.files import homes, read_text, spare_home, write_atomically
from kuhhandel.text import NAME_LENGTH, clean, likeness
from kuhhandel.text.problems import Problem

if TYPE_CHECKING:
    from filelock import BaseFileLock

_SIZE_LIMIT = 16 * 1024


def new_token() -> str:
    return secrets.token_urlsafe(24)


class _Written(Struct, omit_defaults=True):
    table: Id
    token: Annotated[str, Meta(min_length=SHORTEST_TOKEN, max_length=200)]
    name: str
    hosting: bool = False
    host_key: str = ""


def _read(path: Path) -> _Written | None:
    try:
        return msgspec.json.decode(read_text(path, _SIZE_LIMIT), type=_Written)
    except (Problem, msgspec.DecodeError, RecursionError):
        return None


class Ticket:
    """One that cannot be written still works, for as long as the program runs.

    One without a path is kept by somebody else, such as a browser.
    """

    def __init__(
        self, token: str, name: str, path: Path | None = None, *, new: bool = False
    ) -> None:
        self.token = token
        self.name = name
        self.new = new
        # Whether its holder opened the table.
        self.hosting = False
        # The token is sent to no other. Empty until the first visit.
        self.host_key = ""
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

    def write(self, table: str) -> bool:
        """Make sure that its file is there and whole. False if it cannot be."""
        if self._path is None:
            return True
        written = _Written(table, self.token, self.name, self.hosting, self.host_key)
        if _read(self._path) != written:
            try:
                write_atomically(self._path, msgspec.json.encode(written))
            except OSError:
                return False
        return True

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    def tear_up(self) -> None:
        with suppress(OSError):
            if self._path:
                self._path.unlink(missing_ok=True)
                self.release()
                self._path.with_suffix(".lock").unlink(missing_ok=True)


def _new_ticket(folder: Path, name: str) -> Ticket:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    ticket = Ticket(new_token(), name, folder / f"{secrets.token_hex(8)}.json", new=True)
    ticket.hold()
    return ticket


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
        ticket = _new_ticket(self._folder, name)
        if not ticket.write(table):
            with suppress(OSError):
                if (spare := _new_ticket(spare_home() / "tickets", name)).write(table):
                    ticket.tear_up()
                    return spare
                spare.tear_up()
        return ticket

    def take_for_hosting(self, table: str, name: str) -> Ticket:
        ticket = self.take(table, name)
        for other in self._for(table):
            # Two who share a laptop may take turns to open a saved game.
            other.hosting = False
            other.write(table)
        ticket.hosting = True
        ticket.write(table)
        return ticket

    def take_over(self, table: str, name: str) -> Ticket:
        """The hosting player's ticket, even from a frozen client that holds it. Never a guest's."""
        for ticket in self._for(table):
            if ticket.hosting and name not in self.waiting(table):
                ticket.hold()
                return ticket
        return self.take_for_hosting(table, name)

    def damaged(self) -> list[Path]:
        """The files that cannot be read, so that there is no telling which table's they were."""
        return [path for path in self._files() if _read(path) is None]

    def _files(self) -> list[Path]:
        folders = self._folder, *(spare / "tickets" for spare in homes()[1:])
        return [path for folder in folders for path in sorted(folder.glob("*.json"))]

    def _for(self, table: str) -> Iterator[Ticket]:
        for path in self._files():
            if (written := _read(path)) and written.table == table:
                ticket = Ticket(written.token, clean(written.name, NAME_LENGTH), path)
                ticket.hosting, ticket.host_key = written.hosting, written.host_key
                yield ticket

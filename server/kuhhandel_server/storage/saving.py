"""A running game on disk: its record, and beside it the table that is playing it.

A line is handed to the system before anyone hears of its move, so killing the host loses
nothing. When the disk fails, play goes on from memory and a retry writes everything again.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout

from kuhhandel import record
from kuhhandel.record import GameKind, Header, Note, Played, encode_line
from kuhhandel.system.files import games_folder, tables_folder, write_atomically, write_elsewhere
from kuhhandel.text.problems import N_, Problem
from kuhhandel_server.settings import SavedTable

_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)


def lock_game(table_file: Path) -> FileLock:
    """Become the game's only host, until the lock is released or this process ends."""
    lock = FileLock(table_file.with_suffix(".lock"), blocking=False, thread_local=False, mode=0o600)
    try:
        table_file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout:
        raise Problem(N_("That game is already being hosted: join it instead")) from None
    except (OSError, NotImplementedError):
        pass  # Saving will fail on this disk too, and that is reported to the players.
    return lock


class Unsaved(NamedTuple):
    """What is left of a game that the games folder would not take in full."""

    record_file: Path
    finished: bool
    moves: int
    # How many of them resuming would bring back. None if it cannot be resumed.
    moves_resumable: int | None
    # The whole record, if another place took it.
    copy: Path | None


class GameSaver:
    def __init__(self, record_file: Path, table_file: Path, lock: FileLock, text: bytes) -> None:
        self.record_file = record_file
        self.text = bytearray(text)
        # Whether the disk holds all that memory does.
        self.saved = False
        self._table_file = table_file
        self._lock = lock
        self._table = b""
        self._unsynced = False
        self._finished = False
        self._copy: Path | None = None

    @classmethod
    def open(cls, header: Header) -> "GameSaver":
        table_file = tables_folder() / f"{header.id}.json"
        record_file = games_folder() / header.file_name
        if header.kind == GameKind.LESSON:
            return _LessonSaver(record_file, table_file, encode_line(header))
        return cls(record_file, table_file, lock_game(table_file), encode_line(header))

    def append(self, entry: Played | Note) -> None:
        line = encode_line(entry)
        self.text += line
        if not self.saved:
            return
        try:
            # Opened afresh each time, so that a file deleted under us is noticed.
            descriptor = os.open(self.record_file, _APPEND)
            try:
                self.saved = os.write(descriptor, line) == len(line)
            finally:
                os.close(descriptor)
        except OSError:
            self.saved = False
        self._unsynced = True

    def save_table(self, table: SavedTable) -> None:
        data = msgspec.json.encode(table) + b"\n"
        if data == self._table:
            return
        self._table = data
        if self.saved:
            try:
                write_atomically(self._table_file, data)
            except OSError:
                self.saved = False

    def retry_saving(self) -> None:
        if self.saved:
            return
        with suppress(OSError, Problem):
            if not self._lock.is_locked:
                # Lock before writing: another host may have resumed the game meanwhile.
                self._lock = lock_game(self._table_file)
            write_atomically(self.record_file, bytes(self.text))
            if self._finished:
                self._delete_table_file()
            else:
                write_atomically(self._table_file, self._table)
            self.saved = True

    def sync(self) -> None:
        """Make the record safe from a power cut too. This is slow: call it from a thread."""
        if self._unsynced:
            self._unsynced = False
            with suppress(OSError), os.fdopen(os.open(self.record_file, _APPEND), "wb") as file:
                os.fsync(file)

    def game_ended(self) -> None:
        """Call before anyone is told. If the end is not on disk, nothing may resume this game."""
        if not self.saved:
            self.close(finished=True)

    def close(self, *, finished: bool) -> None:
        """Release the game's lock. A finished one can no longer be resumed."""
        self._finished |= finished
        self.retry_saving()
        if self._finished and (self.saved or self._lock.is_locked):
            # Even if the end was not saved: resuming would reopen a game whose hands all have seen.
            with suppress(OSError):
                self._delete_table_file()
        if not self.saved:
            self._copy = self._copy or write_elsewhere(self.record_file.name, bytes(self.text))
        self._lock.release()

    def unsaved(self) -> Unsaved:
        """How a game that is not saved stands, once it is closed."""
        resumable = None
        with suppress(OSError, Problem):
            if not self._finished and self._table_file.exists():
                on_disk = self.record_file.read_bytes()
                resumable = _moves(on_disk[: on_disk.rfind(b"\n") + 1])
        return Unsaved(self.record_file, self._finished, _moves(self.text), resumable, self._copy)

    def _delete_table_file(self) -> None:
        self._table_file.unlink(missing_ok=True)
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


class _LessonSaver(GameSaver):
    """Writes nothing: a lesson is never continued, and the learner keeps a copy if it ends."""

    def __init__(self, record_file: Path, table_file: Path, text: bytes) -> None:
        # The lock is never taken, so it leaves no file either.
        super().__init__(record_file, table_file, FileLock(table_file), text)
        self.saved = True

    def append(self, entry: Played | Note) -> None:
        self.text += encode_line(entry)

    def save_table(self, table: SavedTable) -> None:
        pass

    def close(self, *, finished: bool) -> None:
        pass


def _moves(text: bytes | bytearray) -> int:
    return record.parse(text.decode(errors="replace")).outcome().moves

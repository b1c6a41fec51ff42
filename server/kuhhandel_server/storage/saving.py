"""A table on disk: its seats and settings in one file, and each game's record in another.

What the home folder will not take goes to the spare one, and moves back once there is room.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kuhhandel.record import Note, Played, encode_line
from kuhhandel.system.files import find, home, write_home_or_spare
from kuhhandel.text.problems import Problem
from kuhhandel_server.storage.lock import TableLock
from kuhhandel_server.storage.saved_table import SavedTable

_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)


class RecordFile:
    def __init__(self, name: str, text: bytes) -> None:
        self.name = name
        self.text = bytearray(text)
        # The file that holds all of the text, if any does.
        self.path: Path | None = None

    @property
    def home_path(self) -> Path:
        return home() / "games" / self.name

    def append(self, entry: Played | Note) -> None:
        line = encode_line(entry)
        self.text += line
        path, self.path = self.path, None
        if path:
            with suppress(OSError):
                # Opened afresh each time, so that a file deleted under us is noticed.
                descriptor = os.open(path, _APPEND)
                try:
                    self.path = path if os.write(descriptor, line) == len(line) else None
                finally:
                    os.close(descriptor)

    def sync(self) -> bool:
        """Whether it is now safe from a power cut. This is slow, and may run in a thread."""
        if path := self.path:
            with suppress(OSError), os.fdopen(os.open(path, _APPEND), "wb") as file:
                os.fsync(file)
                return True
        return False


class Saver:
    def __init__(
        self, table_id: str, lock: TableLock, revision: int = 0, copies: Iterable[Path] = ()
    ) -> None:
        """`revision` and `copies` are of a table that is on disk already."""
        # The latest game's is last. Earlier ones stay until they are in the games folder.
        self.records: list[RecordFile] = []
        self._name = f"tables/{table_id}.json"
        self._lock = lock
        self._revision = revision
        self._copies = list(copies)
        self._table: SavedTable | None = None
        self._encoded = b""
        self._table_saved = self._table_at_home = True

    @property
    def game_saved(self) -> bool:
        """Whether a resume would bring back the latest game in full."""
        return self._table_saved and all(record.path for record in self.records[-1:])

    @property
    def all_saved(self) -> bool:
        return self._table_saved and all(record.path for record in self.records)

    def begin_record(self, name: str, text: bytes) -> RecordFile:
        self.records = [each for each in self.records if each.path != each.home_path]
        self.records.append(record := RecordFile(name, text))
        self._write_record(record)
        return record

    def append(self, entry: Played | Note) -> None:
        record = self.records[-1]
        was_saved = record.path is not None
        record.append(entry)
        if was_saved and record.path is None:
            self._write_record(record)

    def sync_failed(self) -> None:
        """The system may have dropped any line since the last sync, so write them all again."""
        self.records[-1].path = None
        self._write_record(self.records[-1])

    def save_table(self, table: SavedTable) -> None:
        # Compared as bytes, since the settings change in place.
        if (encoded := msgspec.json.encode(table)) != self._encoded:
            self._table, self._encoded = table, encoded
            self._write_table()

    def retry(self) -> None:
        for record in self.records:
            if record.path != record.home_path:
                self._write_record(record)
        if not self._table_at_home:
            self._write_table()

    def forbid_resuming(self) -> bool:
        """Delete the saved table, which needs no room. False if a copy is left."""
        try:
            # The spare copy goes last: while it is there, an outdated one at home is ignored.
            for file in [*self._copies, *find(self._name)]:
                file.unlink(missing_ok=True)
        except OSError:
            return False
        self._copies = []
        return True

    def close(self) -> None:
        if self.records and self.records[-1].path and not self.records[-1].sync():
            self.sync_failed()
        self.retry()
        self._lock.release(for_good=not find(self._name))

    def _write_record(self, record: RecordFile) -> None:
        record.path = self._write(f"games/{record.name}", bytes(record.text)) or record.path

    def _write_table(self) -> None:
        assert self._table
        if not self._table.worth_resuming and self.forbid_resuming():
            self._table_saved = self._table_at_home = True
            self._lock.release(for_good=True)
            return
        if self._table.record and not self.records[-1].path:
            # What is on disk is of more use than a table without its whole record.
            self._table_saved = self._table_at_home = False
            return
        self._revision += 1
        data = msgspec.json.encode(replace(self._table, revision=self._revision))
        path = self._write(self._name, data + b"\n")
        self._table_saved, self._table_at_home = path is not None, path == home() / self._name
        if self._table_at_home:
            self._delete_copies(but=home() / self._name)
        elif not (path or self._table.record):
            # What is on disk is a game that has ended, and whose hands all have seen.
            self.forbid_resuming()

    def _delete_copies(self, but: Path) -> None:
        for file in set(self._copies) - {but}:
            with suppress(OSError):
                file.unlink()

    def _write(self, name: str, data: bytes) -> Path | None:
        try:
            # Another host may have resumed the table while this one could take no lock.
            self._lock.take()
        except Problem:
            return None
        return write_home_or_spare(name, data)


class LessonSaver(Saver):
    """Writes nothing: a lesson is never continued, and the learner keeps a copy if it ends."""

    game_saved = all_saved = True

    def _write(self, name: str, data: bytes) -> None:
        return None

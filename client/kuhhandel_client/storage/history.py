"""The finished games in the games folder, each once.

Checking a record against the rules takes milliseconds, too long to do for every game at every
look. So each file's summary is kept in an index, for as long as the file stays as it was. The
index holds nothing that the records do not: deleting it costs time and nothing else.
"""

import errno
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC
from pathlib import Path
from typing import NamedTuple, TypeAlias

import msgspec

from kuhhandel import __version__, record
from kuhhandel.record.standings import Spellings, Summary, summarise
from kuhhandel.record.unfinished import refuse_if_secret, unfinished_records
from kuhhandel.system import files
from kuhhandel.system.files import FileProblem
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.storage.merged_names import names_file, read_spellings

# Another version may summarise differently, so it starts afresh.
_SIGNATURE = f"kuhhandel {__version__} index 3\n".encode()
_INDEX_LIMIT = 64 * 1024 * 1024

_Stamp: TypeAlias = tuple[int, int, int]
# By path, in bytes because a file's name need not be valid text.
_Index: TypeAlias = dict[bytes, tuple[_Stamp, Summary]]


class PastGame(NamedTuple):
    file: Path
    summary: Summary


class History(NamedTuple):
    # Latest first, then those without a date.
    games: list[PastGame]
    spellings: Spellings
    problems: list[tuple[Path, FileProblem]]

    @property
    def summaries(self) -> list[Summary]:
        return [game.summary for game in self.games]


def open_for_review(file: Path) -> record.Record:
    """Raises Problem if the record is bad, or if its hands are still secret."""
    read = record.read(file)
    refuse_if_secret(read)
    read.outcome()
    return read


def index_game(file: Path) -> None:
    """Summarise a game as it ends, so that games do not pile up for the first look."""
    with suppress(OSError):
        stamp = _stamp(file)
        if summary := try_summary(file):
            _save_index(_load_index() | {os.fsencode(file): (stamp, summary)})


def try_summary(file: Path) -> Summary | None:
    """For other processes to run: a Problem would not survive the way back."""
    try:
        return summarise(record.read(file))
    except FileProblem:
        return None


class Archive:
    """One look at the folder. What the index knows is there at once; `read` adds the rest."""

    def __init__(self) -> None:
        self._saved = _load_index()
        self._index: _Index = {}
        self._known: dict[Path, Summary] = {}
        self._problems: dict[Path, FileProblem] = {}
        self._resumable = {each.header.id for each in unfinished_records()}
        self.unread: dict[Path, _Stamp] = {}
        # Our files' names begin with the date, so the latest games are read first.
        for file in sorted(self._files(), key=lambda file: file.name, reverse=True):
            try:
                stamp = _stamp(file)
            except OSError as error:
                self._unreadable(error)
                continue
            saved = self._saved.get(os.fsencode(file))
            if saved and saved[0] == stamp:
                self._keep(file, *saved)
            else:
                self.unread[file] = stamp

    def read(
        self, summaries: Callable[[list[Path]], Iterable[Summary | None]] | None = None
    ) -> Iterator[Path]:
        """Read the unread files, pausing after each. `summaries` may share out the work."""
        unread = list(self.unread)
        found = summaries(unread) if summaries else map(try_summary, unread)
        for file, summary in zip(unread, found, strict=True):
            stamp = self.unread.pop(file)
            if summary:
                self._keep(file, stamp, summary)
            else:
                self._diagnose(file, stamp)
            yield file

    def save(self) -> None:
        if self._index != self._saved:
            self._saved = dict(self._index)
            _save_index(self._index)

    def history(self) -> History:
        games: dict[str, PastGame] = {}
        # Of several copies, the one with the shortest name is likeliest to be the original.
        known = sorted(self._known.items(), key=lambda item: (len(item[0].name), str(item[0])))
        for file, summary in known:
            if summary.finished and summary.key not in self._resumable:
                games.setdefault(summary.key, PastGame(file, summary))
        problems = dict(self._problems)
        for file, summary in known:
            if summary.key not in games and summary.key not in self._resumable:
                cause = Problem(N_("The record stops before the end of the game"))
                problems[file] = FileProblem(file, None, cause)
        try:
            spellings = read_spellings()
        except FileProblem as problem:
            spellings, problems[names_file()] = Spellings(), problem
        ordered = sorted(games.values(), key=_latest_first)
        return History(ordered, spellings, sorted(problems.items()))

    def _files(self) -> Iterator[Path]:
        for folder, folders, names in os.walk(files.games_folder(), onerror=self._unreadable):
            folders[:] = [name for name in folders if not name.startswith(".")]
            yield from (Path(folder, name) for name in names if not name.startswith("."))

    def _keep(self, file: Path, stamp: _Stamp, summary: Summary) -> None:
        self._known[file] = summary
        self._index[os.fsencode(file)] = stamp, summary

    def _diagnose(self, file: Path, stamp: _Stamp) -> None:
        try:
            self._keep(file, stamp, summarise(record.read(file)))
        except FileProblem as problem:
            # A host may be halfway through a line, and resuming forgives a torn one.
            if not any(file.stem.endswith(f"-{game}") for game in self._resumable):
                self._problems[file] = problem

    def _unreadable(self, error: OSError) -> None:
        file = Path(error.filename)
        if isinstance(error, FileNotFoundError) and file == files.games_folder():
            return
        cause = Problem(N_("The file cannot be read ({why})"), why=error.strerror)
        self._problems[file] = FileProblem(file, None, cause)


def _latest_first(game: PastGame) -> tuple[float, str]:
    if when := game.summary.when:
        return -when.replace(tzinfo=when.tzinfo or UTC).timestamp(), game.file.name
    return float("inf"), game.file.name


def _stamp(file: Path) -> _Stamp:
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        # Reading a pipe would wait for ever.
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL), file)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _index_file() -> Path:
    return files.home() / "history.index"


def _sealed(body: bytes) -> bytes:
    return _SIGNATURE + zlib.crc32(body).to_bytes(4) + body


def _load_index() -> _Index:
    with suppress(FileProblem, msgspec.DecodeError):
        data = files.read_bytes(_index_file(), _INDEX_LIMIT)
        body = data[len(_sealed(b"")) :]
        if data == _sealed(body):
            return msgspec.msgpack.decode(body, type=_Index)
    return {}


def _save_index(index: _Index) -> None:
    with suppress(OSError):
        files.write_atomically(_index_file(), _sealed(msgspec.msgpack.encode(index)))

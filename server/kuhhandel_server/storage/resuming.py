"""Finding the tables that can be resumed, and reading one back."""

import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from kuhhandel.record import Record
from kuhhandel.record.unfinished import TABLE_BYTES, furthest_copy
from kuhhandel.rules import Game
from kuhhandel.system.files import FileProblem, NoSuchFile, find, read_text
from kuhhandel.text import TITLE_LENGTH, clean
from kuhhandel.text.problems import N_, Problem
from kuhhandel_server.storage.lock import TableLock
from kuhhandel_server.storage.saved_table import SavedTable
from kuhhandel_server.storage.saving import Saver

# After this long, a table that was between games is no longer tonight's.
SECONDS_OF_AN_EVENING = 12 * 3600


class SavedGame(NamedTuple):
    file: Path
    table: SavedTable
    # When it was last saved, in seconds since the epoch.
    played: float
    # A table that is between games has none of these.
    record: Record | None = None
    game: Game | None = None
    text: str = ""


class _Copy(NamedTuple):
    file: Path
    table: SavedTable


def saved_games() -> tuple[list[SavedGame], list[Problem]]:
    """The tables that can be resumed, latest first, and what is wrong with any that cannot."""
    tables, problems = _copies_by_table()
    games = []
    for copies in tables.values():
        try:
            saved = _read_game(*copies[-1])
        except (NoSuchFile, FileNotFoundError):
            continue  # Deleting a record is how its owner gets rid of a game.
        except Problem as problem:
            problems.append(problem)
            continue
        tonight = time.time() - saved.played < SECONDS_OF_AN_EVENING
        if saved.game or (tonight and saved.table.worth_resuming):
            games.append(saved)
        else:
            with suppress(OSError):
                for copy in copies:
                    copy.file.unlink()
    return sorted(games, key=lambda saved: saved.played, reverse=True), problems


def reopen(file: Path) -> tuple[SavedGame, Saver]:
    """Lock a table before reading its game, since another host may have been adding moves."""
    # The file may have moved between the home folder and the spare one since it was listed.
    found = (each for each in find("tables/*.json") if each.name == file.name)
    table_id = _read_table(next(found, file)).settings.id
    lock = TableLock(table_id)
    lock.take()
    try:
        if not (copies := _copies_by_table()[0].get(table_id)):
            raise NoSuchFile(file)
        saved = _read_game(*copies[-1])
    except Problem:
        lock.release()
        raise
    return saved, Saver(table_id, lock, saved.table.revision, (copy.file for copy in copies))


def _copies_by_table() -> tuple[dict[str, list[_Copy]], list[Problem]]:
    """Each table's latest copy is last."""
    tables, problems = defaultdict[str, list[_Copy]](list), list[Problem]()
    for file in find("tables/*.json"):
        try:
            table = _read_table(file)
            tables[table.settings.id].append(_Copy(file, table))
        except NoSuchFile:
            pass
        except Problem as problem:
            problems.append(problem)
    for copies in tables.values():
        copies.sort(key=lambda copy: copy.table.revision)
    return tables, problems


def _read_table(file: Path) -> SavedTable:
    try:
        return msgspec.json.decode(read_text(file, TABLE_BYTES), type=SavedTable)
    except (msgspec.DecodeError, RecursionError) as error:
        detail = clean(str(error), TITLE_LENGTH * 2)
        cause = Problem(N_("A field is missing or wrong ({detail})"), detail=detail)
        raise FileProblem(file, None, cause) from None


def _read_game(file: Path, table: SavedTable) -> SavedGame:
    if table.record is None:
        return SavedGame(file, table, file.stat().st_mtime)
    path, text, record = furthest_copy(table.record)
    if len(table.seats) != len(record.header.players):
        raise FileProblem(file, None, Problem(N_("The seats do not match the record")))
    return SavedGame(file, table, path.stat().st_mtime, record, record.outcome(), text)

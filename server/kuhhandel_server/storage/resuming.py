"""Finding the games that can be resumed, and reading one back."""

import re
from pathlib import Path
from typing import NamedTuple

import msgspec

from kuhhandel import record
from kuhhandel.protocol.values import ID_PATTERN
from kuhhandel.rules import Event, Game
from kuhhandel.system.files import (
    FileProblem,
    NoSuchFile,
    decode,
    games_folder,
    read_bytes,
    tables_folder,
)
from kuhhandel.text import TITLE_LENGTH, clean
from kuhhandel.text.problems import N_, Problem
from kuhhandel_server.settings import SavedTable
from kuhhandel_server.storage.saving import GameSaver, lock_game

_TABLE_BYTES = 64 * 1024


class SavedGame(NamedTuple):
    file: Path
    table: SavedTable
    header: record.Header
    game: Game
    events: list[Event]
    text: str
    # When its last move was saved, in seconds since the epoch.
    played: float


def saved_games() -> tuple[list[SavedGame], list[Problem]]:
    """The games that can be resumed, latest first, and what is wrong with any that cannot."""
    games, problems = [], []
    for file in tables_folder().glob("*.json"):
        try:
            games.append(_read(file))
        except NoSuchFile:
            pass  # Deleting a record is how its owner gets rid of a game.
        except Problem as problem:
            problems.append(problem)
    return sorted(games, key=lambda saved: saved.played, reverse=True), problems


def reopen(file: Path) -> tuple[SavedGame, GameSaver]:
    """Lock a game before reading it, since another host may have been adding moves."""
    lock = lock_game(file)
    try:
        saved = _read(file)
    except Problem:
        lock.release()
        raise
    return saved, GameSaver(games_folder() / saved.table.record, file, lock, saved.text.encode())


def _read(file: Path) -> SavedGame:
    try:
        table = msgspec.json.decode(decode(read_bytes(file, _TABLE_BYTES), file), type=SavedTable)
    except (msgspec.DecodeError, RecursionError) as error:
        detail = clean(str(error), TITLE_LENGTH * 2)
        cause = Problem(N_("A field is missing or wrong ({detail})"), detail=detail)
        raise FileProblem(file, None, cause) from None
    path = games_folder() / table.record
    text, parsed = _whole_lines(path)
    # The lock is named after this file, so a renamed copy would let two hosts write one record.
    if file.stem != parsed.header.id or not re.fullmatch(ID_PATTERN, file.stem):
        raise FileProblem(file, None, Problem(N_("The file is not named for its game")))
    if len(table.seats) != len(parsed.header.players):
        raise FileProblem(file, None, Problem(N_("The seats do not match the record")))
    game, events = parsed.header.new_game(), []
    for step in parsed.steps():
        game = step.game
        events += step.events
    return SavedGame(file, table, parsed.header, game, events, text, path.stat().st_mtime)


def _whole_lines(path: Path) -> tuple[str, record.Record]:
    """The record without a last line that was torn as it was written. Nobody saw that move."""
    data = read_bytes(path, record.SIZE_LIMIT)
    try:
        text = decode(data, path)
        return text.rstrip() + "\n", record.parse(text, path)
    except FileProblem:
        text = decode(data[: data.rfind(b"\n") + 1] or data, path)
        return text, record.parse(text, path)

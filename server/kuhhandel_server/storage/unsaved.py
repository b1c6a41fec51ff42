"""What is left of a game that the games folder would not take in full."""

from pathlib import Path
from typing import NamedTuple

from kuhhandel_server.storage.resuming import saved_games
from kuhhandel_server.storage.saving import RecordFile


class Unsaved(NamedTuple):
    record_file: Path
    # How many moves the players have seen. None if the game is over.
    moves: int | None
    # How many of them resuming would bring back. None if it cannot be resumed.
    moves_resumable: int | None
    # The whole record, if the spare folder took it.
    copy: Path | None

    @classmethod
    def of(cls, record: RecordFile, moves: int | None) -> "Unsaved":
        games = (each.game for each in saved_games()[0] if each.table.record == record.name)
        game = next(games, None)
        return cls(record.home_path, moves, game.moves if game else None, record.path)

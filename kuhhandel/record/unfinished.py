"""The records of games that this machine can still resume, whose cards must stay hidden."""

from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import msgspec

from kuhhandel.record.entries import Played
from kuhhandel.record.lines import SIZE_LIMIT, parse
from kuhhandel.record.replaying import Record
from kuhhandel.rules import DECK_MONEY, Bid, Move, Over, Pass
from kuhhandel.system.files import FileProblem, NoSuchFile, decode, find, read_bytes, read_text
from kuhhandel.text.problems import N_, Problem

TABLE_BYTES = 64 * 1024
# That is three auctions or more, which no two games have in common down to the money cards.
_MOVES_BEYOND_CHANCE = 12


class Copy(NamedTuple):
    file: Path
    text: str
    record: Record


def furthest_copy(name: str) -> Copy:
    """Of a record that may be in the home folder, the spare one or both. Raises FileProblem."""
    copies, problems = [], list[FileProblem]()
    for file in find(f"games/{name}"):
        try:
            copies.append(_whole_lines(file))
        except FileProblem as problem:
            problems.append(problem)
    if not copies:
        raise problems[0] if problems else NoSuchFile(name)
    return max(copies, key=lambda copy: len(copy.record.entries))


def unfinished_records() -> list[Record]:
    records = []
    for table in find("tables/*.json"):
        for name in _records_of(table):
            with suppress(FileProblem):
                record = furthest_copy(name).record
                if not isinstance(record.outcome().phase, Over):
                    records.append(record)
    return records


def refuse_if_secret(record: Record) -> None:
    """Raises FileProblem for any copy of a game that can be resumed, even an edited one."""
    if any(_is_copy(record, running) for running in unfinished_records()):
        secret = N_("This game can still be resumed, so its cards stay hidden until it ends")
        raise FileProblem(record.file, None, Problem(secret))


class _Table(msgspec.Struct):
    record: str | None


def _records_of(table: Path) -> list[str]:
    try:
        name = msgspec.json.decode(read_text(table, TABLE_BYTES), type=_Table).record
    except (FileProblem, msgspec.DecodeError, RecursionError):
        # A damaged table can be mended, and in formats 1 and 2 it is named for its game.
        return [file.name for file in find("games/*.jsonl") if file.stem.endswith(f"-{table.stem}")]
    return [name] if name else []


def _is_copy(record: Record, running: Record) -> bool:
    if record.header.id == running.header.id:
        return True
    pairs = zip(_without_bidding(record), _without_bidding(running), strict=False)
    shared = [played.move for played, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    if not any(map(_shows_money, shared)):
        return False
    end = record.outcome().phase
    return len(shared) >= _MOVES_BEYOND_CHANCE or not isinstance(end, Over) or end.early


def _shows_money(move: Move) -> bool:
    return hasattr(move, "cards") or getattr(move, "card", None) in DECK_MONEY


def _without_bidding(record: Record) -> list[Played]:
    return [each for each in record.moves if not isinstance(each.move, Bid | Pass)]


def _whole_lines(file: Path) -> Copy:
    """Without a last line that was torn as it was written. Nobody saw that move."""
    data = read_bytes(file, SIZE_LIMIT)
    try:
        text = decode(data, file)
        return Copy(file, text.rstrip() + "\n", parse(text, file))
    except FileProblem:
        text = decode(data[: data.rfind(b"\n") + 1] or data, file)
        return Copy(file, text, parse(text, file))

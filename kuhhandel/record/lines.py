"""Reading and writing a record's lines."""

from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec import Struct

from kuhhandel.record.entries import Note, Played
from kuhhandel.record.fields import fields_of, typed
from kuhhandel.record.header import Header, header_fields, read_header
from kuhhandel.record.replaying import Record
from kuhhandel.rules import Move, Seat
from kuhhandel.system.files import FileProblem, read_text
from kuhhandel.text.problems import N_, Problem

SIZE_LIMIT = 16 * 1024 * 1024


def encode_line(entry: Header | Played | Note) -> bytes:
    match entry:
        case Played():
            mover = {} if entry.seat is None else {"seat": entry.seat}
            fields: object = mover | msgspec.to_builtins(entry.move)
        case Header():
            fields = header_fields(entry)
        case Note():
            fields = entry.fields
    return msgspec.json.encode(fields) + b"\n"


def read(path: Path) -> Record:
    """Raises FileProblem, naming the file, the line and the cause."""
    return parse(read_text(path, SIZE_LIMIT), path)


def parse(text: str, file: object = "") -> Record:
    header = None
    entries: dict[int, Played | Note] = {}
    # Not splitlines: a name may hold characters that it would split at.
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            if header is None:
                header = read_header(fields_of(line))
            else:
                entries[number] = _usual_entry(line) if len(line) < 200 else _entry(fields_of(line))
        except Problem as cause:
            if header:
                # An illegal move further up is the first thing wrong.
                Record(header, entries, file).outcome()
            raise FileProblem(file, number, cause) from None
    if header is None:
        raise FileProblem(file, 1, Problem(N_("The file is empty")))
    return Record(header, entries, file)


class _Mover(Struct):
    seat: Seat | None = None


@lru_cache(maxsize=8192)
def _usual_entry(line: str) -> Played | Note:
    """Most lines recur, within a game and between games, and decoding costs more than playing."""
    return _entry(fields_of(line))


def _entry(fields: dict[str, Any]) -> Played | Note:
    if "move" in fields:
        return Played(typed(fields, _Mover).seat, typed(fields, cast(type[Move], Move)))
    if "kuhhandel" in fields and "players" in fields:
        raise Problem(N_("A second game starts here: keep each game in a file of its own"))
    return Note(fields)

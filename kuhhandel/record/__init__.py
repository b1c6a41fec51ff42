"""Games as JSON Lines: a header, then a move or a note a line. See docs/dev/record-format.md."""

from kuhhandel.record.entries import BOT_TOOK_SEAT, ENDED_EARLY, RENAMED, SEAT_GIVEN, Note, Played
from kuhhandel.record.header import FORMAT, VARIANT_FORMAT, GameKind, Header
from kuhhandel.record.lines import SIZE_LIMIT, encode_line, parse, read
from kuhhandel.record.replaying import AppliedEntry, Record

__all__ = [
    "BOT_TOOK_SEAT",
    "ENDED_EARLY",
    "FORMAT",
    "RENAMED",
    "SEAT_GIVEN",
    "SIZE_LIMIT",
    "VARIANT_FORMAT",
    "AppliedEntry",
    "GameKind",
    "Header",
    "Note",
    "Played",
    "Record",
    "encode_line",
    "parse",
    "read",
]

"""Games as JSON Lines: a header, then a move or a note a line. See docs/record-format.md."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from kuhhandel import rules
from kuhhandel.rules import Event, Game, HouseRules, Move, Refusal, Seat
from kuhhandel.rules.refusals import SENTENCES
from kuhhandel.system.files import FileProblem, decode, read_bytes
from kuhhandel.text import NAME_LENGTH, TITLE_LENGTH, clean
from kuhhandel.text.problems import N_, Problem

FORMAT = 1
SIZE_LIMIT = 16 * 1024 * 1024
# The notes that we write.
ENDED_EARLY = "ended_early"
BOT_TOOK_SEAT = "bot_took_seat"
SEAT_GIVEN = "seat_given"

_BOT = " (bot)"
_T = TypeVar("_T")


class Header(Struct, frozen=True, omit_defaults=True, kw_only=True):
    kuhhandel: Annotated[int, Meta(ge=1)]
    players: Annotated[
        tuple[str, ...], Meta(min_length=rules.FEWEST_PLAYERS, max_length=rules.MOST_PLAYERS)
    ]
    first: Seat
    id: str = ""
    # ISO 8601, with the offset of the host's time zone.
    date: str = ""
    table: str = ""
    bots: tuple[Seat, ...] = ()
    house_rules: HouseRules = HouseRules()

    def new_game(self) -> Game:
        return rules.new_game(len(self.players), self.first, self.house_rules)

    @property
    def file_name(self) -> str:
        """The same for every copy of a game, and harmless whoever wrote the header."""
        return re.sub(r"[^0-9A-Za-z-]", "", f"{self.date[:10]}-{self.id[:32]}") + ".jsonl"


_OPTIONAL = {each.name: each.type for each in msgspec.structs.fields(Header) if not each.required}


class Played(NamedTuple):
    seat: Seat | None
    move: Move


class Note(NamedTuple):
    """A line without a move."""

    fields: Mapping[str, Any]

    @property
    def ends_game(self) -> bool:
        return self.fields.get("note") == ENDED_EARLY

    def rename(self, players: tuple[str, ...]) -> tuple[str, ...]:
        """The players from here on, for a note may give a seat to somebody else."""
        kind, seat, name = map(self.fields.get, ("note", "seat", "name"))
        if not (isinstance(seat, int) and 0 <= seat < len(players)):
            return players
        if kind == BOT_TOOK_SEAT:
            # What the bot goes on to win is not the leaver's.
            name = clean(players[seat], NAME_LENGTH - len(_BOT)) + _BOT
        elif kind != SEAT_GIVEN or not isinstance(name, str):
            return players
        return (*players[:seat], clean(name, NAME_LENGTH) or players[seat], *players[seat + 1 :])


class AppliedEntry(NamedTuple):
    """A line that changed the game, with the game after it."""

    entry: Played | Note
    game: Game
    events: list[Event]


class Record(NamedTuple):
    header: Header
    # By line number, for errors to name.
    entries: Mapping[int, Played | Note]
    file: object = ""

    def steps(self) -> Iterator[AppliedEntry]:
        """Play the record through the rules. Raises FileProblem at an illegal move."""
        game = self.header.new_game()
        for line, entry in self.entries.items():
            if isinstance(entry, Played):
                try:
                    game, events = rules.play(game, entry.seat, entry.move)
                except Refusal as refusal:
                    raise FileProblem(self.file, line, self._explain(entry, refusal)) from None
                yield AppliedEntry(entry, game, events)
            elif entry.ends_game and not isinstance(game.phase, rules.Over):
                game, events = rules.finish(game, early=True)
                yield AppliedEntry(entry, game, events)

    def outcome(self) -> Game:
        game = self.header.new_game()
        for step in self.steps():
            game = step.game
        return game

    def _explain(self, played: Played, refusal: Refusal) -> Problem:
        name = dict[Seat | None, str](enumerate(self.header.players)).get(played.seat, "")
        return Problem(SENTENCES[refusal.reason], name=name, amount=refusal.amount)


def encode_line(entry: Header | Played | Note) -> bytes:
    match entry:
        case Header():
            fields: object = entry
        case Note():
            fields = entry.fields
        case Played(None, move):
            fields = move
        case Played(seat, move):
            fields = {"seat": seat, **msgspec.to_builtins(move)}
    return msgspec.json.encode(fields) + b"\n"


def read(path: Path) -> Record:
    """Raises FileProblem, naming the file, the line and the cause."""
    return parse(decode(read_bytes(path, SIZE_LIMIT), path), path)


def parse(text: str, file: object = "") -> Record:
    header = None
    entries: dict[int, Played | Note] = {}
    # Not splitlines: a name may hold characters that it would split at.
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            if header is None:
                header = _header(_fields(line))
            else:
                entries[number] = _usual_entry(line) if len(line) < 200 else _entry(_fields(line))
        except Problem as cause:
            if header:
                # An illegal move further up is the first thing wrong.
                Record(header, entries, file).outcome()
            raise FileProblem(file, number, cause) from None
    if header is None:
        raise FileProblem(file, 1, Problem(N_("The file is empty")))
    return Record(header, entries, file)


def _fields(line: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(line, type=dict[str, Any])
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise Problem(N_("The line is not one whole JSON object")) from None


def _header(fields: dict[str, Any]) -> Header:
    version = fields.get("kuhhandel")
    if version is None:
        raise Problem(N_("This is not a Kuhhandel record"))
    if isinstance(version, int) and version > FORMAT:
        newer = N_("The record is in the newer format {format}: upgrade Kuhhandel to read it")
        raise Problem(newer, format=version)
    header = _typed({key: value for key, value in fields.items() if _usable(key, value)}, Header)
    if header.first >= len(header.players):
        raise Problem(N_("The first player is not at the table"))
    return msgspec.structs.replace(
        header,
        players=tuple(clean(name, NAME_LENGTH) or "?" for name in header.players),
        id=clean(header.id, TITLE_LENGTH),
        date=clean(header.date, TITLE_LENGTH),
        table=clean(header.table, TITLE_LENGTH),
        bots=tuple(seat for seat in header.bots if seat < len(header.players)),
    )


def _usable(key: str, value: object) -> bool:
    """Another program may mean something else by an optional key; replaying needs none of them."""
    try:
        msgspec.convert(value, _OPTIONAL.get(key, object))
    except msgspec.ValidationError:
        return False
    return True


class _Mover(Struct):
    seat: Seat | None = None


@lru_cache(maxsize=8192)
def _usual_entry(line: str) -> Played | Note:
    """Most lines recur, within a game and between games, and decoding costs more than playing."""
    return _entry(_fields(line))


def _entry(fields: dict[str, Any]) -> Played | Note:
    if "move" in fields:
        return Played(_typed(fields, _Mover).seat, _typed(fields, cast(type[Move], Move)))
    if "kuhhandel" in fields and "players" in fields:
        raise Problem(N_("A second game starts here: keep each game in a file of its own"))
    return Note(fields)


def _typed(fields: dict[str, Any], kind: type[_T]) -> _T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        detail = clean(str(error), TITLE_LENGTH * 2)
        raise Problem(N_("A field is missing or wrong ({detail})"), detail=detail) from None

"""A record's first line: who plays by which rules, and decoration that replaying does not need."""

import re
from enum import StrEnum, auto
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from kuhhandel import rules
from kuhhandel.record.fields import typed, wrong_field
from kuhhandel.rules import CLASSIC, Game, HouseRules, Seat, Variant
from kuhhandel.text import NAME_LENGTH, TITLE_LENGTH, clean
from kuhhandel.text.problems import N_, Problem

FORMAT = 1
# Any game but the classic one is written in this, since a reader of format 1 would misread it.
VARIANT_FORMAT = 2


class GameKind(StrEnum):
    LAN = auto()
    SOLO = auto()
    LESSON = auto()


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
    kind: GameKind | None = None
    bots: tuple[Seat, ...] = ()
    # By seat, the level of each bot that the host runs, and None for anyone else.
    levels: tuple[str | None, ...] = ()
    house_rules: HouseRules = HouseRules()
    variant: Variant = CLASSIC

    def new_game(self) -> Game:
        return rules.new_game(len(self.players), self.first, self.house_rules, self.variant)

    @property
    def classic(self) -> bool:
        return self.variant.is_classic(len(self.players))

    @property
    def file_name(self) -> str:
        """The same for every copy of a game, and harmless whoever wrote the header."""
        return re.sub(r"[^0-9A-Za-z-]", "", f"{self.date[:10]}-{self.id[:32]}") + ".jsonl"


_DECORATION = {
    field.name: field.type
    for field in msgspec.structs.fields(Header)
    if field.name in ("id", "date", "table", "kind", "bots", "levels")
}


def header_fields(header: Header) -> dict[str, Any]:
    """As it is written: in the oldest format that holds the game."""
    fields: dict[str, Any] = msgspec.to_builtins(header)
    if header.house_rules == HouseRules():
        fields.pop("house_rules", None)
    if header.classic:
        fields.pop("variant", None)
        return fields | {"kuhhandel": FORMAT}
    return fields | {"kuhhandel": VARIANT_FORMAT, "variant": header.variant}


def read_header(fields: dict[str, Any]) -> Header:
    """Raises Problem. A rule must be known and right; decoration that is not is left out."""
    version = fields.get("kuhhandel")
    if version is None:
        raise Problem(N_("This is not a Kuhhandel record"))
    if isinstance(version, int) and version > VARIANT_FORMAT:
        newer = N_("The record is in the newer format {format}: upgrade Kuhhandel to read it")
        raise Problem(newer, format=version)
    usable = {key: value for key, value in fields.items() if _usable(key, value)}
    if version != VARIANT_FORMAT:
        # Format 1 has no such key, so there it is another program's decoration.
        usable.pop("variant", None)
    header = typed(usable, Header)
    _check_rules(header, usable)
    seats = len(header.players)
    levels = tuple(level and clean(level, NAME_LENGTH) for level in header.levels)
    return msgspec.structs.replace(
        header,
        players=tuple(clean(name, NAME_LENGTH) or "?" for name in header.players),
        id=clean(header.id, TITLE_LENGTH),
        date=clean(header.date, TITLE_LENGTH),
        table=clean(header.table, TITLE_LENGTH),
        bots=tuple(seat for seat in header.bots if seat < seats),
        levels=levels if len(levels) == seats else (),
    )


def _check_rules(header: Header, fields: dict[str, Any]) -> None:
    if header.kuhhandel == VARIANT_FORMAT and "variant" not in fields:
        raise wrong_field("Object missing required field `variant`")
    if header.kuhhandel == FORMAT and not header.classic:
        raise Problem(N_("A game of two or six players needs format 2"))
    if header.first >= len(header.players):
        raise Problem(N_("The first player is not at the table"))
    if any(seat >= len(header.players) for seat in header.variant.head_start):
        raise Problem(N_("A player with a head start is not at the table"))


def _usable(key: str, value: object) -> bool:
    """Another program may mean something else by a key that is only decoration."""
    try:
        msgspec.convert(value, _DECORATION.get(key, object))
    except msgspec.ValidationError:
        return False
    return True

"""The next game as the lobby has set it up: its variant, and the header that it starts from."""

from datetime import datetime

from msgspec.structs import replace

from kuhhandel import record
from kuhhandel.protocol.characters import character_named
from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.settings import Settings, new_id
from kuhhandel.record import GameKind
from kuhhandel.rules import Seat, Variant
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.seating import Seating


def hand_out_head_starts(settings: Settings, seating: Seating) -> None:
    """Settings name seats. Once those are filled, each head start belongs to whoever sits there."""
    seats = settings.variant.head_start
    if seats and max(seats) < len(seating.players):
        for seat in seats:
            seating.players[seat].set_head_start(True)
        settings.variant = replace(settings.variant, head_start=())


def next_variant(settings: Settings, seating: Seating) -> Variant:
    seats = tuple(seat for seat, player in enumerate(seating.players) if player.head_start)
    if seats == settings.variant.head_start:
        return settings.variant
    return replace(settings.variant, head_start=seats)


def next_header(settings: Settings, seating: Seating, first: Seat, now: float) -> record.Header:
    players = seating.players
    levels = tuple(map(_recorded_level, players))
    return record.Header(
        kuhhandel=record.FORMAT,
        players=tuple(each.name for each in players),
        first=first,
        id=new_id(),
        date=datetime.fromtimestamp(now).astimezone().isoformat("T", "seconds"),
        table=settings.name,
        kind=_kind(settings),
        bots=tuple(seat for seat, each in enumerate(players) if each.kind != MemberKind.PERSON),
        levels=levels if any(levels) else (),
        house_rules=settings.house_rules,
        variant=next_variant(settings, seating),
    )


def _recorded_level(player: Member) -> str | None:
    """In a record, a level beside a character's name means that character."""
    namesake = character_named(player.name) != player.character
    return None if namesake else player.level


def _kind(settings: Settings) -> GameKind:
    if settings.lesson:
        return GameKind.LESSON
    return GameKind.LAN if settings.lan else GameKind.SOLO

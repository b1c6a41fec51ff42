"""What the pages say of the people and bots at a table."""

from kuhhandel.protocol.news import MemberKind, Profile, TableState
from kuhhandel.rules import Seat, View
from kuhhandel_client.art import PORTRAITS
from kuhhandel_client.i18n import _, pgettext
from kuhhandel_client.words import terms


def note(player: Profile) -> str:
    if player.stand_in:
        return _("bot stands in")
    if player.away:
        return _("away")
    if player.kind == MemberKind.PERSON:
        return _("reading") if player.reading else _("hints") * player.hints
    return f"{terms.stars(player.level or '')} {_('bot')}".lstrip()


def seat_note(table: TableState, player: Profile) -> str:
    """With the head start, which the herds mark in their own way."""
    ahead = player in table.players and table.players.index(player) in table.variant.head_start
    return ", ".join(filter(None, (pgettext("herds", "head start") * ahead, note(player))))


def who_is_ready(table: TableState) -> str:
    """The other people who have come back to the lobby for another game."""
    people = (p for p in table.players if p.kind == MemberKind.PERSON and p.id != table.you)
    names = ", ".join(each.name for each in people if not (each.away or each.reading))
    return names and _("Ready for another game: {names}").format(names=names)


def portrait(player: Profile) -> str:
    """The name of a picture, or empty."""
    return player.character if player.character in PORTRAITS else ""


def absent_seats(table: TableState, view: View | None) -> list[Seat]:
    """Those for whom a bot could stand in, and first whoever the game is waiting for."""
    awaited = view.awaited if view else []
    seats = (
        seat
        for seat, player in enumerate(table.players)
        if (player.away or player.reading or player.idle)
        and not player.stand_in
        and seat != table.seat
    )
    return sorted(seats, key=lambda seat: seat not in awaited)

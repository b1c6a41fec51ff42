"""The lines after the header: moves, and notes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kuhhandel.rules import Move, Seat
from kuhhandel.text import NAME_LENGTH, clean

# The notes that we write.
ENDED_EARLY = "ended_early"
BOT_TOOK_SEAT = "bot_took_seat"
SEAT_GIVEN = "seat_given"
RENAMED = "renamed"

_BOT = " (bot)"


class Played(NamedTuple):
    seat: Seat | None
    move: Move


class Note(NamedTuple):
    """A line without a move."""

    fields: Mapping[str, Any]

    @property
    def ends_game(self) -> bool:
        return self.fields.get("note") == ENDED_EARLY

    def seat_changed(self, players: int) -> Seat | None:
        """The seat that this note gives to somebody else or to a new name, if any."""
        kind, seat, name = map(self.fields.get, ("note", "seat", "name"))
        changes = kind == BOT_TOOK_SEAT or (kind in (SEAT_GIVEN, RENAMED) and isinstance(name, str))
        return seat if changes and isinstance(seat, int) and 0 <= seat < players else None

    def rename(self, players: tuple[str, ...]) -> tuple[str, ...]:
        """The players from here on."""
        if (seat := self.seat_changed(len(players))) is None:
            return players
        if self.fields["note"] == BOT_TOOK_SEAT:
            # What the bot goes on to win is not the leaver's.
            name = clean(players[seat], NAME_LENGTH - len(_BOT)) + _BOT
        else:
            name = self.fields["name"]
        return (*players[:seat], clean(name, NAME_LENGTH) or players[seat], *players[seat + 1 :])

"""Whether a person is there. A connection is only how they reach their seat at the moment."""

from dataclasses import dataclass
from typing import Protocol

from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import News
from kuhhandel.protocol.requests import Hello

# A locked phone may wake for a few seconds by itself, which ends no absence.
SECONDS_TO_BE_BACK = 10


class Link(Protocol):
    """A connection, as the table sees it."""

    # What limits are counted by: an address, or a browser guest.
    origin: str
    # Whether this is a person at the host's own keyboard.
    local: bool
    # When it last brought anything.
    heard_at: float

    def send(self, message: News) -> None: ...

    def hang_up(self, reason: GoodbyeReason | None) -> None:
        """Close the connection. No further request of its reaches the table."""


@dataclass
class Presence:
    link: Link | None = None
    # Of the latest connection, also once it has ended.
    origin: str = ""
    local: bool = False
    hello: Hello | None = None
    # Whatever has happened since, they have not seen.
    missing_since: float | None = None
    # Counts their absences, so that the table can wait for each just once.
    absences: int = 0
    long_away: bool = False
    # They are at the last game's result or review.
    reading: bool = False
    _back_at: float = 0.0

    @property
    def confirms_time_up(self) -> bool:
        return bool(self.link and self.hello and self.hello.confirms_time_up)

    def connect(self, link: Link, hello: Hello) -> None:
        self.link, self.origin, self.local, self.hello = link, link.origin, link.local, hello
        self.long_away = self.reading = False
        self._back_at = link.heard_at + SECONDS_TO_BE_BACK

    def disconnect(self) -> None:
        if link := self.link:
            self.link, self.missing_since = None, link.heard_at
            self.absences += link.heard_at >= self._back_at

    def note_move(self) -> None:
        self._back_at = 0.0

    def mark_long_away(self) -> None:
        self.long_away = True

    def has_had_a_later(self, hello: Hello) -> bool:
        last = self.hello
        return last is not None and hello.run == last.run and hello.attempt < last.attempt

    def is_in_another_window(self, hello: Hello) -> bool:
        return bool(self.link and self.hello and self.hello.run != hello.run)

"""One person, program or bot at the table, and the connection that reaches them."""

from dataclasses import dataclass, field
from typing import Protocol

from kuhhandel.protocol.characters import character_named
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import MemberKind, News, Profile
from kuhhandel.protocol.requests import Hello
from kuhhandel_server.storage.saved_table import Score


class Link(Protocol):
    """A connection, as the table sees it."""

    # What limits are counted by: an address, or a browser guest.
    origin: str
    # Whether this is a person at the host's own keyboard.
    local: bool

    def send(self, message: News) -> None: ...

    def hang_up(self, reason: GoodbyeReason | None) -> None:
        """Close the connection. No further request of its reaches the table."""


@dataclass(eq=False)
class Member:
    """Read the fields freely. Only the methods here, Seating and Tonight change them."""

    id: int
    name: str
    kind: MemberKind
    token_digest: str = ""
    level: str | None = None
    # For a bot that took over a seat: the token digest of the player who left it.
    left_by: str = ""
    link: Link | None = None
    # These three are of their latest connection.
    origin: str = ""
    local: bool = False
    confirms_time_up: bool = False
    # The `run` and `attempt` of their latest Hello.
    last_hello: tuple[int, int] = (0, 0)
    idle: bool = False
    stand_in: bool = False
    # Whether the stand-in plays on when they reconnect, until they act.
    stand_in_stays: bool = False
    head_start: bool = False
    score: Score = field(default_factory=Score)

    @property
    def character(self) -> str | None:
        """A bot that took over a seat keeps the name that its player typed, and is none."""
        named_by_host = self.kind == MemberKind.BOT and not self.left_by
        return character_named(self.name) if named_by_host else None

    @property
    def away(self) -> bool:
        return self.kind != MemberKind.BOT and self.link is None

    @property
    def at_the_host(self) -> bool:
        return self.kind == MemberKind.PERSON and self.link is not None and self.link.local

    @property
    def played_by_host(self) -> bool:
        return self.kind == MemberKind.BOT or self.stand_in

    @property
    def unattended(self) -> bool:
        """Away, with no stand-in: nobody moves for this seat."""
        return self.away and not self.stand_in

    def connect(self, link: Link, hello: Hello) -> None:
        self.link, self.origin, self.local = link, link.origin, link.local
        self.confirms_time_up = hello.confirms_time_up
        self.last_hello = hello.run, hello.attempt

    def has_sent_a_later(self, hello: Hello) -> bool:
        run, attempt = self.last_hello
        return hello.run == run and hello.attempt < attempt

    def disconnect(self) -> None:
        self.link = None

    def set_head_start(self, on: bool) -> None:
        self.head_start = on

    def mark_idle(self) -> None:
        self.idle = True

    def call_stand_in(self, *, by_owner: bool) -> None:
        # A program cannot be asked to say that it is back.
        self.stand_in, self.stand_in_stays = True, by_owner and self.kind == MemberKind.PERSON

    def mark_active(self) -> None:
        """They play for themselves again."""
        self.idle = self.stand_in = self.stand_in_stays = False

    def become_bot(self, level: str) -> None:
        self.left_by, self.token_digest = self.token_digest, ""
        self.kind, self.level, self.score = MemberKind.BOT, level, Score()
        self.head_start = self.confirms_time_up = False
        self.disconnect()
        self.mark_active()

    def profile(self) -> Profile:
        return Profile(
            self.id,
            self.name,
            self.kind,
            self.level,
            self.away,
            self.idle,
            self.stand_in,
            self.score.wins,
            self.score.points,
            self.character,
        )

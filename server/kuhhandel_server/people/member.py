"""One person, program or bot at the table, whatever connection or device they come by."""

from dataclasses import dataclass, field

from kuhhandel.protocol.characters import character_named
from kuhhandel.protocol.news import MemberKind, Profile
from kuhhandel.rules import Seat
from kuhhandel_server import limits
from kuhhandel_server.people.presence import Link, Presence
from kuhhandel_server.storage.saved_table import SavedSeat, Score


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
    # Those of the devices that they have moved from, earliest first.
    former_tokens: tuple[str, ...] = ()
    # The seat that was given away while they were absent, and that they can ask for.
    had_seat: Seat | None = None
    presence: Presence = field(default_factory=Presence)
    # Until a game begins, they may turn out to be somebody who has a seat already.
    newcomer: bool = False
    # The table has waited so long for their move that anyone may call a stand-in.
    idle: bool = False
    stand_in: bool = False
    # Whether the stand-in plays on when they reconnect, until they act.
    stand_in_stays: bool = False
    head_start: bool = False
    hints: bool = False
    score: Score = field(default_factory=Score)

    @property
    def link(self) -> Link | None:
        return self.presence.link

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

    @property
    def absent(self) -> bool:
        """Nobody is looking at the game for this seat."""
        return (self.away or self.presence.reading) and not self.stand_in

    def move_to(self, token_digest: str) -> None:
        """An earlier device can take the seat back from a later one, but not the reverse."""
        tokens = (*self.former_tokens, self.token_digest)
        earlier = tokens[: tokens.index(token_digest)] if token_digest in tokens else tokens
        self.former_tokens, self.token_digest = earlier[: limits.FORMER_DEVICES], token_digest

    def set_head_start(self, on: bool) -> None:
        self.head_start = on

    def set_hints(self, on: bool) -> None:
        self.hints = on

    def mark_idle(self) -> None:
        self.idle = True

    def call_stand_in(self, *, stays: bool = True) -> None:
        # A program cannot be asked to say that it is back.
        self.stand_in, self.stand_in_stays = True, stays and self.kind == MemberKind.PERSON

    def mark_active(self) -> None:
        """They play for themselves again."""
        self.idle = self.stand_in = self.stand_in_stays = False

    def become_bot(self, level: str) -> None:
        self.left_by, self.token_digest = self.token_digest, ""
        self.kind, self.level, self.score = MemberKind.BOT, level, Score()
        self.head_start = self.hints = False
        self.former_tokens, self.presence = (), Presence()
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
            self.presence.reading and not self.away,
            self.presence.long_away,
            self.had_seat is not None,
            self.newcomer,
            self.hints,
        )

    def saved(self) -> SavedSeat:
        return SavedSeat(*(getattr(self, each) for each in SavedSeat.__struct_fields__))

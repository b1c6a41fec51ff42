"""Who is in the room, who sits where, and who owns the table."""

import hashlib
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from kuhhandel.protocol.codes import Denial, Parting
from kuhhandel.protocol.news import MemberKind, News, Profile
from kuhhandel.rules import MOST_PLAYERS, Seat
from kuhhandel.text import NAME_LENGTH, clean, distinct, likeness

BOT_NAMES = ("Berta", "Otto", "Greta", "Fritz", "Lotte", "Hugo")


class Denied(Exception):
    def __init__(self, reason: Denial) -> None:
        super().__init__(reason)
        self.reason = reason


class Link(Protocol):
    """A connection, as the table sees it."""

    # What limits are counted by: an address, or a browser guest.
    origin: str
    # Whether this is a person at the host's own keyboard.
    local: bool

    def send(self, message: News) -> None: ...

    def part(self, reason: Parting | None) -> None:
        """Hang up. The table hears no more of this link."""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass(eq=False)
class Member:
    id: int
    name: str
    kind: MemberKind
    token_digest: str = ""
    level: str | None = None
    link: Link | None = None
    idle: bool = False
    stand_in: bool = False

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
    def missed(self) -> bool:
        return self.away and not self.stand_in

    def give_way_to_bot(self, level: str) -> None:
        self.kind, self.level, self.token_digest, self.link = MemberKind.BOT, level, "", None
        self.idle = self.stand_in = False

    def profile(self) -> Profile:
        return Profile(
            self.id, self.name, self.kind, self.level, self.away, self.idle, self.stand_in
        )


class Seating:
    def __init__(self) -> None:
        self.players: list[Member] = []
        self.spectators: list[Member] = []
        # The owner by right, who may be away.
        self.holder: Member | None = None
        # Whether the holder keeps the table even if someone joins on the host's machine.
        self.settled = False
        self._ids = count()

    @property
    def members(self) -> list[Member]:
        return self.players + self.spectators

    @property
    def full(self) -> bool:
        return len(self.players) >= MOST_PLAYERS

    @property
    def owner(self) -> Member | None:
        """Who gives the owner's commands now."""
        people = [each for each in self.players if each.kind == MemberKind.PERSON]
        here = [each for each in people if each.link]
        if people and not here:
            # If every token were lost, nobody else could hand the seats out again.
            return next((each for each in self.spectators if each.at_the_host), None)
        attentive = [each for each in here if not (each.idle or each.stand_in)] or here
        return self.holder if self.holder in attentive else next(iter(attentive), None)

    def seat_of(self, member: Member | None) -> Seat | None:
        return self.players.index(member) if member in self.players else None

    def by_id(self, number: int, among: list[Member]) -> Member:
        for member in among:
            if member.id == number:
                return member
        raise Denied(Denial.NO_SUCH_MEMBER)

    def by_token(self, token: str) -> Member | None:
        wanted = digest(token)
        return next((each for each in self.members if each.token_digest == wanted), None)

    def by_link(self, link: Link) -> Member | None:
        return next((each for each in self.members if each.link is link), None)

    def enter(self, name: str, kind: MemberKind, token_digest: str = "") -> Member:
        """Everyone comes in as a spectator."""
        name, names = clean(name, NAME_LENGTH), [each.name for each in self.members]
        if not name:
            taken = set(map(likeness, names))
            free = (each for each in BOT_NAMES if likeness(each) not in taken)
            name = "?" if kind == MemberKind.PERSON else next(free, BOT_NAMES[0])
        member = Member(next(self._ids), distinct(name, names), kind, token_digest)
        self.spectators.append(member)
        return member

    def has_room_for(self, kind: MemberKind) -> bool:
        return not self.full or self._spare_bot(kind) is not None

    def sit(self, member: Member) -> None:
        # The bot that played on under a leaver's name gives the seat back.
        bots = (each for each in self.players if each.kind == MemberKind.BOT)
        double = next((each for each in bots if each.name == member.name), None)
        if bot := double or (self.full and self._spare_bot(member.kind)):
            self.players[self.players.index(bot)] = member
        elif self.full:
            raise Denied(Denial.TABLE_FULL)
        else:
            self.players.append(member)
        self.spectators.remove(member)
        local = member.at_the_host
        if member.kind == MemberKind.PERSON and (
            self.holder is None or (local and not self.settled)
        ):
            self.holder, self.settled = member, local

    def take_over(self, seat: Seat, newcomer: Member) -> None:
        absent, self.players[seat] = self.players[seat], newcomer
        self.spectators.remove(newcomer)
        others = (each.name for each in self.members if each is not newcomer)
        newcomer.name = distinct(newcomer.name, others)
        self.disown(absent)

    def add_bot(self, level: str) -> Member:
        if self.full:
            raise Denied(Denial.TABLE_FULL)
        bot = self.enter("", MemberKind.BOT)
        bot.level = level
        self.sit(bot)
        return bot

    def remove(self, member: Member) -> None:
        (self.players if member in self.players else self.spectators).remove(member)
        self.disown(member)

    def disown(self, member: Member) -> None:
        if self.holder is member:
            people = (each for each in self.players if each.kind == MemberKind.PERSON)
            self.holder = next((each for each in people if each is not member), None)
            self.settled = False

    def _spare_bot(self, kind: MemberKind) -> Member | None:
        """Only a person can remove a bot, so a table without one makes room for the first."""
        if kind != MemberKind.PERSON or any(
            each.kind == MemberKind.PERSON for each in self.players
        ):
            return None
        return next((each for each in reversed(self.players) if each.kind == MemberKind.BOT), None)

"""Who is at the table, who sits where, and who owns the table."""

from dataclasses import replace
from itertools import count

from msgspec.structs import asdict

from kuhhandel.protocol.characters import CHARACTERS
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.settings import digest
from kuhhandel.rules import MOST_PLAYERS, Seat
from kuhhandel.text import NAME_LENGTH, clean, distinct, likeness
from kuhhandel_server.denied import Denied
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.presence import Link
from kuhhandel_server.storage.saved_table import SavedTable, Score

BOT_NAMES = tuple(character.name for character in CHARACTERS.values())


class Seating:
    def __init__(self) -> None:
        self.players: list[Member] = []
        self.spectators: list[Member] = []
        # Owns the table whenever they are present. `owner` says who acts for them meanwhile.
        self.rightful_owner: Member | None = None
        # Until this is set, a person who sits down at the host's machine becomes the owner.
        self._owner_is_fixed = False
        self._ids = count()
        # By token, because whoever leaves and comes again is a new Member.
        self._scores: dict[str, Score] = {}
        # The tokens that an owner has moved away from. Each can take the table back with the seat.
        self._owners_former_tokens: set[str] = set()

    @property
    def members(self) -> list[Member]:
        return self.players + self.spectators

    @property
    def displaced(self) -> list[Member]:
        return [each for each in self.spectators if each.had_seat is not None]

    @property
    def people(self) -> list[Member]:
        return [each for each in self.players if each.kind == MemberKind.PERSON]

    @property
    def owner(self) -> Member | None:
        """Who gives the owner's commands now."""
        return next(iter(self.line_of_command()), None)

    @property
    def owners_seat(self) -> Seat | None:
        owner = self.rightful_owner
        return owner.had_seat if owner in self.displaced else self.seat_of(owner)

    def line_of_command(self) -> list[Member]:
        """The owner if present, and then whoever would act for them, in turn."""
        here = [each for each in self.people if each.link]
        here.sort(key=lambda each: (each.idle or each.stand_in, each is not self.rightful_owner))
        # If every player has lost their token, someone must be able to let them back.
        at_the_host = [each for each in self.spectators if each.at_the_host and self.people]
        return here + at_the_host

    def seat_of(self, member: Member | None) -> Seat | None:
        return self.players.index(member) if member in self.players else None

    def by_id(self, number: int, among: list[Member]) -> Member:
        for member in among:
            if member.id == number:
                return member
        raise Denied(Denial.NO_SUCH_MEMBER)

    def by_token(self, token: str) -> Member | None:
        wanted = digest(token)
        known = (m for m in self.members if wanted in (m.token_digest, *m.former_tokens))
        return next(known, None)

    def by_name(self, name: str) -> Member | None:
        return next((each for each in self.members if likeness(each.name) == likeness(name)), None)

    def by_link(self, link: Link) -> Member | None:
        return next((each for each in self.members if each.link is link), None)

    def enter(self, name: str, kind: MemberKind, token_digest: str = "") -> Member:
        """Everyone comes in as a spectator."""
        # A player shares their name with the bot that they left their seat to.
        own_bot = self._bot_left_by(token_digest)
        names = [each.name for each in self.members if each is not own_bot]
        if not (name := clean(name, NAME_LENGTH)):
            taken = set(map(likeness, names))
            free = (each for each in BOT_NAMES if likeness(each) not in taken)
            name = "?" if kind == MemberKind.PERSON else next(free, BOT_NAMES[0])
        member = Member(next(self._ids), distinct(name, names), kind, token_digest)
        member.score = self._scores.get(token_digest, member.score)
        member.newcomer = kind == MemberKind.PERSON and token_digest not in self._scores
        self.spectators.append(member)
        return member

    def restore(self, table: SavedTable) -> None:
        for saved, among in ((table.seats, self.players), (table.displaced, self.spectators)):
            for each in saved:
                name = distinct(
                    clean(each.name, NAME_LENGTH) or "?", [m.name for m in self.members]
                )
                among.append(member := Member(next(self._ids), **asdict(each)))
                member.name = name
        for member in self.spectators[:]:
            if member.had_seat not in range(len(self.players)):
                self.spectators.remove(member)
        owners = [each for each in self.displaced if each.had_seat == table.owner]
        owners += [each for seat, each in enumerate(self.players) if seat == table.owner]
        self.hand_over(owners[0]) if owners else self._choose_new_owner()
        self._scores = table.unseated | {each.token_digest: each.score for each in self.displaced}
        self.keep_scores()

    def keep_scores(self) -> list[Score]:
        """The players' scores, which from now on outlast their seats."""
        self._scores |= {p.token_digest: p.score for p in self.players if p.token_digest}
        return [player.score for player in self.players]

    def unseated_scores(self) -> dict[str, Score]:
        seated = {player.token_digest for player in self.players}
        return {token: score for token, score in self._scores.items() if token not in seated}

    @property
    def is_full(self) -> bool:
        return len(self.players) >= MOST_PLAYERS

    def has_room_for(self, kind: MemberKind, token_digest: str) -> bool:
        return not self.is_full or bool(self._bot_left_by(token_digest) or self._spare_bot(kind))

    def sit(self, member: Member) -> None:
        own_bot = self._bot_left_by(member.token_digest)
        if bot := own_bot or (self.is_full and self._spare_bot(member.kind)):
            self.players[self.players.index(bot)] = member
        elif self.is_full:
            raise Denied(Denial.TABLE_FULL)
        else:
            self.players.append(member)
        self._stop_watching(member)
        local = member.at_the_host
        if member.kind == MemberKind.PERSON and (
            self.rightful_owner is None or (local and not self._owner_is_fixed)
        ):
            self.rightful_owner, self._owner_is_fixed = member, local

    def move(self, player: Member, seat: Seat) -> None:
        self.players.remove(player)
        self.players.insert(seat, player)

    def stand_up(self, member: Member) -> None:
        self.remove(member)
        self.spectators.append(member)

    def leave_to_bot(self, member: Member, level: str) -> None:
        """A bot plays on under the member's name, and they watch under the same."""
        spectator = replace(member, id=next(self._ids), former_tokens=())
        spectator.mark_active()
        self.spectators.append(spectator)
        member.become_bot(level)
        self._pass_ownership_from(member)

    def take_over(self, seat: Seat, member: Member) -> Member:
        """Gives whoever sat there. If they were absent, they can ask for the seat back."""
        before, self.players[seat] = self.players[seat], member
        returning, member.had_seat, member.newcomer = member.had_seat == seat, None, False
        promised = any(each.had_seat == seat for each in self.spectators)
        if before.kind == MemberKind.PERSON and not (returning or promised):
            before.had_seat = seat
        else:
            self._pass_ownership_from(before)
        if before.link or before.had_seat is not None:
            before.mark_active()
            self.spectators.append(before)
        self._stop_watching(member)
        return before

    def end_game(self) -> None:
        for member in self.players:
            member.mark_active()
        for member in self.displaced:
            member.had_seat = None
            if (member.link or member is self.rightful_owner) and not self.is_full:
                self.sit(member)
            elif member.away:
                self.remove(member)

    def merge(self, newcomer: Member, person: Member) -> None:
        """They are one and the same, who from now on is at the newcomer's screen."""
        if self.rightful_owner is newcomer:
            self.rightful_owner = person
        self.remove(newcomer)
        self.move_to_device(person, newcomer.token_digest)
        person.newcomer = False

    def move_to_device(self, person: Member, token_digest: str) -> None:
        if token_digest == person.token_digest:
            return
        if token_digest in self._owners_former_tokens:
            self._owners_former_tokens.remove(token_digest)
            self.hand_over(person)
        elif person is self.rightful_owner:
            self._owners_former_tokens.add(person.token_digest)
        self._scores.pop(person.token_digest, None)
        person.move_to(token_digest)

    def rename(self, member: Member, name: str) -> None:
        if self.by_name(name) not in (None, member):
            raise Denied(Denial.NAME_TAKEN)
        member.name = name

    def add_bot(self, level: str) -> Member:
        if self.is_full:
            raise Denied(Denial.TABLE_FULL)
        bot = self.enter("", MemberKind.BOT)
        bot.level = level
        self.sit(bot)
        return bot

    def remove(self, member: Member) -> None:
        (self.players if member in self.players else self.spectators).remove(member)
        self._pass_ownership_from(member)

    def hand_over(self, heir: Member) -> None:
        self.rightful_owner, self._owner_is_fixed = heir, True

    def _stop_watching(self, member: Member) -> None:
        self.spectators.remove(member)
        others = (each.name for each in self.members if each is not member)
        member.name = distinct(member.name, others)

    def _pass_ownership_from(self, member: Member) -> None:
        if self.rightful_owner is member:
            self._choose_new_owner()

    def _choose_new_owner(self) -> None:
        self.rightful_owner, self._owner_is_fixed = next(iter(self.people), None), False

    def _bot_left_by(self, token_digest: str) -> Member | None:
        bots = (each for each in self.players if token_digest and each.left_by == token_digest)
        return next(bots, None)

    def _spare_bot(self, kind: MemberKind) -> Member | None:
        """Only a person can remove a bot, so a table without one makes room for the first."""
        if kind != MemberKind.PERSON or self.people:
            return None
        return next((each for each in reversed(self.players) if each.kind == MemberKind.BOT), None)

"""Who is at the table, who sits where, and who owns the table."""

from dataclasses import replace
from itertools import count

from kuhhandel.protocol.characters import CHARACTERS
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.settings import digest
from kuhhandel.rules import MOST_PLAYERS, Seat
from kuhhandel.text import NAME_LENGTH, clean, distinct, likeness
from kuhhandel_server.denied import Denied
from kuhhandel_server.people.member import Link, Member
from kuhhandel_server.storage.saved_table import SavedSeat, SavedTable, Score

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
        # By token, because whoever was away for long returns as a new Member.
        self._scores: dict[str, Score] = {}

    @property
    def members(self) -> list[Member]:
        return self.players + self.spectators

    @property
    def owner(self) -> Member | None:
        """Who gives the owner's commands now."""
        people = [each for each in self.players if each.kind == MemberKind.PERSON]
        here = [each for each in people if each.link]
        if people and not here:
            # If every player has lost their token, someone must be able to give the seats out.
            return next((each for each in self.spectators if each.at_the_host), None)
        attentive = [each for each in here if not (each.idle or each.stand_in)] or here
        return (
            self.rightful_owner if self.rightful_owner in attentive else next(iter(attentive), None)
        )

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
        # A player shares their name with the bot that they left their seat to.
        own_bot = self._bot_left_by(token_digest)
        names = [each.name for each in self.members if each is not own_bot]
        if not (name := clean(name, NAME_LENGTH)):
            taken = set(map(likeness, names))
            free = (each for each in BOT_NAMES if likeness(each) not in taken)
            name = "?" if kind == MemberKind.PERSON else next(free, BOT_NAMES[0])
        member = Member(next(self._ids), distinct(name, names), kind, token_digest)
        member.score = self._scores.get(token_digest, member.score)
        self.spectators.append(member)
        return member

    def restore(self, table: SavedTable) -> None:
        for seat, each in enumerate(table.seats):
            name = distinct(clean(each.name, NAME_LENGTH) or "?", [p.name for p in self.players])
            member = Member(
                next(self._ids), name, each.kind, each.token_digest, each.level, each.left_by
            )
            member.head_start, member.score = each.head_start, each.score
            self.players.append(member)
            if seat == table.owner:
                self.hand_over(member)
        if self.rightful_owner is None:
            self._choose_new_owner()
        self._scores = dict(table.unseated)
        self.keep_scores()

    def saved_seats(self) -> list[SavedSeat]:
        return [
            SavedSeat(p.name, p.kind, p.token_digest, p.level, p.left_by, p.head_start, p.score)
            for p in self.players
        ]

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
        spectator = replace(member, id=next(self._ids))
        spectator.mark_active()
        self.spectators.append(spectator)
        member.become_bot(level)
        self._pass_ownership_from(member)

    def take_over(self, seat: Seat, newcomer: Member) -> None:
        absent, self.players[seat] = self.players[seat], newcomer
        self._stop_watching(newcomer)
        self._pass_ownership_from(absent)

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
        people = (each for each in self.players if each.kind == MemberKind.PERSON)
        self.rightful_owner, self._owner_is_fixed = next(people, None), False

    def _bot_left_by(self, token_digest: str) -> Member | None:
        bots = (each for each in self.players if token_digest and each.left_by == token_digest)
        return next(bots, None)

    def _spare_bot(self, kind: MemberKind) -> Member | None:
        """Only a person can remove a bot, so a table without one makes room for the first."""
        if kind != MemberKind.PERSON or any(
            each.kind == MemberKind.PERSON for each in self.players
        ):
            return None
        return next((each for each in reversed(self.players) if each.kind == MemberKind.BOT), None)

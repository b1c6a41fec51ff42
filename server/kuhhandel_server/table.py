"""The table: a lobby, then a game, then a lobby again. It has no sockets and never waits.

Whatever alters it ends in `changed`, which works out the consequences and tells everyone.
"""

from collections.abc import Callable
from datetime import datetime
from random import Random, SystemRandom

from kuhhandel import protocol, record
from kuhhandel.protocol.codes import Happening, Parting
from kuhhandel.protocol.news import Listing, MemberKind, TableState, WholeRecord
from kuhhandel.rules import Event, Game
from kuhhandel.system.interfaces import machine_name
from kuhhandel_server.absence import Absences
from kuhhandel_server.ledger import Ledger
from kuhhandel_server.match import Match
from kuhhandel_server.resuming import SavedGame
from kuhhandel_server.room import Room
from kuhhandel_server.seating import Member
from kuhhandel_server.settings import FORMAT, SavedSeat, SavedTable, Settings, new_id
from kuhhandel_server.timing import Time


class Table:
    def __init__(self, settings: Settings, time: Time, random: Random | None = None) -> None:
        self.settings = settings
        self.time = time
        self.room = Room()
        self.seating = self.room.seating
        self.match: Match | None = None
        # The last game, for whoever was away when it ended.
        self.finished: Match | None = None
        self.closed = False
        # Where guests can come in; the host fills these in.
        self.addresses: tuple[str, ...] = ()
        self.web_port: int | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._random = random or SystemRandom()
        self._absences = Absences(self.room, time, self.changed)
        self._owner: Member | None = None
        self._saving = True
        self._last_players: list[Member] = []
        self._resumed_over: Match | None = None
        # The last game's record, by the token of each player who was away when it was sent.
        self._owed: dict[str, WholeRecord] = {}
        # Games that ended while the disk was failing.
        self._unsaved: list[Ledger] = []

    def listing(self) -> Listing:
        return Listing(
            version=protocol.VERSION,
            id=self.settings.id,
            name=self.settings.name,
            machine=machine_name(),
            players=len(self.seating.players),
            started=self.match is not None,
            locked=bool(self.settings.passcode_digest),
        )

    def start(self) -> None:
        players = self.seating.players
        header = record.Header(
            kuhhandel=record.FORMAT,
            players=tuple(each.name for each in players),
            first=self._random.randrange(len(players)),
            id=new_id(),
            date=datetime.fromtimestamp(self.time.wall()).astimezone().isoformat("T", "seconds"),
            table=self.settings.name,
            bots=tuple(seat for seat, each in enumerate(players) if each.kind != MemberKind.PERSON),
            house_rules=self.settings.house_rules,
        )
        self._open(header.id, header.new_game(), [], Ledger.open(header))
        self.room.send_each(lambda member: self.room.story_for(self.seating.seat_of(member)))
        self.changed()

    def resume(self, saved: SavedGame, ledger: Ledger) -> None:
        for seat, each in enumerate(saved.table.seats):
            member = self.seating.enter(each.name, each.kind, each.token_digest)
            member.level = each.level
            self.seating.sit(member)
            if seat == saved.table.owner:
                self.seating.holder, self.seating.settled = member, True
        match = self._open(saved.file.stem, saved.game, saved.events, ledger)
        match.gathering = True
        self._resumed_over = match if match.over else None
        self.room.send_each(lambda _: self.room.story_for(None))
        self.changed()

    def catch_up(self, member: Member) -> None:
        """Send a member everything their seat may know."""
        assert member.link
        # By token, since whoever stays away for long comes back as a new member.
        played = [each.token_digest for each in self._last_players]
        owed = self._owed.pop(member.token_digest, None)
        if self.match:
            if owed:
                member.link.send(owed)
            member.link.send(self.room.story_for(self.seating.seat_of(member)))
        elif self.finished and member.token_digest in played:
            member.link.send(self.room.story_for(played.index(member.token_digest)))
            member.link.send(self._state_for(member))
            # A view goes by seat numbers, which mean something else once the seating changes.
            if self.seating.players == self._last_players:
                member.link.send(self.finished.update_for(member))
            member.link.send(WholeRecord(self.finished.ledger.text.decode()))
        else:
            member.link.send(self.room.talk())

    def changed(self) -> None:
        if self.closed:
            return
        if self._ready_to_start():
            self.start()
            return
        match = self.match
        if match:
            if not any(each.missed for each in self.seating.players):
                match.gathering = False
            match.ledger.keep_table(self._saved(match))
            if match.over and not match.gathering and match is self._resumed_over:
                # The host died as the game ended, so whoever came last has yet to see how.
                self.room.send_each(self._state_for)
                match.tell()
            if match.over and not match.gathering:
                self._conclude(match)
        self._absences.follow(playing=self.match is not None)
        self._announce_changes()
        self.room.send_each(self._state_for)
        if self.match:
            self.match.tell()
        self.on_change()

    def mend(self) -> None:
        """Try the disk again, if it has failed."""
        if self.closed or self._all_saved:
            return
        for ledger in self._ledgers:
            ledger.mend()
        self._unsaved = [ledger for ledger in self._unsaved if not ledger.sound]
        if self._all_saved:
            self.changed()

    def close(self, reason: Parting | None) -> None:
        """Without a reason, clients take it for an accident and wait for the table's return."""
        if self.closed:
            return
        self.closed = True
        self._absences.stop()
        if self.match:
            self.match.stop()
            self.match.ledger.close(finished=False)
        for ledger in self._unsaved:
            ledger.close(finished=True)
        for member in self.seating.members:
            if member.link:
                member.link.part(reason)
        self.on_change()

    @property
    def _ledgers(self) -> list[Ledger]:
        return [*self._unsaved, *([self.match.ledger] if self.match else [])]

    @property
    def _all_saved(self) -> bool:
        return all(ledger.sound for ledger in self._ledgers)

    def _open(self, game_id: str, game: Game, events: list[Event], ledger: Ledger) -> Match:
        self.room.begin_story(game_id, events)
        self.finished = None
        self.match = match = Match(
            game, ledger, self.room, self.settings, self.time, self._random, self.changed
        )
        ledger.keep_table(self._saved(match))
        ledger.mend()
        return match

    def _ready_to_start(self) -> bool:
        players, wanted = self.seating.players, self.settings.starts_at
        # The same players as last time are still reading their scores.
        fresh = any(each not in self._last_players for each in players)
        present = not any(each.away for each in players)
        return bool(wanted and not self.match and len(players) >= wanted and fresh and present)

    def _conclude(self, match: Match) -> None:
        match.stop()
        self.match, self.finished = None, match
        self._last_players = list(self.seating.players)
        for player in self.seating.players:
            player.idle = player.stand_in = False
        whole = WholeRecord(match.ledger.text.decode())
        self.room.send_each(lambda _: whole)
        self._owed = {each.token_digest: whole for each in self.seating.players if each.away}
        match.ledger.close(finished=True)
        if not match.ledger.sound:
            self._unsaved.append(match.ledger)

    def _announce_changes(self) -> None:
        owner = self.seating.owner
        if owner and owner is not self._owner:
            if self._owner:
                self.room.announce(Happening.NEW_OWNER, owner.name)
            self._owner = owner
        if (saving := self._all_saved) != self._saving:
            self._saving = saving
            self.room.announce(Happening.SAVING_AGAIN if saving else Happening.NOT_SAVING)

    def _state_for(self, member: Member | None) -> TableState:
        owner = self.seating.owner
        return TableState(
            id=self.settings.id,
            name=self.settings.name,
            you=member.id if member else None,
            owner=owner.id if owner else None,
            players=tuple(each.profile() for each in self.seating.players),
            spectators=tuple(each.profile() for each in self.seating.spectators),
            pace=self.settings.pace,
            house_rules=self.settings.house_rules,
            playing=self.match is not None,
            hold=self.match.hold if self.match else None,
            saving=self._saving,
            locked=bool(self.settings.passcode_digest),
            starts_at=self.settings.starts_at,
            addresses=self.addresses,
            port=self.settings.port,
            web_port=self.web_port,
        )

    def _saved(self, match: Match) -> SavedTable:
        seats = [SavedSeat(p.name, p.kind, p.token_digest, p.level) for p in self.seating.players]
        owner = self.seating.seat_of(self.seating.holder)
        return SavedTable(FORMAT, match.ledger.record_file.name, self.settings, seats, owner)

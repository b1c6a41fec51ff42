"""The table: a lobby, then a game, then a lobby again. It has no sockets and never waits.

Every change is made inside `with table.batch:`. When that ends, `_publish` works out the
consequences and sends what is new, once.
"""

from collections.abc import Callable
from random import Random, SystemRandom

from kuhhandel import protocol, record
from kuhhandel.protocol.codes import GoodbyeReason, Happening
from kuhhandel.protocol.news import Listing, TableState, WholeRecord
from kuhhandel.protocol.requests import Hello
from kuhhandel.protocol.settings import Settings
from kuhhandel.rules import Seat
from kuhhandel.system.interfaces import machine_name
from kuhhandel_server.batching import Batch, BatchedTime
from kuhhandel_server.match.match import Match
from kuhhandel_server.people.broadcaster import Broadcaster
from kuhhandel_server.people.claims import Claims
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.presence import Link
from kuhhandel_server.people.removals import Removals
from kuhhandel_server.people.seating import Seating
from kuhhandel_server.storage.lock import TableLock
from kuhhandel_server.storage.resuming import SavedGame
from kuhhandel_server.storage.saved_table import FORMAT, SavedTable
from kuhhandel_server.storage.saving import LessonSaver, Saver
from kuhhandel_server.storage.unsaved import Unsaved
from kuhhandel_server.table import lineup
from kuhhandel_server.table.absence import Absences
from kuhhandel_server.table.gone_back import GoneBack
from kuhhandel_server.table.past_games import PastGames
from kuhhandel_server.table.tonight import Tonight
from kuhhandel_server.timing import Time


class Table:
    def __init__(self, settings: Settings, time: Time, random: Random | None = None) -> None:
        self.settings = settings
        self.batch = Batch(self._publish)
        self.time: Time = BatchedTime(time, self.batch)
        self.seating = Seating()
        self.broadcaster = Broadcaster(self.seating, self.time)
        self.claims = Claims(self.seating)
        self.removals = Removals()
        self.gone_back = GoneBack(self.broadcaster)
        self.saver = (LessonSaver if settings.lesson else Saver)(
            settings.id, TableLock(settings.id)
        )
        self.match: Match | None = None
        # The last game, for whoever was away when it ended.
        self.finished: Match | None = None
        self.closed = False
        # Where guests can come in; the host fills these in.
        self.addresses: tuple[str, ...] = ()
        self.web_port: int | None = None
        self.on_change: Callable[[], None] = lambda: None
        self._random = random or SystemRandom()
        self._absences = Absences(self.broadcaster, self.time)
        self._tonight = Tonight(self.seating)
        self._owner: Member | None = None
        self._saving = True
        self._past = PastGames()
        # What everyone was last told. None if someone has yet to be told anything.
        self._published: TableState | None = None

    def unsaved_games(self) -> list[Unsaved]:
        """Those that are not in the games folder in full."""
        moves = {self.match.record: self.match.game.moves} if self.match else {}
        records = () if self.settings.lesson else self.saver.records
        # A game that is not saved may lack its table's file and not its record.
        return [
            Unsaved.of(each, moves.get(each))
            for each in records
            if each.path != each.home_path or (each in moves and not self.saver.game_saved)
        ]

    def listing(self) -> Listing:
        return Listing(
            version=protocol.VERSION,
            id=self.settings.id,
            name=self.settings.name,
            machine=machine_name(),
            players=len(self.seating.players),
            started=self.match is not None,
            locked=bool(self.settings.passcode_digest),
            web_port=self.web_port,
        )

    def start(self) -> None:
        # A lesson is scripted from its first seat.
        first = 0 if self.settings.lesson else self._random.randrange(len(self.seating.players))
        header = lineup.next_header(self.settings, self.seating, first, self.time.wall())
        with self.batch:
            self._open(record.Record(header, {}), header.file_name, record.encode_line(header))

    def resume(self, saved: SavedGame, saver: Saver) -> None:
        with self.batch:
            self.saver = saver
            self.seating.restore(saved.table)
            self._tonight.games = saved.table.games_played
            self.gone_back.expect_reports(saved.game.moves if saved.game else 0)
            if saved.record and saved.table.record:
                self.settings.variant = saved.record.header.variant
                self._open(saved.record, saved.table.record, saved.text.encode()).wait_for_players()
            else:
                self._past.players = list(self.seating.players)

    def welcome_back(self, member: Member, link: Link, hello: Hello) -> None:
        """On any connection, from any of their devices."""
        if member.link:
            member.link.hang_up(GoodbyeReason.REPLACED)
        was_missed = member.away or member.stand_in
        member.presence.disconnect()
        if not member.stand_in_stays:
            if was_missed:
                self.broadcaster.announce(Happening.BACK, member.name)
            member.mark_active()
        member.presence.connect(link, hello)
        self.catch_up(member)

    def give_seat(self, seat: Seat, member: Member) -> None:
        assert self.match
        before = self.seating.take_over(seat, member)
        self.match.note_seat_given(seat, member.name)
        self.broadcaster.announce(Happening.SEAT_GIVEN, member.name, before.name)
        for each in (member, before):
            if each.link:
                self.catch_up(each)

    def catch_up(self, member: Member) -> None:
        """Send a member everything their seat may know."""
        assert member.link
        self._published = None
        old_seat, owed = self._past.seat_of(member), self._past.take_owed(member)
        if self.match:
            if owed:
                member.link.send(owed)
            seat, since = self.seating.seat_of(member), member.presence.missing_since
            member.link.send(self.broadcaster.story_for(seat, since))
        elif self.finished and old_seat is not None:
            member.link.send(self.broadcaster.story_for(old_seat))
            member.link.send(self._state_for(member))
            # A view goes by seat numbers, which mean something else once the seating changes.
            if self.seating.players == self._past.players:
                member.link.send(self.finished.update_for(member))
            member.link.send(WholeRecord(self.finished.record.text.decode()))
        else:
            member.link.send(self.broadcaster.talk())

    def refresh(self) -> None:
        """Send the table's state again, after the host has changed how it can be reached."""
        with self.batch:
            self._published = None

    def retry_saving(self) -> None:
        if not self.closed:
            with self.batch:
                self.saver.retry()

    def adjourn(self) -> bool:
        """Stop for tonight, unless the game cannot be saved."""
        with self.batch:
            self.retry_saving()
            if self.match and self.saver.game_saved:
                self.close(GoodbyeReason.ADJOURNED)
        return self.closed

    def close(self, reason: GoodbyeReason | None) -> None:
        """Without a reason, clients treat it as a lost connection and keep reconnecting."""
        if self.closed:
            return
        self.closed = True
        self._absences.stop()
        if self.match:
            self.match.stop()
        elif reason:
            # The evening is over, and with it tonight's score.
            self._tonight.games = 0
            self._save()
        self.saver.close()
        if any(
            game.moves is not None and game.moves_resumable is None for game in self.unsaved_games()
        ):
            # Nobody should wait for a game that cannot be resumed.
            reason = GoodbyeReason.CLOSED
        for member in self.seating.members:
            if member.link:
                member.link.hang_up(reason)
        self.on_change()

    def _publish(self) -> None:
        if self.closed:
            return
        while granted := self.claims.next_granted():
            self._grant(*granted)
        self._absences.follow(playing=self.match is not None)
        lineup.hand_out_head_starts(self.settings, self.seating)
        if self._ready_to_start():
            self.start()
        self._save()
        if match := self.match:
            match.settle()
            if match.over:
                self._tonight.note_end()
            if match.ready_for_result:
                self._conclude(match)
        self._announce_changes()
        changed = self._publish_state()
        if self.match:
            self.match.publish(even_if_unchanged=changed)
        # A listener may have closed the table.
        if self.match and not self.closed:
            self.match.await_moves()
        if changed:
            self.on_change()

    def _grant(self, claimant: Member, person: Member) -> None:
        link, hello = claimant.link, claimant.presence.hello
        if claimant is not person and link and hello:
            self.seating.merge(claimant, person)
            # Asking for the seat says that they are back, so a stand-in stops too.
            person.stand_in_stays = False
            self.welcome_back(person, link, hello)
        if person.had_seat is not None:
            self.give_seat(person.had_seat, person)

    def _publish_state(self) -> bool:
        if (state := self._state_for(None)) == self._published:
            return False
        self._published = state
        self.broadcaster.send_each(self._state_for)
        return True

    def _open(self, so_far: record.Record, file_name: str, text: bytes) -> Match:
        game, events = so_far.header.new_game(), []
        for step in so_far.steps():
            game = step.game
            events += step.events
        self.broadcaster.begin_story(so_far.header.id, events)
        self.saver.begin_record(file_name, text)
        self.finished = None
        for player in self.seating.players:
            player.newcomer = False
        self.match = match = Match(
            game,
            so_far.moves,
            events,
            self.saver,
            self.broadcaster,
            self.settings,
            self.time,
            self._random,
            self.batch,
        )
        self._save()
        self.broadcaster.send_story()
        return match

    def _ready_to_start(self) -> bool:
        players, wanted = self.seating.players, self.settings.starts_at
        # With no new player, don't start again by itself: they are still reading their scores.
        fresh = any(each not in self._past.players for each in players)
        present = not any(each.absent for each in players) and not self.claims.listed
        return bool(wanted and not self.match and len(players) >= wanted and fresh and present)

    def _conclude(self, match: Match) -> None:
        if self._published is None:
            # A client can only read a view once it knows the seating.
            self._publish_state()
        match.publish(even_if_unchanged=True)
        match.stop()
        self.match, self.finished = None, match
        self._tonight.add(match.game)
        whole = WholeRecord(match.record.text.decode())
        self._past.add(self.seating.players, whole)
        self.seating.end_game()
        self._save()
        self.broadcaster.send_each(lambda _: whole)

    def _announce_changes(self) -> None:
        owner = self.seating.owner
        if owner and owner is not self._owner:
            if self._owner:
                rightful = self.seating.rightful_owner
                acts_for = rightful.name if rightful and rightful is not owner else ""
                self.broadcaster.announce(Happening.NEW_OWNER, owner.name, acts_for)
            self._owner = owner
        if (saving := self.saver.all_saved) != self._saving:
            self._saving = saving
            self.broadcaster.announce(Happening.SAVING_AGAIN if saving else Happening.NOT_SAVING)

    def _state_for(self, member: Member | None) -> TableState:
        owner, match = self.seating.owner, self.match
        variant = match.game.variant if match else lineup.next_variant(self.settings, self.seating)
        return TableState(
            id=self.settings.id,
            name=self.settings.name,
            you=member.id if member else None,
            owner=owner.id if owner else None,
            players=tuple(map(Member.profile, self.seating.players)),
            spectators=tuple(map(Member.profile, self.seating.spectators)),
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
            variant=variant,
            games_played=self._tonight.games,
            removed=self.removals.profiles,
            claims=self.claims.listed,
        )

    def _save(self) -> None:
        table = SavedTable(
            FORMAT,
            self.match.record.name if self.match else None,
            self.settings,
            [each.saved() for each in self.seating.players],
            self.seating.owners_seat,
            self._tonight.games,
            self.seating.unseated_scores(),
            [each.saved() for each in self.seating.displaced],
        )
        self.saver.save_table(table)

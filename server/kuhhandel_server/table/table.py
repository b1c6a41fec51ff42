"""The table: a lobby, then a game, then a lobby again. It has no sockets and never waits.

Every change is made inside `with table.batch:`. When that ends, `_publish` works out the
consequences and sends what is new, once.
"""

from collections.abc import Callable
from random import Random, SystemRandom

from kuhhandel import protocol, record
from kuhhandel.protocol.codes import Happening, Parting
from kuhhandel.protocol.news import Listing, TableState, WholeRecord
from kuhhandel.rules import Event, Game
from kuhhandel.system.interfaces import machine_name
from kuhhandel_server.batching import Batch, BatchedTime
from kuhhandel_server.match.match import Match
from kuhhandel_server.people.broadcaster import Broadcaster
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.removals import Removals
from kuhhandel_server.people.seating import Seating
from kuhhandel_server.settings import SavedTable, Settings, saved_table
from kuhhandel_server.storage.resuming import SavedGame
from kuhhandel_server.storage.saving import GameSaver, Unsaved
from kuhhandel_server.table import lineup
from kuhhandel_server.table.absence import Absences
from kuhhandel_server.table.past_games import PastGames
from kuhhandel_server.table.tonight import Tonight
from kuhhandel_server.timing import Time


class Table:
    def __init__(self, settings: Settings, time: Time, random: Random | None = None) -> None:
        self.settings = settings
        self.batch = Batch(self._publish)
        self.time: Time = BatchedTime(time, self.batch)
        self.seating = Seating()
        self.broadcaster = Broadcaster(self.seating)
        self.removals = Removals()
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
        self._tonight = Tonight()
        self._owner: Member | None = None
        self._saving = True
        self._past = PastGames()
        # What everyone was last told. None if someone has yet to be told anything.
        self._published: TableState | None = None

    @property
    def saved(self) -> bool:
        """Whether every game played here is on disk in full."""
        return all(saver.saved for saver in self._savers)

    def unsaved_games(self) -> list[Unsaved]:
        return [saver.unsaved() for saver in self._savers if not saver.saved]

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
            self._open(header.id, header.new_game(), [], GameSaver.open(header))

    def resume(self, saved: SavedGame, saver: GameSaver) -> None:
        with self.batch:
            self.seating.restore(saved.table.seats, saved.table.owner)
            self.settings.variant = saved.header.variant
            self._open(saved.file.stem, saved.game, saved.events, saver).wait_for_players()

    def catch_up(self, member: Member) -> None:
        """Send a member everything their seat may know."""
        assert member.link
        self._published = None
        old_seat, owed = self._past.seat_of(member), self._past.take_owed(member)
        if self.match:
            if owed:
                member.link.send(owed)
            member.link.send(self.broadcaster.story_for(self.seating.seat_of(member)))
        elif self.finished and old_seat is not None:
            member.link.send(self.broadcaster.story_for(old_seat))
            member.link.send(self._state_for(member))
            # A view goes by seat numbers, which mean something else once the seating changes.
            if self.seating.players == self._past.players:
                member.link.send(self.finished.update_for(member))
            member.link.send(WholeRecord(self.finished.saver.text.decode()))
        else:
            member.link.send(self.broadcaster.talk())

    def refresh(self) -> None:
        """Send the table's state again, after the host has changed how it can be reached."""
        with self.batch:
            self._published = None

    def retry_saving(self) -> None:
        if self.closed or self.saved:
            return
        with self.batch:
            self._past.retry_saving()
            if self.match:
                self.match.saver.retry_saving()

    def adjourn(self) -> bool:
        """Stop for tonight, unless the game cannot be saved."""
        with self.batch:
            self.retry_saving()
            if self.match and self.match.saver.saved:
                self.close(Parting.ADJOURNED)
        return self.closed

    def close(self, reason: Parting | None) -> None:
        """Without a reason, clients treat it as a lost connection and keep reconnecting."""
        if self.closed:
            return
        self.closed = True
        self._absences.stop()
        if self.match:
            self.match.stop()
            self.match.saver.close(finished=False)
        self._past.close()
        for member in self.seating.members:
            if member.link:
                member.link.hang_up(reason)
        self.on_change()

    @property
    def _savers(self) -> list[GameSaver]:
        return [*self._past.unsaved, *([self.match.saver] if self.match else [])]

    def _publish(self) -> None:
        if self.closed:
            return
        # Asked before settling too, which may play a kept bid after some other change.
        began_with_a_bid = bool(self.match and self.match.has_only_bids_to_tell)
        if not began_with_a_bid:
            self._follow_the_seating()
        if match := self.match:
            match.settle()
            if began_with_a_bid and match.has_only_bids_to_tell and self._unchanged_by_a_bid():
                self._publish_play(match, even_if_unchanged=False)
                return
            match.saver.save_table(self._saved_table(match))
            if match.over:
                self._tonight.note_end(self.seating.players)
            if match.ready_for_result:
                self._conclude(match)
        self._absences.follow(playing=self.match is not None)
        self._announce_changes()
        changed = self._publish_state()
        if self.match:
            self._publish_play(self.match, even_if_unchanged=changed)
        if changed:
            self.on_change()

    def _publish_play(self, match: Match, *, even_if_unchanged: bool) -> None:
        match.publish(even_if_unchanged=even_if_unchanged)
        # A listener may have closed the table.
        if not self.closed:
            match.await_moves()

    def _follow_the_seating(self) -> None:
        lineup.hand_out_head_starts(self.settings, self.seating)
        if self._ready_to_start():
            self.start()

    def _unchanged_by_a_bid(self) -> bool:
        """A bid can only wake its maker or fail to be saved. Checking no more keeps it quick."""
        state = self._published
        if state is None or state.saving != self.saved:
            return False
        return not any(each.idle or each.stand_in for each in state.players)

    def _publish_state(self) -> bool:
        if (state := self._state_for(None)) == self._published:
            return False
        self._published = state
        self.broadcaster.send_each(self._state_for)
        return True

    def _open(self, game_id: str, game: Game, events: list[Event], saver: GameSaver) -> Match:
        self.broadcaster.begin_story(game_id, events)
        self.finished = None
        self.match = match = Match(
            game,
            record.parse(saver.text.decode()).moves,
            events,
            saver,
            self.broadcaster,
            self.settings,
            self.time,
            self._random,
            self.batch,
        )
        saver.save_table(self._saved_table(match))
        saver.retry_saving()
        self.broadcaster.send_story()
        return match

    def _ready_to_start(self) -> bool:
        players, wanted = self.seating.players, self.settings.starts_at
        # With no new player, don't start again by itself: they are still reading their scores.
        fresh = any(each not in self._past.players for each in players)
        present = not any(each.away for each in players)
        return bool(wanted and not self.match and len(players) >= wanted and fresh and present)

    def _conclude(self, match: Match) -> None:
        if self._published is None:
            # A client can only read a view once it knows the seating.
            self._publish_state()
        match.publish(even_if_unchanged=True)
        match.stop()
        self.match, self.finished = None, match
        self._tonight.add(match.game)
        for player in self.seating.players:
            player.mark_active()
        whole = WholeRecord(match.saver.text.decode())
        self.broadcaster.send_each(lambda _: whole)
        self._past.add(self.seating.players, whole, match.saver)

    def _announce_changes(self) -> None:
        owner = self.seating.owner
        if owner and owner is not self._owner:
            if self._owner:
                rightful = self.seating.rightful_owner
                acts_for = rightful.name if rightful and rightful is not owner else ""
                self.broadcaster.announce(Happening.NEW_OWNER, owner.name, acts_for)
            self._owner = owner
        if (saving := self.saved) != self._saving:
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
            players=tuple(map(self._tonight.profile, self.seating.players)),
            spectators=tuple(map(self._tonight.profile, self.seating.spectators)),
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
        )

    def _saved_table(self, match: Match) -> SavedTable:
        seats = self.seating.saved_seats()
        owner = self.seating.seat_of(self.seating.rightful_owner)
        file = match.saver.record_file.name
        return saved_table(file, self.settings, seats, owner, match.game.variant)

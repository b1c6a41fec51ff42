"""One game at the table. Every move, whoever makes it, is saved before it takes effect."""

from collections.abc import Hashable, Sequence
from functools import partial
from random import Random

from kuhhandel import rules
from kuhhandel.bots import speaking
from kuhhandel.protocol.codes import Denial, Happening
from kuhhandel.protocol.news import Hold, MemberKind, Update
from kuhhandel.protocol.repeats import was_made
from kuhhandel.protocol.requests import Play
from kuhhandel.protocol.settings import Settings
from kuhhandel.record import BOT_TOOK_SEAT, ENDED_EARLY, RENAMED, SEAT_GIVEN, Note, Played
from kuhhandel.rules import (
    Claim,
    ClockKind,
    Event,
    Game,
    Move,
    Over,
    Pass,
    Reason,
    Refusal,
    Seat,
)
from kuhhandel_server import limits
from kuhhandel_server.batching import Batch
from kuhhandel_server.denied import Denied, refusal_of
from kuhhandel_server.match import count
from kuhhandel_server.match.clock import AuctionClock
from kuhhandel_server.match.deck import draw
from kuhhandel_server.match.holding import MomentHold
from kuhhandel_server.match.hosted_bots import HostedBots
from kuhhandel_server.match.move_timer import IdleTimer, TimeLimit
from kuhhandel_server.match.save_queue import SaveQueue, Step
from kuhhandel_server.people.broadcaster import Broadcaster
from kuhhandel_server.people.member import Member
from kuhhandel_server.storage.saving import Saver
from kuhhandel_server.timing import Time


class Match:
    def __init__(
        self,
        game: Game,
        moves: list[Played],
        events: Sequence[Event],
        saver: Saver,
        broadcaster: Broadcaster,
        settings: Settings,
        time: Time,
        random: Random,
        batch: Batch,
    ) -> None:
        self.game = game
        self.record = saver.records[-1]
        self._saver = saver
        self._queue = SaveQueue(saver, time, self._apply)
        self._moves = moves
        self._broadcaster = broadcaster
        self._players = broadcaster.seating.players
        self._settings = settings
        self._random = random
        self._batch = batch
        self._paused = self._gathering = False
        self._untold: list[Event] = []
        # By seat, the numbers of the moves that the next update acknowledges.
        self._counted: dict[Seat | None, tuple[int, ...]] = {}
        self._published: Hashable = None
        luck = Random(random.getrandbits(64))
        self._bots = HostedBots(self._players, events, time, luck, settings.level)
        self._clock = AuctionClock(time, self._players)
        self._moment = MomentHold(time, skippable=not settings.lan)
        self._limit = TimeLimit(time, game.house.time_limit or 0, self._run_out_of_time)
        self._idle_timer = IdleTimer(time)

    @property
    def over(self) -> bool:
        return isinstance(self.game.phase, Over)

    @property
    def ready_for_result(self) -> bool:
        """The last trade gets its moment first, and a resumed game waits for its players."""
        return self.over and not (self._gathering or self._moment.running)

    @property
    def hold(self) -> Hold | None:
        if self._gathering:
            return Hold.GATHERING
        if self._deserted:
            return Hold.DESERTED
        if self._queue.has_no_room and not self.over:
            return Hold.NO_ROOM
        return Hold.PAUSED if self._paused else None

    def submit(self, seat: Seat, play: Play) -> None:
        """Raises Denied or Refusal, and then nothing has changed."""
        # The player never heard that it counted, and has sent it again.
        if play.number and (was_made(play, seat, self._moves) or self._was_named(seat, play)):
            self._acknowledge(seat, play.number)
            return
        if play.prompt_id != self.game.prompt_id:
            raise Denied(Denial.STALE)
        # While a move is being saved, this may be that very move again, so it cannot be refused.
        if self.hold and not self._queue.waiting:
            raise Denied(Denial.PAUSED)
        if self._moment.running or self._queue.waiting:
            self._moment.keep(self._players[seat], play)
            return
        if self.game.phase.is_stale(seat, play.move, play.price):
            raise Denied(Denial.STALE)
        self._make(seat, play.move, play.number)

    def confirm_time_up(self, seat: Seat, number: int) -> None:
        self._clock.confirm(seat, number)

    def skip_moment(self) -> None:
        if not self._moment.skippable:
            raise Refusal(Reason.NOT_NOW)
        self._moment.stop()

    def wait_for_players(self) -> None:
        self._gathering = True

    def set_paused(self, paused: bool) -> bool:
        """Whether that changed anything. Resuming also stops waiting for absent players."""
        before = self._paused, self._gathering
        self._paused = paused
        self._gathering &= paused
        return before != (self._paused, self._gathering)

    def play_unsaved(self) -> bool:
        """Whether the game was held for want of room."""
        held = self._queue.has_no_room
        self._queue.allow_unsaved()
        return held

    def note_left_to_bot(self, seat: Seat) -> None:
        self._note_new_player(Note({"note": BOT_TOOK_SEAT, "seat": seat}))
        # Bots never resume a game, so a pause ends when the last person leaves.
        self._paused &= any(each.kind == MemberKind.PERSON for each in self._players)

    def note_seat_given(self, seat: Seat, name: str) -> None:
        self._note_new_player(Note({"note": SEAT_GIVEN, "seat": seat, "name": name}))

    def note_renamed(self, seat: Seat, name: str) -> None:
        self._note_new_player(Note({"note": RENAMED, "seat": seat, "name": name}))

    def end_early(self) -> None:
        with self._batch:
            self._paused = self._gathering = False
            self._moment.stop()
            self.play_unsaved()
            if not isinstance(self._latest.phase, Over):
                note = Note({"note": ENDED_EARLY})
                self._queue.add(Step(note, *rules.finish(self._latest, early=True)))

    def settle(self) -> None:
        """Do whatever follows by itself from how things stand, and set the clocks."""
        self._gathering = self._gathering and any(each.unattended for each in self._players)
        self._queue.release()
        if not self._settings.pace.stretch:
            self._moment.stop()
        if not (self._moment.running or self._queue.waiting):
            self._play_kept_moves()
        self._set_clocks()
        while self._clock.must_pass and not self._standing_still:
            self._make(self._clock.must_pass[0], Pass())
            self._set_clocks()
        if self._hammer_is_due:
            if fallen := count.fallen(self.game):
                self.game = fallen
            else:
                self._play(*rules.closing_move(self.game))
            self._set_clocks()

    def await_moves(self) -> None:
        """Set the timers that no screen shows. That can wait until everyone has been told."""
        held, pace = self._standing_still, self._settings.pace
        waiting = not (held or self._clock.countdown)
        asked = speaking.asked(self.game.phase, self.game.turn, pace) if waiting else []
        players = [self._players[seat] for seat in asked]
        self._idle_timer.follow(self._question, [p for p in players if not p.played_by_host])
        if held:
            self._bots.stop()
        else:
            self._bots.follow(self.game, pace, self._let_bot_speak)

    def publish(self, *, even_if_unchanged: bool) -> None:
        events, self._untold = self._untold, []
        timers = self._clock.setting, self._limit.deadline, self._moment.running
        state = self.game.moves, len(self.game.claims), timers
        if state != self._published or self._counted or even_if_unchanged:
            self._published = state
            self._broadcaster.remember(events)
            self._broadcaster.send_each(lambda member: self.update_for(member, events))
            self._counted.clear()

    def update_for(self, member: Member | None, events: Sequence[Event] = ()) -> Update:
        seat = self._broadcaster.seating.seat_of(member)
        view = rules.view_for(self.game, seat)
        countdown = self._limit.countdown or self._clock.countdown
        seen = tuple(rules.seen_by(seat, events))
        held, counted = self._moment.held_for(seat), self._counted.get(seat, ())
        return Update(view, seen, countdown, held, counted, self.game.moves)

    def stop(self) -> None:
        self._queue.waiting.clear()
        for timed in (self._clock, self._bots, self._limit, self._idle_timer, self._moment):
            timed.stop()

    @property
    def _latest(self) -> Game:
        return self._queue.waiting[-1].game if self._queue.waiting else self.game

    def _acknowledge(self, seat: Seat | None, number: int) -> None:
        if number:
            self._counted[seat] = (*self._counted.get(seat, ()), number)

    def _make(self, seat: Seat, move: Move, number: int = 0) -> None:
        if self.game.phase.clock is ClockKind.COUNT:
            self.game = rules.name_claim(self.game, seat, move)
            self._acknowledge(seat, number)
        else:
            top_card = partial(draw, self.game, self._random, self._settings.deck_order)
            self._play(seat, rules.with_card(move, top_card), number)

    def _was_named(self, seat: Seat, play: Play) -> bool:
        named = [Claim(c.cards) if c.cards else Pass() for c in self.game.claims if c.seat == seat]
        return play.prompt_id == self.game.prompt_id and play.move in named

    def _play(self, seat: Seat | None, move: Move, number: int = 0) -> None:
        self._queue.add(Step(Played(seat, move), *rules.play(self.game, seat, move), number))

    def _apply(self, step: Step) -> None:
        before, self.game = self.game, step.game
        self._untold += step.events
        if isinstance(step.entry, Played):
            self._moves.append(step.entry)
            self._acknowledge(step.entry.seat, step.number)
            self._moment.begin_if_called_for(before, step.events, self._settings.pace)
            self._bots.observe(step.events)
        else:
            self._moment.stop()
        if self.over and not self._saver.game_saved:
            # Resuming would reopen a game whose end all have seen.
            self._saver.forbid_resuming()
        elif not self.over and self.game.moves >= limits.MOVES:
            self.end_early()

    def _note_new_player(self, note: Note) -> None:
        # During the last moment the result already belongs to those who played.
        if not isinstance(self._latest.phase, Over):
            self._saver.append(note)

    def _play_kept_moves(self) -> None:
        for player, play in self._moment.take_kept():
            try:
                if player not in self._players:
                    raise Denied(Denial.NOT_SEATED)
                self.submit(self._players.index(player), play)
            except (Denied, Refusal) as error:
                if player.link:
                    player.link.send(refusal_of(play, error))

    @property
    def _deserted(self) -> bool:
        players = self._players
        return any(each.away for each in players) and not any(each.link for each in players)

    @property
    def _standing_still(self) -> bool:
        return bool(self.hold or self._queue.waiting) or self._moment.running

    @property
    def _hammer_is_due(self) -> bool:
        phase = self.game.phase
        if self._standing_still or phase.clock is ClockKind.DECISION:
            return False
        timed = self._settings.pace.timed
        return self._clock.hammer_due if timed else not phase.awaited(self.game.turn)

    def _let_bot_speak(self, seat: Seat) -> None:
        move = self._bots.decide(self.game, seat)
        if speaking.is_worth_saying(seat, move, self.game.phase, self._settings.pace):
            self._make(seat, move)

    def _set_clocks(self) -> None:
        # A sync takes milliseconds, which no screen should show as a stopped clock.
        if self._queue.waiting and not self.hold:
            return
        held = self._standing_still
        self.game = count.at_pace(self.game, self._settings.pace)
        self._clock.follow(self.game, self._settings.pace, held=held)
        if self.game.house.time_limit:
            waiting = not (held or self._clock.countdown)
            self._limit.follow(self._question, running=waiting and bool(self._awaited_guests()))

    @property
    def _question(self) -> Hashable:
        return speaking.question(self.game.prompt_id, self.game.phase)

    def _awaited_guests(self) -> list[Seat]:
        awaited = rules.awaited(self.game.phase, self.game.turn)
        return [seat for seat in awaited if not self._players[seat].played_by_host]

    def _run_out_of_time(self) -> None:
        question = self._question
        for seat in self._awaited_guests():
            # If the bot bids for one player, the others get a new limit for the new price.
            if self._question == question and not self._queue.waiting:
                self._broadcaster.announce(Happening.OUT_OF_TIME, self._players[seat].name)
                self._make(seat, self._bots.decide(self.game, seat))

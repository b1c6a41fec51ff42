"""One game at the table. Every move, whoever makes it, is played, then saved, then told."""

from collections.abc import Callable, Sequence
from random import Random

from kuhhandel import rules
from kuhhandel.bots import speaking
from kuhhandel.protocol.codes import Denial, Happening
from kuhhandel.protocol.news import Countdown, Hold, MemberKind, Update
from kuhhandel.protocol.requests import Play
from kuhhandel.record import ENDED_EARLY, Note, Played
from kuhhandel.rules import Auction, Bidding, Event, Game, Hammer, Move, Over, Pass, Seat
from kuhhandel_server import limits
from kuhhandel_server.clock import AuctionClock
from kuhhandel_server.crew import Crew
from kuhhandel_server.deck import draw
from kuhhandel_server.ledger import Ledger
from kuhhandel_server.room import Room
from kuhhandel_server.seating import Denied, Member
from kuhhandel_server.settings import Settings
from kuhhandel_server.timing import Alarm, Time

SECONDS_UNTIL_IDLE = 60


class Match:
    def __init__(
        self,
        game: Game,
        ledger: Ledger,
        room: Room,
        settings: Settings,
        time: Time,
        random: Random,
        changed: Callable[[], None],
    ) -> None:
        self.game = game
        self.ledger = ledger
        self.paused = False
        self.gathering = False
        self._room = room
        self._players = room.seating.players
        self._settings = settings
        self._random = random
        self._changed = changed
        self._crew = Crew(room, time, Random(random.getrandbits(64)), settings.level)
        self._clock = AuctionClock(time, self._drop_hammer, woke=self.tell)
        self._patience = Alarm(time)

    @property
    def over(self) -> bool:
        return isinstance(self.game.phase, Over)

    @property
    def hold(self) -> Hold | None:
        guests = [each for each in self._players if each.kind != MemberKind.BOT]
        if self.gathering:
            return Hold.GATHERING
        if guests and all(each.away for each in guests):
            return Hold.DESERTED
        return Hold.PAUSED if self.paused else None

    def submit(self, seat: Seat, play: Play) -> None:
        """Raises Denied or Refusal, and then nothing has changed."""
        if play.prompt_id != self.game.prompt_id:
            raise Denied(Denial.STALE)
        if self.hold:
            raise Denied(Denial.PAUSED)
        bidding = self.game.phase
        if isinstance(play.move, Pass) and isinstance(bidding, Bidding):
            repeated = bidding.passes.get(seat) == bidding.price
            if repeated or play.price != bidding.price:
                raise Denied(Denial.STALE)
        self._make(seat, play.move)

    def end_early(self) -> None:
        self.paused = self.gathering = False
        self.game, events = rules.finish(self.game, early=True)
        self.ledger.append(Note({"note": ENDED_EARLY}))
        self.tell(events)
        self._changed()

    def tell(self, events: Sequence[Event] = ()) -> None:
        """Set the clocks and the bots by how things stand, and show everyone."""
        self._room.remember(events)
        self._set_clocks()
        self._room.send_each(lambda member: self.update_for(member, events))
        self._crew.observe(events)
        if self.hold:
            self._crew.rest()
            return
        pace, bidding = self._settings.pace, self.game.phase
        self._crew.follow(self.game, pace, self._let_bot_speak)
        if isinstance(bidding, Bidding) and not pace.timed and not bidding.unanswered():
            self._drop_hammer()

    def update_for(self, member: Member | None, events: Sequence[Event] = ()) -> Update:
        seat = self._room.seating.seat_of(member)
        view = rules.view_for(self.game, seat)
        return Update(view, tuple(rules.seen_by(seat, events)), self._countdown)

    def stop(self) -> None:
        self._clock.stop()
        self._crew.rest()
        self._patience.clear()

    def _make(self, seat: Seat | None, move: Move) -> None:
        if isinstance(move, Auction):
            move = Auction(draw(self.game, self._random))
        self.game, events = rules.play(self.game, seat, move)
        was_sound = self.ledger.sound
        self.ledger.append(Played(seat, move))
        self.tell(events)
        if self.game.moves >= limits.MOVES and not self.over:
            self.end_early()
        elif self.over or self.ledger.sound != was_sound:
            self._changed()

    def _drop_hammer(self) -> None:
        self._make(None, Hammer())

    def _let_bot_speak(self, seat: Seat) -> None:
        move = self._crew.decide(self.game, seat)
        if speaking.is_worth_saying(seat, move, self.game.phase, self._settings.pace):
            self._make(seat, move)

    def _set_clocks(self) -> None:
        phase, hold = self.game.phase, self.hold
        bidders = phase.bidders if isinstance(phase, Bidding) else ()
        running = not hold and not any(self._players[seat].missed for seat in bidders)
        self._clock.follow(self.game, self._settings.pace, running=running)
        question = speaking.question(self.game.prompt_id, phase)
        if hold or self._clock.countdown or not (waiting := self._keeping_us_waiting()):
            self._patience.clear()
        elif limit := self.game.house.time_limit:
            self._patience.set(question, limit, self._run_out_of_time, overslept=self.tell)
        elif attentive := tuple(seat for seat in waiting if not self._players[seat].idle):
            # Someone who comes back and still does not move is found idle once more.
            occasion = question, attentive
            self._patience.set(occasion, SECONDS_UNTIL_IDLE, self._mark_idle, overslept=self.tell)
        else:
            self._patience.clear()

    @property
    def _countdown(self) -> Countdown | None:
        limit = self.game.house.time_limit
        if limit and self._patience.occasion:
            return Countdown(round(self._patience.left * 1000), limit * 1000)
        return self._clock.countdown

    def _keeping_us_waiting(self) -> list[Seat]:
        awaited = rules.awaited(self.game.phase, self.game.turn)
        return [seat for seat in awaited if not self._players[seat].played_by_host]

    def _mark_idle(self) -> None:
        for seat in self._keeping_us_waiting():
            self._players[seat].idle = True
        self._changed()

    def _run_out_of_time(self) -> None:
        question = self._patience.occasion
        for seat in self._keeping_us_waiting():
            # A bid made for one player is a new question for the others.
            if self._patience.occasion == question:
                self._room.announce(Happening.OUT_OF_TIME, self._players[seat].name)
                self._make(seat, self._crew.decide(self.game, seat))

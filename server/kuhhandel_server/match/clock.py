"""The auction clock: going once, going twice, sold.

When it runs out, the hammer waits until each bidder's client says that it has run out on their
screen too. A client's messages arrive in order, so by then every bid pressed in time is in.

It stands still for a bidder who is absent, but only once for each absence.
"""

from collections.abc import Hashable, Sequence
from enum import Enum, auto

from kuhhandel.bots import speaking
from kuhhandel.protocol.news import Countdown
from kuhhandel.protocol.pace import AFTER_A_BID, EACH_NUMBER, LAST_CALL, NEW_CARD, Pace
from kuhhandel.rules import ClockKind, Game, Seat
from kuhhandel_server.match import count
from kuhhandel_server.match.link_delays import LinkDelays
from kuhhandel_server.people.member import Member
from kuhhandel_server.timing import Alarm, Time

# Longer than it takes to notice a dead connection, which then stops the clock instead.
SECONDS_TO_CONFIRM = 6.0
# On a healthy network the wait is over before this, and nobody is told of it.
SECONDS_UNTIL_WAIT_IS_SHOWN = 0.25


class State(Enum):
    OFF = auto()
    # `follow` moves between these three, and back to them at any bid.
    RUNNING = auto()
    HELD = auto()
    BIDDER_AWAY = auto()
    # Time leads through these, unless the last confirmation drops the hammer first.
    CONFIRMING = auto()
    CONFIRMING_LATE = auto()
    GIVEN_UP = auto()


# When a state's time is up: the next state, and how long that lasts.
_WHEN_TIME_IS_UP = {
    State.RUNNING: (State.CONFIRMING, SECONDS_UNTIL_WAIT_IS_SHOWN),
    State.CONFIRMING: (State.CONFIRMING_LATE, SECONDS_TO_CONFIRM - SECONDS_UNTIL_WAIT_IS_SHOWN),
    State.CONFIRMING_LATE: (State.GIVEN_UP, 0.0),
}
_RUN_OUT = (State.CONFIRMING, State.CONFIRMING_LATE, State.GIVEN_UP)
_SHOWN_AS_RUNNING = (State.RUNNING, State.CONFIRMING)


class AuctionClock:
    def __init__(self, time: Time, players: Sequence[Member]) -> None:
        self._players = players
        self._alarm = Alarm(time)
        self._delays = LinkDelays(time)
        self._state = State.OFF
        # By seat: the absence that was last waited for, and the size of the deck at the time.
        self._waited_for: dict[Seat, tuple[int, int | None]] = {}
        # With no clock to drop the hammer, the table passes for those whom it waits for no longer.
        self.must_pass: Sequence[Seat] = ()
        self._cards_in_deck: int | None = None
        # What the clock was last set for.
        self._round: Hashable = None
        self._bids: Hashable = None
        self._total = self._left_when_set = 0.0
        # Counts the times that the clock was set. A confirmation names the one that it means.
        self._number = 0
        self._confirmed: set[Seat] = set()

    @property
    def hammer_due(self) -> bool:
        return self._state in _RUN_OUT and not self._delays.waiting_for

    @property
    def countdown(self) -> Countdown | None:
        if self._state is State.OFF:
            return None
        if self._state is State.BIDDER_AWAY:
            return self._delays.countdown
        left, total = round(self._left * 1000), round(self._total * 1000)
        running = self._state in _SHOWN_AS_RUNNING
        number = (
            self._number if any(each.presence.confirms_time_up for each in self._players) else 0
        )
        return Countdown(left, total, running, number, self._shown_waiting_for)

    @property
    def setting(self) -> Hashable:
        """Differs whenever the screens need a new countdown."""
        return self._state is not State.OFF and (self._number, self._shown_waiting_for)

    def confirm(self, seat: Seat, number: int) -> None:
        if number == self._number:
            self._confirmed.add(seat)

    def follow(self, game: Game, pace: Pace, *, held: bool) -> None:
        """Set the clock for whatever has changed since the last call."""
        if game.phase.clock is ClockKind.DECISION:
            self.stop()
            return
        if (cards := game.cards_left) != self._cards_in_deck:
            self._cards_in_deck = cards
            self._delays.reset()
        if not pace.timed:
            self._follow_untimed([] if held else speaking.asked(game.phase, game.turn, pace))
            return
        self.must_pass = ()
        worth_waiting_for = [] if held else [s for s in game.phase.racers if self._delays.left(s)]
        away = self._begin_waiting_for(() if held else game.phase.contenders)
        wanted = State.HELD if held else State.BIDDER_AWAY if away else State.RUNNING
        self._set_if_needed(wanted, game, pace)
        confirming = self._state in (State.CONFIRMING, State.CONFIRMING_LATE)
        quiet = [seat for seat in worth_waiting_for if confirming and self._is_quiet(seat)]
        self._delays.wait_for(away or quiet)

    def stop(self) -> None:
        self._enter(State.OFF, 0.0)
        self._delays.wait_for(())
        self._round, self.must_pass = None, ()

    def _follow_untimed(self, asked: Sequence[Seat]) -> None:
        only_the_absent = asked if all(self._players[seat].absent for seat in asked) else ()
        away = self._begin_waiting_for(only_the_absent)
        self._enter(State.BIDDER_AWAY if away else State.OFF, 0.0)
        self._delays.wait_for(away)
        self._round, self.must_pass = None, () if away else only_the_absent

    def _begin_waiting_for(self, seats: Sequence[Seat]) -> list[Seat]:
        """Those of them who are absent, unless an earlier card has waited out that absence."""
        away = []
        for seat in seats:
            now = self._players[seat].presence.absences, self._cards_in_deck
            last = self._waited_for.get(seat, now)
            waited_out = last != now and last[0] == now[0]
            if self._players[seat].absent and self._delays.left(seat) and not waited_out:
                self._waited_for[seat] = now
                away.append(seat)
        return away

    @property
    def _left(self) -> float:
        if self._state in _RUN_OUT:
            return 0.0
        return self._alarm.left if self._state is State.RUNNING else self._left_when_set

    @property
    def _shown_waiting_for(self) -> tuple[Seat, ...]:
        return () if self._state in _SHOWN_AS_RUNNING else self._delays.waiting_for

    def _is_quiet(self, seat: Seat) -> bool:
        player = self._players[seat]
        confirms = player.presence.confirms_time_up and not player.stand_in
        return confirms and seat not in self._confirmed

    def _set_if_needed(self, wanted: State, game: Game, pace: Pace) -> None:
        phase, at_least = game.phase, AFTER_A_BID * pace.stretch
        bids = phase.price_to_beat, phase.unopposed()
        this_round = game.prompt_id, pace, count.number(game), count.is_stopped(game)
        changed = wanted is not (State.RUNNING if self._state in _RUN_OUT else self._state)
        # After the machine has slept, the auction gets its full time again. That is checked here
        # as well as by the alarm, because a move can arrive before the late alarm rings.
        if self._round != this_round or self._alarm.overslept:
            full = EACH_NUMBER if count.number(game) else NEW_CARD if phase.racers else LAST_CALL
            self._total = full * pace.stretch
            seconds = 0 if count.is_stopped(game) else self._total
        elif bids != self._bids and phase.unopposed():
            seconds = self._total = LAST_CALL * pace.stretch
        elif bids != self._bids or (changed and wanted is State.HELD):
            seconds = self._total = max(self._left, at_least)
        elif changed:
            # Whoever comes back gets time to look and bid. It counts towards their 20 seconds.
            back = self._delays.waiting_for if wanted is State.RUNNING else ()
            seconds = self._left + self._delays.grant(back, at_least - self._left)
            self._total = max(self._total, seconds)
        else:
            return
        self._round, self._bids, self._left_when_set = this_round, bids, seconds
        self._number += 1
        self._confirmed.clear()
        self._enter(wanted, seconds)

    def _enter(self, state: State, seconds: float) -> None:
        self._state = state
        self._alarm.clear()
        if then := _WHEN_TIME_IS_UP.get(state):
            self._alarm.set(state, seconds, lambda: self._enter(*then), overslept=self.stop)

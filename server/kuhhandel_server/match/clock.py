"""The auction clock: going once, going twice, sold.

When it runs out, the hammer waits until each bidder's client says that it has run out on their
screen too. A client's messages arrive in order, so by then every bid pressed in time is in.
"""

from collections.abc import Hashable, Sequence

from kuhhandel.protocol.news import Countdown
from kuhhandel.protocol.pace import AFTER_A_BID, LAST_CALL, NEW_CARD, Pace
from kuhhandel.rules import Bidding, Game, Seat
from kuhhandel_server.match.link_delays import LinkDelays
from kuhhandel_server.people.member import Member
from kuhhandel_server.timing import Alarm, Time

# Longer than it takes to notice a dead connection, which then stops the clock instead.
SECONDS_TO_CONFIRM = 6.0
# On a healthy network the wait is over before this, and nobody is told of it.
SECONDS_UNTIL_WAIT_IS_SHOWN = 0.25


class AuctionClock:
    def __init__(self, time: Time, players: Sequence[Member]) -> None:
        self.hammer_due = False
        self._players = players
        self._alarm = Alarm(time)
        self._delays = LinkDelays(time)
        self._cards_in_deck: int | None = None
        self._round: tuple[int, Pace] | None = None
        self._bids = (0, False)
        self._held = self._running = False
        self._total = self._left_when_stopped = 0.0
        # Counts the times that the clock was set. A confirmation names the one that it means.
        self._number = 0
        self._confirmed: set[Seat] = set()
        self._run_out = self._wait_is_shown = self._wait_is_over = False

    @property
    def countdown(self) -> Countdown | None:
        if self._round is None:
            return None
        left, total = round(self._left * 1000), round(self._total * 1000)
        running = self._running and not self._wait_is_shown
        number = self._number if any(each.confirms_time_up for each in self._players) else 0
        return Countdown(left, total, running, number, self._shown_waiting_for)

    @property
    def setting(self) -> Hashable:
        """Differs whenever the screens need a new countdown."""
        return self._round and (self._number, self._shown_waiting_for)

    def confirm(self, seat: Seat, number: int) -> None:
        if number == self._number:
            self._confirmed.add(seat)

    def follow(self, game: Game, pace: Pace, *, held: bool) -> None:
        """Set the clock for whatever has changed since the last call."""
        bidding = game.phase
        if not (isinstance(bidding, Bidding) and pace.timed):
            self.stop()
            return
        if (cards := sum(game.deck.values())) != self._cards_in_deck:
            self._cards_in_deck = cards
            self._delays.reset()
        worth_waiting_for = [] if held else [s for s in bidding.bidders if self._delays.left(s)]
        away = [seat for seat in worth_waiting_for if self._players[seat].unattended]
        self._set_if_needed(game.prompt_id, bidding, pace, held=held, running=not (held or away))
        waiting = self._run_out and not self._wait_is_over
        quiet = [seat for seat in worth_waiting_for if waiting and self._is_quiet(seat)]
        self._delays.wait_for(away or quiet)
        self.hammer_due = self._run_out and not quiet

    def stop(self) -> None:
        if self._round is None:
            return
        self._alarm.clear()
        self._delays.wait_for(())
        self._round = None
        self.hammer_due = False

    @property
    def _left(self) -> float:
        if self._run_out:
            return 0.0
        return self._alarm.left if self._running else self._left_when_stopped

    @property
    def _shown_waiting_for(self) -> tuple[Seat, ...]:
        return self._delays.waiting_for if self._wait_is_shown or not self._running else ()

    def _is_quiet(self, seat: Seat) -> bool:
        player = self._players[seat]
        return player.confirms_time_up and not player.stand_in and seat not in self._confirmed

    def _set_if_needed(
        self, prompt_id: int, bidding: Bidding, pace: Pace, *, held: bool, running: bool
    ) -> None:
        bids, at_least = (bidding.price, bidding.unopposed()), AFTER_A_BID * pace.stretch
        just_paused, self._held = held and not self._held, held
        # After the machine has slept, the auction gets its full time again. That is checked here
        # as well as by the alarm, because a move can arrive before the late alarm rings.
        if self._round != (prompt_id, pace) or self._alarm.overslept:
            seconds = self._total = (NEW_CARD if bidding.bidders else LAST_CALL) * pace.stretch
        elif bids != self._bids and bidding.unopposed():
            seconds = self._total = LAST_CALL * pace.stretch
        elif bids != self._bids or just_paused:
            seconds = self._total = max(self._left, at_least)
        elif running != self._running:
            # Whoever comes back gets time to look and bid, out of what their link may still add.
            back = self._delays.waiting_for if running else ()
            seconds = self._left + self._delays.grant(back, at_least - self._left)
            self._total = max(self._total, seconds)
        else:
            return
        self._round, self._bids = (prompt_id, pace), bids
        self._running, self._left_when_stopped = running, seconds
        self._number += 1
        self._confirmed.clear()
        self._run_out = self._wait_is_shown = self._wait_is_over = False
        self._alarm.clear()
        if running:
            self._alarm.set("run out", seconds, self._begin_wait, overslept=self.stop)

    def _begin_wait(self) -> None:
        self._run_out = True
        self._alarm.set("show", SECONDS_UNTIL_WAIT_IS_SHOWN, self._show_wait, overslept=self.stop)

    def _show_wait(self) -> None:
        self._wait_is_shown = True
        seconds = SECONDS_TO_CONFIRM - SECONDS_UNTIL_WAIT_IS_SHOWN
        self._alarm.set("give up", seconds, self._end_wait, overslept=self.stop)

    def _end_wait(self) -> None:
        self._wait_is_over = True

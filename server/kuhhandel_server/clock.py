"""The auction clock: going once, going twice, sold."""

from collections.abc import Callable, Hashable

from kuhhandel.protocol.news import Countdown
from kuhhandel.protocol.pace import AFTER_A_BID, LAST_CALL, NEW_CARD, Pace
from kuhhandel.rules import Bidding, Game
from kuhhandel_server.timing import Alarm, Time


class AuctionClock:
    def __init__(self, time: Time, hammer: Callable[[], None]) -> None:
        self._alarm = Alarm(time)
        self._hammer = hammer
        self._round: tuple[int, Pace] | None = None
        self._bids = (0, False)
        self._total = 0.0
        self._running = False

    @property
    def countdown(self) -> Countdown | None:
        if self._round is None:
            return None
        return Countdown(round(self._left * 1000), round(self._total * 1000), self._running)

    @property
    def setting(self) -> Hashable:
        """Differs whenever the screens need a new countdown."""
        return self._round and (self._round, self._total, self._alarm.due)

    @property
    def _left(self) -> float:
        return self._alarm.left if self._running else self._total

    def follow(self, game: Game, pace: Pace, *, running: bool) -> None:
        """Set the clock for whatever has changed since the last call."""
        bidding = game.phase
        if not (isinstance(bidding, Bidding) and pace.timed):
            self.stop()
            return
        bids = bidding.price, bidding.unopposed()
        # After the machine has slept, the auction gets its full time again. That is checked here
        # too, because a move can arrive before the late alarm rings.
        if self._round != (game.prompt_id, pace) or self._alarm.overslept:
            seconds = (NEW_CARD if bidding.bidders else LAST_CALL) * pace.stretch
        elif (bids, running) == (self._bids, self._running):
            return
        elif bidding.unopposed() and running and self._running:
            seconds = LAST_CALL * pace.stretch
        else:
            seconds = max(self._left, AFTER_A_BID * pace.stretch)
        self._round, self._bids = (game.prompt_id, pace), bids
        self._total, self._running = seconds, running
        self._alarm.clear()
        if running:
            self._alarm.set(self._round, seconds, self._hammer, overslept=self.stop)

    def stop(self) -> None:
        self._alarm.clear()
        self._round = None

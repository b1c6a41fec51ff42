"""How much time each player's connection has added to the auction of one card."""

from collections import defaultdict
from collections.abc import Iterable

from kuhhandel.protocol.news import Countdown
from kuhhandel.rules import Seat
from kuhhandel_server.timing import Alarm, Time

# The rules promise 20 seconds at most, and timers ring a little late.
SECONDS_PER_LINK = 19.5


class LinkDelays:
    def __init__(self, time: Time) -> None:
        self.waiting_for: tuple[Seat, ...] = ()
        self._time = time
        self._alarm = Alarm(time)
        self._used: defaultdict[Seat, float] = defaultdict(float)
        self._since = 0.0

    @property
    def countdown(self) -> Countdown:
        """Until the last of those who are waited for is given up on."""
        left = round(max(map(self.left, self.waiting_for), default=0) * 1000)
        return Countdown(left, round(SECONDS_PER_LINK * 1000), waiting_for=self.waiting_for)

    def left(self, seat: Seat) -> float:
        waited = self._time.now() - self._since if seat in self.waiting_for else 0.0
        return max(0.0, round(SECONDS_PER_LINK - self._used[seat] - waited, 3))

    def wait_for(self, seats: Iterable[Seat]) -> None:
        """From now on the time that passes is charged to these seats."""
        now = self._time.now()
        for seat in self.waiting_for:
            self._used[seat] += now - self._since
        self.waiting_for, self._since = tuple(seats), now
        self._alarm.clear()
        if self.waiting_for:
            # It need do nothing: after any timer the table looks at the clock again.
            self._alarm.set("used up", min(map(self.left, self.waiting_for)), lambda: None)

    def grant(self, seats: Iterable[Seat], seconds: float) -> float:
        """Charge extra time to these seats, as far as it is left to them. Returns how much."""
        seats = [seat for seat in seats if self.left(seat)]
        granted = min([max(0.0, seconds), *map(self.left, seats)]) if seats else 0.0
        for seat in seats:
            self._used[seat] += granted
        return granted

    def reset(self) -> None:
        self.wait_for(())
        self._used.clear()

"""How long the table has waited for a move: the house's time limit, and who is idle."""

from collections.abc import Callable, Hashable, Sequence

from kuhhandel.protocol.news import Countdown
from kuhhandel_server.people.member import Member
from kuhhandel_server.timing import Alarm, Alarms, Time

SECONDS_UNTIL_IDLE = 60
SECONDS_UNTIL_IDLE_IF_ABSENT = 30


class TimeLimit:
    def __init__(self, time: Time, seconds: int, run_out: Callable[[], None]) -> None:
        self._alarm = Alarm(time)
        self._seconds = seconds
        self._run_out = run_out
        self._question: Hashable = None
        self._left_when_stopped = float(seconds)
        self._running = False

    @property
    def countdown(self) -> Countdown | None:
        if not self._running:
            return None
        return Countdown(round(self._alarm.left * 1000), self._seconds * 1000)

    @property
    def deadline(self) -> float | None:
        return self._alarm.due

    def follow(self, question: Hashable, *, running: bool) -> None:
        """Each question gets the limit once: after a pause it goes on from where it stopped."""
        if question != self._question:
            self._refill()
            self._question = question
        if running:
            self._alarm.set(question, self._left_when_stopped, self._run_out, self._refill)
            self._running = True
        else:
            self.stop()

    def stop(self) -> None:
        if self._running:
            slept = self._alarm.overslept
            self._left_when_stopped = self._seconds if slept else self._alarm.left
        self._alarm.clear()
        self._running = False

    def _refill(self) -> None:
        self.stop()
        self._left_when_stopped = self._seconds


class IdleTimer:
    def __init__(self, time: Time) -> None:
        self._alarms = Alarms(time)

    def follow(self, question: Hashable, awaited: Sequence[Member]) -> None:
        wanted: dict[Hashable, tuple[float, Callable[[], None]]] = {}
        for each in (each for each in awaited if not each.idle):
            wanted[question, each] = SECONDS_UNTIL_IDLE, each.mark_idle
            if each.absent:
                wanted[each] = SECONDS_UNTIL_IDLE_IF_ABSENT, each.mark_idle
        self._alarms.keep(wanted)

    def stop(self) -> None:
        self._alarms.keep({})

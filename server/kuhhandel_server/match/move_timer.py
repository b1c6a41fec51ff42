"""How long the table has waited for a move: the house's time limit, or else who is idle."""

from collections.abc import Callable, Hashable, Sequence

from kuhhandel.protocol.news import Countdown
from kuhhandel_server.people.member import Member
from kuhhandel_server.timing import Alarm, Time

SECONDS_UNTIL_IDLE = 60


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
        self._alarm = Alarm(time)

    def follow(self, question: Hashable, awaited: Sequence[Member]) -> None:
        attentive = tuple(each for each in awaited if not each.idle)

        def mark_idle() -> None:
            for each in attentive:
                each.mark_idle()

        if attentive:
            # The players are part of the key, so that one who returns and still does not move
            # is found idle again.
            self._alarm.set((question, attentive), SECONDS_UNTIL_IDLE, mark_idle, self.stop)
        else:
            self.stop()

    def stop(self) -> None:
        self._alarm.clear()

"""The table is handed its time, so that tests can run an evening without waiting for it."""

import asyncio
import time
from collections.abc import Callable, Hashable, Mapping
from typing import Protocol

# A timer this many seconds late means that the machine was asleep.
OVERSLEPT = 1.5


class Timer(Protocol):
    def cancel(self) -> None: ...


class Time(Protocol):
    def now(self) -> float:
        """Steady seconds, which on most systems stand still while the machine sleeps."""

    def wall(self) -> float:
        """Seconds since the epoch, which run on through a sleep."""

    def later(self, seconds: float, action: Callable[[], None]) -> Timer: ...

    def in_thread(self, work: Callable[[], bool], then: Callable[[bool], None]) -> None:
        """Do slow work without keeping the table waiting, and hand its result to `then`."""


class RealTime:
    def now(self) -> float:
        return time.monotonic()

    def wall(self) -> float:
        return time.time()

    def later(self, seconds: float, action: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, action)

    def in_thread(self, work: Callable[[], bool], then: Callable[[bool], None]) -> None:
        result = asyncio.get_running_loop().run_in_executor(None, work)
        result.add_done_callback(lambda _: then(result.result()))


class Alarm:
    """A timer with a key. Setting it again with the same key neither moves nor repeats it."""

    def __init__(self, time: Time) -> None:
        self._time = time
        self._timer: Timer | None = None
        self._due = self._wall_due = 0.0
        self._key: Hashable = None

    @property
    def due(self) -> float | None:
        return self._due if self._timer else None

    @property
    def left(self) -> float:
        return max(0.0, self._due - self._time.now())

    @property
    def overslept(self) -> bool:
        """Whether the machine has slept since the alarm was set, whichever clock ran on."""
        late = self._time.wall() + self.left - self._wall_due
        return self._timer is not None and late > OVERSLEPT

    def set(
        self,
        key: Hashable,
        seconds: float,
        action: Callable[[], None],
        overslept: Callable[[], None] | None = None,
    ) -> None:
        """If the machine sleeps meanwhile, `overslept` is called in place of `action`."""
        if key == self._key:
            return
        self.clear()

        def ring() -> None:
            if overslept and self.overslept:
                self.clear()
                overslept()
            else:
                action()

        self._key = key
        self._due, self._wall_due = self._time.now() + seconds, self._time.wall() + seconds
        self._timer = self._time.later(seconds, ring)

    def clear(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._key = None


class Alarms:
    """Timers that each run for as long as they are wanted, and begin again after a sleep."""

    def __init__(self, time: Time) -> None:
        self._time = time
        self._alarms: dict[Hashable, Alarm] = {}

    def keep(self, wanted: Mapping[Hashable, tuple[float, Callable[[], None]]]) -> None:
        """For each key, the seconds and the action. All others are stopped."""
        for key in self._alarms.keys() - wanted:
            self._alarms.pop(key).clear()
        for key, (seconds, action) in wanted.items():
            self._alarms.setdefault(key, Alarm(self._time)).set(key, seconds, action, lambda: None)

"""Noticing that a connection has stalled, well before it is given up for lost."""

import asyncio
import time
from collections.abc import Callable

from kuhhandel import protocol
from kuhhandel.protocol.requests import Play

# A little more than the gap between the host's beats.
BEATS_UNTIL_STALLED = 1.35


class StallWatch:
    """A connection is stalled while the host is silent, or leaves a move unanswered."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.stalled = False
        self._changed = changed
        self._heard_at: float | None = None
        self._unanswered: Play | None = None
        self._unanswered_since = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def heard(self) -> None:
        self._heard_at = time.monotonic()
        if self.stalled or not self._timer:
            self._check()

    def expect_answer(self, play: Play | None) -> None:
        """Name the move that has waited longest, if any."""
        if play != self._unanswered:
            self._unanswered, self._unanswered_since = play, time.monotonic()

    def stop(self) -> None:
        self._cancel()
        self.stalled = False
        self._heard_at = self._unanswered = None

    def _check(self) -> None:
        self._cancel()
        assert self._heard_at is not None
        since = min(self._heard_at, self._unanswered_since) if self._unanswered else self._heard_at
        left = since + BEATS_UNTIL_STALLED * protocol.BEAT - time.monotonic()
        if left > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._check)
        if self.stalled != (left <= 0):
            self.stalled = not self.stalled
            self._changed()

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

"""An event loop with real sockets, whose clock jumps ahead whenever it has nothing to do."""

import asyncio
import selectors
import sys
import time
from unittest.mock import patch

from kuhhandel_server.timing import RealTime

# In real time: enough for what was written to a loopback socket to arrive.
SECONDS_TO_ARRIVE = 0.02 if sys.platform == "win32" else 0.001


class _Selector(selectors.DefaultSelector):
    def __init__(self, patience):
        super().__init__()
        self.now, self._patience = 1000.0, patience

    def select(self, timeout=None):
        if timeout is None or timeout <= 0:
            return super().select(timeout)
        ready = super().select(self._patience)
        if not ready:
            self.now += timeout
        return ready


def run_fast(coroutine, patience=SECONDS_TO_ARRIVE):
    selector, epoch = _Selector(patience), time.time()
    with (
        patch("time.monotonic", lambda: selector.now),
        patch("time.time", lambda: epoch + selector.now),
        # The clock would jump ahead while a thread was still at work.
        patch.object(RealTime, "in_thread", lambda _, work, then: then(work())),
        asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selector)) as runner,
    ):
        return runner.run(coroutine)

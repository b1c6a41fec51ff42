"""Keeping Python's garbage collector out of the time between a bid's arrival and its painting.

It runs when objects are being made, which is just then, and takes as long as the painting does.
"""

import asyncio
import gc

SECONDS_TO_PAINT = 0.02


class CollectorPause:
    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None

    def begin(self) -> None:
        """A pause is never extended, so garbage is collected however fast the news comes."""
        if gc.isenabled():
            gc.disable()
            self._timer = asyncio.get_running_loop().call_later(SECONDS_TO_PAINT, self.end)

    def end(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            gc.enable()

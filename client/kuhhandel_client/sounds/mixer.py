"""The process that has the sound device. It plays each cue named on a line of its input.

It ends with its input, and at once if there is no device.
"""

import io
import os
import sys
import time
import wave
from array import array
from collections import deque
from collections.abc import Generator
from itertools import zip_longest
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from kuhhandel_client.sounds import RATE, Cue, wav
from kuhhandel_client.sounds.speaker import VARIABLE

MILLISECONDS_A_BLOCK = 30
# An open device costs a little power, and opening one can swallow the start of a cue.
SECONDS_TO_STAY_OPEN = 15
# A cue that had to wait longer for the device would belong to something else by now.
SECONDS_TO_GO_STALE = 0.5
_LOUDEST = 2**15 - 1


def samples(cue: Cue) -> "array[int]":
    with wave.open(io.BytesIO(wav(cue))) as file:
        return array("h", file.readframes(file.getnframes()))


class Mix:
    """The cues that are sounding. One thread starts them, and another takes the blocks."""

    def __init__(self) -> None:
        self._samples = {cue: samples(cue) for cue in Cue}
        self._starting: deque[Cue] = deque()
        self._remaining: dict[Cue, array[int]] = {}

    def start(self, cue: Cue) -> None:
        """A cue that is still sounding begins again, so a flurry of bids gets no louder."""
        self._starting.append(cue)

    def take(self, count: int) -> "array[int]":
        """Up to so many samples: none while all is quiet."""
        while self._starting:
            cue = self._starting.popleft()
            self._remaining[cue] = self._samples[cue]
        blocks = [rest[:count] for rest in self._remaining.values()]
        self._remaining = {c: rest[count:] for c, rest in self._remaining.items() if rest[count:]}
        if len(blocks) == 1:
            return blocks[0]
        sums = map(sum, zip_longest(*blocks, fillvalue=0))
        return array("h", (max(-_LOUDEST, min(each, _LOUDEST)) for each in sums))


def _blocks(mix: Mix) -> Generator["array[int]", int, None]:
    wanted = 0
    while True:
        wanted = yield mix.take(wanted)


def _open(mix: Mix) -> Any:
    # Keeps miniaudio from importing NumPy, which is large and not needed here.
    vars(sys)["modules"].setdefault("numpy", None)
    import miniaudio

    if chosen := os.environ.get(VARIABLE):
        systems = [miniaudio.Backend[chosen.upper()]]
    else:
        systems = [each for each in miniaudio.Backend if each.name not in ("NULL", "CUSTOM")]
    device = miniaudio.PlaybackDevice(
        nchannels=1,
        sample_rate=RATE,
        buffersize_msec=MILLISECONDS_A_BLOCK,
        backends=systems,
        app_name="Kuhhandel",
    )
    next(blocks := _blocks(mix))
    device.start(blocks)
    return device


def _listen(asked: SimpleQueue[tuple[Cue, float]]) -> None:
    try:
        for line in sys.stdin:
            asked.put((Cue(line.strip()), time.monotonic()))
    finally:
        # Even if the sound system has the main thread stuck.
        os._exit(0)


def main() -> None:
    asked = SimpleQueue[tuple[Cue, float]]()
    Thread(target=_listen, args=(asked,), daemon=True).start()
    mix, device = Mix(), None
    while True:
        try:
            cue, when = asked.get(timeout=SECONDS_TO_STAY_OPEN if device else None)
        except Empty:
            cue = None
        # It also stops running when headphones are unplugged.
        if device and not (cue and device.running):
            device.close()
            device = None
        if cue:
            device = device or _open(mix)
            if time.monotonic() - when < SECONDS_TO_GO_STALE:
                mix.start(cue)


if __name__ == "__main__":
    try:
        main()
    finally:
        # An ordinary exit would abort over the thread that is still reading.
        os._exit(1)

"""What sound costs, with a device that plays nothing: in the client, and in the mixer's process."""

import os
import sys
import time

import psutil

from kuhhandel_client.sounds import Cue
from kuhhandel_client.sounds.speaker import VARIABLE, Speaker
from tests.support.programs import piped, spread

CUES = 120
PAUSE = 0.1


def _memory(process: psutil.Process) -> str:
    used = process.memory_full_info()
    return f"{used.rss / 1e6:.1f} MB, of which its own {used.uss / 1e6:.1f} MB"


def main() -> None:
    os.environ[VARIABLE] = "null"
    speaker, calls = Speaker(), []
    speaker.play(Cue.BID)
    time.sleep(3)
    [mixer] = [c for c in psutil.Process().children() if c.cmdline()[-1].endswith(".mixer")]
    used, began = sum(mixer.cpu_times()[:2]), time.monotonic()
    for number in range(CUES):
        asked = time.perf_counter()
        speaker.play(list(Cue)[number % len(Cue)])
        calls.append(time.perf_counter() - asked)
        time.sleep(PAUSE)
    share = (sum(mixer.cpu_times()[:2]) - used) / (time.monotonic() - began)
    print(f"  asking for a cue: {spread(calls)}")
    print(f"  the mixer: {share:.1%} of a core; {_memory(mixer)}")
    speaker.close()
    with piped(sys.executable, "-uc", "import time; print(); time.sleep(60)") as bare:
        bare.stdout.readline()
        print(f"  floor: {_memory(psutil.Process(bare.pid))}")

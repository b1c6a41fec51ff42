"""python -m benchmarks [NAME...] runs the named benchmarks, or the standard ones. Linux only."""

import importlib
import os
import sys
import tempfile
import time

import psutil

STANDARD = (
    *("fan_out", "drawing", "starting", "finding", "resting", "memory"),
    *("length", "bots", "history", "abuse", "browser"),
)
# These take minutes each, or need a build, and only matter after a change to what they measure.
NAMES = (
    *STANDARD,
    "built",
    "fairness",
    "browser_races",
    "count_races",
    "presets",
    "evening",
    "ladder",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {', '.join(NAMES)}.")
    for name in names or STANDARD:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(
                KUHHANDEL_HOME=home, KUHHANDEL_INTERFACE="127.0.0.1", LC_ALL="C.UTF-8"
            )
            # Cues are mixed as in a game, but reach no loudspeaker.
            os.environ["KUHHANDEL_SOUND"] = "null"
            print(f"\n{name} (load {os.getloadavg()[0]:.1f})", flush=True)
            began, _ = time.monotonic(), psutil.cpu_times_percent()
            importlib.import_module(f"benchmarks.{name}").main()
            took, lost = time.monotonic() - began, psutil.cpu_times_percent().steal
            print(f"  took {took:.0f} s; lost to other virtual machines: {lost}%")


if __name__ == "__main__":
    main(sys.argv[1:])

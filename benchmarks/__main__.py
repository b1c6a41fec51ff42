"""python -m benchmarks [NAME...] runs the named benchmarks, or all of them. Linux only."""

import importlib
import os
import sys
import tempfile

import psutil

NAMES = (
    *("fan_out", "drawing", "starting", "finding", "resting", "memory", "sound"),
    *("length", "bots", "fairness", "history", "abuse", "game_time", "last_second", "presets"),
    *("browser", "browser_races"),
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {', '.join(NAMES)}.")
    for name in names or NAMES:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(
                KUHHANDEL_HOME=home, KUHHANDEL_INTERFACE="127.0.0.1", LC_ALL="C.UTF-8"
            )
            # Cues are mixed as in a game, but reach no loudspeaker.
            os.environ["KUHHANDEL_SOUND"] = "null"
            print(f"\n{name} (load {os.getloadavg()[0]:.1f})", flush=True)
            psutil.cpu_times_percent()
            importlib.import_module(f"benchmarks.{name}").main()
            print(f"  time lost to other virtual machines: {psutil.cpu_times_percent().steal}%")


if __name__ == "__main__":
    main(sys.argv[1:])

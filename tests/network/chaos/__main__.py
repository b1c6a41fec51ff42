"""python -m tests.network.chaos [--games 200] [--first SEED] [--at-once 8]"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from kuhhandel_client.net import routes, session
from tests.network.chaos import disk
from tests.network.chaos.game import missed, play_games
from tests.network.chaos.nursery import hurry
from tests.network.chaos.storm import FAULTS, MORE_PHASES, PHASES


def report(seed, error):
    if error:
        print(f"Seed {seed}: {error!r}", flush=True)
    elif seed % 100 == 99:
        print(f"Seed {seed} came through.", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Play whole games through a faulty network.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--at-once", type=int, default=8)
    parser.add_argument("--in-namespace", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    hurry()
    routes.SECONDS_BETWEEN_TRIES = session.SECONDS_BETWEEN_TRIES = 0.02
    seeds = range(options.first, options.first + options.games)
    with tempfile.TemporaryDirectory() as folder:
        if not (disks := options.in_namespace):
            if disk.can_mount(folder):
                again = (sys.executable, "-m", __package__, *sys.argv[1:], "--in-namespace")
                return subprocess.call((*disk.UNSHARE, *again))
            print("No disk will fill: this system permits no private mount namespace.")
        games = play_games(seeds, Path(folder), options.at_once, disks=disks, report=report)
        hits, failures = asyncio.run(games)

    print(" " * 12 + "".join(f"{fault:>8}" for fault in FAULTS))
    for phase in PHASES | MORE_PHASES:
        print(f"{phase:12}" + "".join(f"{hits[phase, fault]:8}" for fault in FAULTS))
    for what in sorted(each for each in hits if isinstance(each, str)):
        print(f"{hits[what]:8} {what}")
    print(f"{len(seeds) - len(failures)} of {len(seeds)} games came through.")
    return 1 if failures or (len(seeds) >= 4 * len(FAULTS) and missed(hits)) else 0


sys.exit(main())

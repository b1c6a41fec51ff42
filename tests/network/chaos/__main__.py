"""python -m tests.network.chaos [--games 200] [--first SEED]"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from kuhhandel import protocol
from kuhhandel_client.net import routes, session
from tests.network.chaos.game import missed, play_games
from tests.network.chaos.nursery import BEAT
from tests.network.chaos.storm import FAULTS, PHASES


def main():
    parser = argparse.ArgumentParser(description="Play whole games through a faulty network.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    options = parser.parse_args()
    protocol.BEAT = BEAT
    routes.SECONDS_BETWEEN_TRIES = session.SECONDS_BETWEEN_TRIES = 0.02
    seeds = range(options.first, options.first + options.games)
    with tempfile.TemporaryDirectory() as folder:
        hits, failures = asyncio.run(play_games(seeds, Path(folder)))

    print(" " * 12 + "".join(f"{fault:>8}" for fault in FAULTS))
    for phase in PHASES:
        print(f"{phase:12}" + "".join(f"{hits[phase, fault]:8}" for fault in FAULTS))
    for seed, error in sorted(failures.items()):
        print(f"Seed {seed}: {error!r}")
    sound = len(seeds) - len(failures)
    print(f"{sound} of {len(seeds)} games came through: {hits['moves']} moves.")
    return 1 if failures or (len(seeds) >= len(FAULTS) and missed(hits)) else 0


sys.exit(main())

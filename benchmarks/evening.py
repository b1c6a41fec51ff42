"""How long two short games last when three phones keep falling asleep, and when none does."""

import os
import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from tests.support.browser.sleepy_evening import play_evening

SEEDS = range(4)


def main() -> None:
    for sleepy in (True, False):
        evenings = []
        for seed in SEEDS:
            with tempfile.TemporaryDirectory() as home:
                os.environ["KUHHANDEL_HOME"] = home
                evenings.append(play_evening(Path(home), Random(seed), sleepy=sleepy))
        minutes = [each.seconds / 60 for each in evenings]
        naps = mean(each.naps for each in evenings)
        print(
            f"  {naps:.0f} naps: {mean(minutes):.1f} min, {min(minutes):.1f} to {max(minutes):.1f}"
        )

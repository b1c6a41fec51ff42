"""Train `hard` from scratch: python -m scripts.training.train"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kuhhandel.bots.hard.network import WEIGHTS
from scripts.training.learning import learn
from scripts.training.networks import Actor, Critic, save, untrained
from scripts.training.pool import SIZES, Pool, one_against, tune
from scripts.training.simulation import NUMBERS, Array, Style, play

STEPS = 30_000
GAMES_A_STEP = 40
SNAPSHOT_EVERY = 1000


def train(steps: int) -> Iterator[tuple[int, list[Array]]]:
    """Yields the network now and then. Its earlier selves join the rivals."""
    random = np.random.default_rng(0)
    snapshots = [untrained(random)]
    actor, critic = Actor(snapshots[0]), Critic(random)
    fresh = np.zeros(NUMBERS)
    counting = {n: tune(actor.layers, Style.COUNTING, Style.NORMAL, n, fresh) for n in SIZES}
    pool = Pool(random, counting)
    for step in range(1, steps + 1):
        left = 1 - (step - 1) / steps
        setups, frozen = pool.draw(GAMES_A_STEP), snapshots[random.integers(len(snapshots))]
        games = play(actor.layers, setups, int(random.integers(2**63)), frozen=frozen, noting=True)
        pool.adapt(setups, games.rewards)
        learn(actor, critic, games, min(step / 50, 0.01 + left), 0.0012 + 0.004 * left**2)
        if step % SNAPSHOT_EVERY == 0 or step == steps:
            snapshots.append([layer.copy() for layer in actor.layers])
            yield step, snapshots[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    for step, layers in train(arguments.steps):
        save(layers, arguments.out)
        tables = (one_against(players, 400, Style.LEARNER, Style.NORMAL) for players in SIZES)
        shares = " ".join(f"{play(layers, table, 1).wins[:, 0].mean():.0%}" for table in tables)
        print(f"step {step}, {time.process_time():.0f} s: against normal {shares}", flush=True)


if __name__ == "__main__":
    main()

"""Try to beat `hard`, in the simulator: python -m scripts.training.measure"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kuhhandel.bots import Hard
from kuhhandel.bots.network import WEIGHTS
from scripts.training.learning import learn
from scripts.training.networks import Actor, Critic, load
from scripts.training.pool import SIZES, one_against, tune
from scripts.training.simulation import KINDS, NUMBERS, Array, Quirk, Style, play
from scripts.training.train import GAMES_A_STEP

# Tuning and training draw their seeds from generators, and never come near this one.
SEED = 2027


def nemesis(hard: list[Array], steps: int) -> list[Array]:
    """A copy of `hard`, trained on against nothing but `hard`."""
    random = np.random.default_rng(1)
    actor, critic = Actor(hard), Critic(random)
    setups = one_against(SIZES[0], GAMES_A_STEP, Style.LEARNER, Style.FROZEN)
    for step in range(steps):
        setups["players"] = random.choice(SIZES, GAMES_A_STEP)
        seed = int(random.integers(2**63))
        games = play(
            actor.layers,
            setups,
            seed,
            frozen=hard,
            frozen_temperatures=Hard.temperatures,
            noting=True,
        )
        # A slow start gives the new critic time to learn.
        learn(actor, critic, games, min(step, steps - step) / steps, 0.0005)
    return actor.layers


def shares(
    hard: list[Array], copy: list[Array], players: int, games: int
) -> Iterator[tuple[str, float]]:
    def share(one: Style, rest: Style, numbers: Array, quirk: Quirk = Quirk.SOUND) -> float:
        setups = one_against(players, games, one, rest)
        setups["seats"]["numbers"], setups["seats"]["quirk"] = numbers, quirk
        if rest == Style.NORMAL:
            setups["seats"]["numbers"][:, 1:] = 0
        played = play(
            hard,
            setups,
            SEED,
            frozen=copy,
            temperatures=Hard.temperatures,
            frozen_temperatures=[0] * KINDS,
        )
        return float(played.wins[:, 0].mean())

    plain = np.zeros(NUMBERS)
    counting = tune(hard, Style.COUNTING, Style.NORMAL, players, plain, 100)
    yield "hard against normal", share(Style.LEARNER, Style.NORMAL, plain)
    yield "tuned counter against normal", share(Style.COUNTING, Style.NORMAL, counting)
    yield "hard against tuned counter", share(Style.LEARNER, Style.COUNTING, counting)
    for quirk in Quirk:
        name = quirk.name.lower() if quirk else "normal"
        yield f"{name} against hard", share(Style.NORMAL, Style.LEARNER, plain, quirk)
    for style, start in ((Style.NORMAL, plain), (Style.COUNTING, counting)):
        numbers = tune(hard, style, Style.LEARNER, players, start, 25)
        yield f"{style.name.lower()} tuned against hard", share(style, Style.LEARNER, numbers)
    yield "copy trained against hard", share(Style.FROZEN, Style.LEARNER, plain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--steps", type=int, default=400, help="of training for the copy")
    arguments = parser.parse_args()
    hard = load(arguments.weights)
    copy = nemesis(hard, arguments.steps)
    for players in SIZES:
        for name, share in shares(hard, copy, players, arguments.games):
            print(f"{players} players, {name}: {share:.1%}", flush=True)


if __name__ == "__main__":
    main()

"""Try to beat `hard`, in the simulator: python -m scripts.training.measure"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kuhhandel.bots import Hard
from kuhhandel.bots.hard.network import WEIGHTS
from scripts.training.networks import load
from scripts.training.pool import SIZES, one_against, tune
from scripts.training.simulation import NUMBERS, Array, Quirk, Style, play

# Tuning and training draw their seeds from generators, and never come near this one.
SEED = 2027


def shares(hard: list[Array], players: int, games: int) -> Iterator[tuple[str, float]]:
    def share(one: Style, rest: Style, numbers: Array, quirk: Quirk = Quirk.SOUND) -> float:
        setups = one_against(players, games, one, rest)
        setups["seats"]["numbers"], setups["seats"]["quirk"] = numbers, quirk
        if rest == Style.NORMAL:
            setups["seats"]["numbers"][:, 1:] = 0
        played = play(hard, setups, SEED, temperatures=Hard.temperatures)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--games", type=int, default=3000)
    arguments = parser.parse_args()
    hard = load(arguments.weights)
    for players in SIZES:
        for name, share in shares(hard, players, arguments.games):
            print(f"{players} players, {name}: {share:.1%}", flush=True)


if __name__ == "__main__":
    main()

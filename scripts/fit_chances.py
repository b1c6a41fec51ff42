"""Fit the chances of winning to games among bots, or measure them on fresh games.

python -m scripts.fit_chances [--measure] [--games N] [--keep FOLDER]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np

from kuhhandel import chances as model
from kuhhandel import record
from kuhhandel.arena import Bout
from kuhhandel.bots.loading import LEVELS
from kuhhandel.record.turns import turns
from kuhhandel.rules import (
    FEWEST_PLAYERS,
    FULL_DECK,
    MOST_PLAYERS,
    QUARTET,
    SHORT_DECK,
    EditionName,
    Game,
    Variant,
)
from scripts.training.optimiser import Optimiser

PLAYERS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
# Positions of one game are much alike, so a few of each will do.
POSITIONS_FITTED, MEASURED_EVERY = 24, 4
# It thinks ten times as long as the others.
HARD_EVERY = 4
UNITS, STEPS, BATCH, RATE, DECAY = 16, 25_000, 500, 0.02, 3e-5


class Sample(NamedTuple):
    level: str
    # After each turn but the last.
    positions: list[Game]
    end: Game


def samples(
    edition: EditionName, players: int, seeds: Iterable[str], keep: Path | None
) -> Iterator[Sample]:
    """A game of each level for each seed, one in three with the short deck."""
    for (number, seed), level in product(enumerate(seeds), LEVELS):
        if level == "hard" and number % HARD_EVERY:
            continue
        name = f"{edition}-{players}-{level}-{seed}"
        file = keep and keep / f"{name}.jsonl"
        if file and file.exists():
            text = file.read_bytes()
        else:
            variant = Variant(FULL_DECK if number % 3 else SHORT_DECK, edition_name=edition)
            bout = Bout([LEVELS[level]] * players, [level] * players, name, name, variant)
            bout.play()
            text = bout.record() if bout.finished else b""
            if file:
                file.write_bytes(text)
        if text:
            *positions, end = (turn.after for turn in turns(record.parse(text.decode())))
            yield Sample(level, positions, end)


def examples(games: Iterable[Sample]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For an open quartet: each seat's inputs, all 0 if it is out, and who ended with it."""
    random = Random(0)
    for game in games:
        for position in random.choices(game.positions, k=POSITIONS_FITTED):
            for animal, contest in model.contests(model.Position.of(position)):
                inputs = np.array(list(contest.values()), "f4")
                owner = [game.end.herds[seat].get(animal) == QUARTET for seat in contest]
                absent = 0, MOST_PLAYERS - len(contest)
                yield np.pad(inputs, (absent, (0, 0))), np.pad(owner, absent)


def fit_units(games: Iterable[Sample]) -> list[tuple[float, list[float]]]:
    """The weights under which the quartets' final owners are likeliest."""
    inputs, owners = map(np.array, zip(*examples(games), strict=True))
    random, width = np.random.default_rng(0), inputs.shape[2]
    hidden = random.normal(0, 0.2, (width, UNITS)).astype("f4")
    out = random.normal(0, 0.2, (UNITS, 1)).astype("f4")
    optimisers = Optimiser(hidden), Optimiser(out)
    for step in range(STEPS):
        batch = random.integers(len(inputs), size=BATCH)
        rows = inputs[batch].reshape(-1, width)
        signals = np.tanh(rows @ hidden)
        # The first input is 1 for every seat that is in the running.
        odds = (np.exp(signals @ out) * rows[:, :1]).reshape(BATCH, -1)
        surprise = (owners[batch] - odds / odds.sum(1, keepdims=True)).reshape(-1, 1) / BATCH
        slopes = rows.T @ (surprise * out.T * (1 - signals**2)), signals.T @ surprise
        for optimiser, slope, weights in zip(optimisers, slopes, (hidden, out), strict=True):
            optimiser.climb(slope - DECAY * weights, RATE * (1 - step / STEPS))
    units = np.hstack([out, hidden.T]).astype(float).round(3).tolist()
    return [(first, rest) for first, *rest in units]


def fit_sharpness(games: Sequence[Sample]) -> float:
    """The power of the dealt chances that has the lowest Brier score."""
    cases = [(position, game.end) for game in games for position in game.positions[:-25:-4]]
    dealt = np.array([model.dealt(model.Position.of(position)) for position, _ in cases])
    won = np.array([model.chances(end) for _, end in cases])

    def brier(power: float) -> float:
        return np.mean((dealt**power / (dealt**power).sum(1, keepdims=True) - won) ** 2)

    return min((n / 100 for n in range(80, 150)), key=brier)


def fit(games: Sequence[Sample]) -> None:
    units = fit_units(games)
    # The sharpness depends on the network, which the model reads from its file.
    save(model.Fitted(units, {}))
    sharpness = {n: fit_sharpness([g for g in games if len(g.end.seats) == n]) for n in PLAYERS}
    save(model.Fitted(units, sharpness))


def save(fitted: model.Fitted) -> None:
    model.WEIGHTS.write_bytes(msgspec.json.encode(fitted).replace(b"]],", b"]],\n") + b"\n")


def forecasts(game: Sample, first: int = 0) -> Iterator[tuple[float, float, float]]:
    """For every few turns, and each seat: the chance, an even guess, and what came of it."""
    outcome = model.chances(game.end)
    for position in (*game.positions, game.end)[first::MEASURED_EVERY]:
        for chance, won in zip(model.chances(position), outcome, strict=True):
            yield chance, 1 / len(outcome), won


def report(name: str, games: Sequence[np.ndarray]) -> None:
    chance, even, won = np.concatenate(games).T
    gain = 1 - np.mean((chance - won) ** 2) / np.mean((even - won) ** 2)
    fifth = np.minimum(chance * 5, 4).astype(int)
    errors = (f"{100 * np.mean((chance - won)[fifth == each]):+5.1f}" for each in range(5))
    print(f"{name:10} {len(games):5} games, Brier {gain:.1%} lower, fifths off by", *errors)


def measure(games: Iterable[Sample]) -> None:
    by_kind, by_level = defaultdict(list), defaultdict(list)
    for number, game in enumerate(games):
        rows = np.array(list(forecasts(game, number % MEASURED_EVERY)))
        by_kind[f"{game.end.variant.edition_name} {len(game.end.seats)}"].append(rows)
        by_level[game.level].append(rows)
    for name, each in {**by_kind, **by_level, "all": [*chain(*by_kind.values())]}.items():
        report(name, each)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", action="store_true")
    parser.add_argument("--games", type=int, default=100, help="of each level, edition and size")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the games for reuse")
    options = parser.parse_args()
    seeds = [f"{'fresh' if options.measure else 'fit'}{n}" for n in range(options.games)]
    kinds = product(EditionName, PLAYERS)
    games = chain.from_iterable(samples(*kind, seeds, options.keep) for kind in kinds)
    if options.measure:
        measure(games)
    else:
        fit(list(games))


if __name__ == "__main__":
    main()

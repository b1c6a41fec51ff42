"""The player's network and its critic's. In every layer the last row holds the biases."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np

from kuhhandel.bots.hard.network import ONE
from scripts.training.optimiser import Optimiser
from scripts.training.simulation import FEATURES, FIRST, KINDS, SECOND, SECRETS, TRAITS, Array


def _layers(random: np.random.Generator, *sizes: int) -> list[Array]:
    return [
        random.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype("f4")
        for inputs, outputs in pairwise(sizes)
    ]


def _gradient(inputs: Array, slopes: Array) -> Array:
    return np.vstack([inputs.T @ slopes, np.ones(len(slopes), "f4") @ slopes])


def _back(layer: Array, inputs: Array, slopes: Array) -> Array:
    earlier: Array = slopes @ layer[:-1].T
    earlier *= inputs > 0
    return earlier


def untrained(random: np.random.Generator) -> list[Array]:
    heads = [np.zeros((SECOND + 1, TRAITS), "f4") for _ in range(KINDS)]
    return _layers(random, FEATURES, FIRST, SECOND) + heads


class Actor:
    def __init__(self, layers: list[Array]) -> None:
        self.layers = [layer.copy() for layer in layers]
        self._optimisers = [Optimiser(layer) for layer in self.layers]

    def learn(self, runs: Array, slopes: Array, rate: float) -> None:
        """`slopes` says how each run's outputs should change."""
        first, second = runs["first"], runs["second"]
        to_second = np.empty(second.shape, "f4")
        head_gradients = []
        for kind, head in enumerate(self.layers[2:]):
            rows = np.flatnonzero(runs["kind"] == kind)
            inputs, wanted = second[rows], slopes[rows]
            head_gradients.append(_gradient(inputs, wanted))
            to_second[rows] = _back(head, inputs, wanted)
        to_first = _back(self.layers[1], first, to_second)
        gradients = [_gradient(runs["features"], to_first), _gradient(first, to_second)]
        for optimiser, gradient in zip(self._optimisers, gradients + head_gradients, strict=True):
            optimiser.climb(gradient, rate)


class Critic:
    """Guesses a decision's final reward, knowing every hand and who plays it."""

    def __init__(self, random: np.random.Generator) -> None:
        self._layers = [*_layers(random, FEATURES + SECRETS, 128, 64), np.zeros((65, 1), "f4")]
        self._optimisers = [Optimiser(layer) for layer in self._layers]
        self._inputs: list[Array] = []

    def guess(self, signals: Array) -> Array:
        self._inputs = []
        for layer in self._layers:
            if self._inputs:
                np.maximum(signals, 0, out=signals)
            self._inputs.append(signals)
            signals = signals @ layer[:-1]
            signals += layer[-1]
        return signals[:, 0]

    def learn(self, errors: Array, rate: float) -> None:
        """`errors` says how far short each of the last guesses fell."""
        slopes = errors[:, None]
        for depth in reversed(range(len(self._layers))):
            gradient = _gradient(self._inputs[depth], slopes)
            if depth:
                slopes = _back(self._layers[depth], self._inputs[depth], slopes)
            self._optimisers[depth].climb(gradient, rate)


def save(layers: list[Array], path: Path) -> None:
    rows = [np.rint(layer * ONE).astype(int).tolist() for layer in layers]
    text = json.dumps({"hidden": rows[:2], "heads": rows[2:]}, separators=(",", ":"))
    path.write_text(text.replace("],", "],\n") + "\n")


def load(path: Path) -> list[Array]:
    weights = json.loads(path.read_bytes())
    return [np.array(rows, "f4") / ONE for rows in weights["hidden"] + weights["heads"]]

"""SOAP: Adam, run along the principal axes of a layer's past gradients."""

import numpy as np

from scripts.training.simulation import Array

_MOMENTUM, _MEMORY, _NEW_AXES_EVERY = 0.9, 0.99, 40


class Optimiser:
    def __init__(self, weights: Array) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((size, size), "f4") for size in weights.shape]
        self._axes: list[Array] = [np.eye(size, dtype="f4") for size in weights.shape]

    def climb(self, gradient: Array, rate: float) -> None:
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - _MEMORY) * (side @ side.T - spread)
        if self._steps % _NEW_AXES_EVERY == 0:
            self._find_axes()
        self._steps += 1
        left, right = self._axes
        turned = left.T @ gradient @ right
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _MEMORY) * (turned * turned - self._square)
        size = np.sqrt(self._square / (1 - _MEMORY**self._steps)) + 1e-9
        self._weights += rate * (left @ (self._mean / size) @ right.T)

    def _find_axes(self) -> None:
        axes = [np.linalg.eigh(spread.astype("f8"))[1].astype("f4") for spread in self._spreads]
        left, right = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
        self._mean = left @ self._mean @ right.T
        self._square = left**2 @ self._square @ right.T**2
        self._axes = axes

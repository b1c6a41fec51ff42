"""A small neural network in plain Python.

Each row of weights is packed into one huge integer, 32 bits to a weight, so that a single
multiplication scales the whole row. That is several times faster than a loop over floats. The
32 bits of one weight are called a lane.
"""

import json
import struct
from collections.abc import Sequence
from functools import cache
from operator import mul
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")
# Weights and signals are whole numbers of 1/1024ths.
PRECISION = 10
ONE = 1 << PRECISION


class Layer:
    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        """One row for each input, then one of biases."""
        width = len(rows[0])
        self._lanes = struct.Struct(f"<{width}i")
        self._signs = int.from_bytes(b"\0\0\0\x80" * width, "little")
        *self._rows, biases = (self._pack(row) for row in rows)
        # With its sign bit added no lane is negative, so none borrows from the next.
        self._start = biases * ONE + self._signs

    def _pack(self, row: Sequence[int]) -> int:
        return (int.from_bytes(self._lanes.pack(*row), "little") ^ self._signs) - self._signs

    def __call__(self, signals: Sequence[int]) -> list[int]:
        if len(signals) != len(self._rows):
            raise ValueError(f"a layer of {len(self._rows)} inputs was given {len(signals)}")
        total = sum(map(mul, self._rows, signals), self._start) ^ self._signs
        lanes = self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))
        return [lane + ONE // 2 >> PRECISION for lane in lanes]


class Network:
    """Hidden layers shared by all decisions, and a last layer for each kind."""

    def __init__(self, path: Path) -> None:
        weights = json.loads(path.read_bytes())
        self._hidden = [Layer(rows) for rows in weights["hidden"]]
        self._heads = [Layer(rows) for rows in weights["heads"]]

    def __call__(self, head: int, features: Sequence[float]) -> list[float]:
        signals = [round(feature * ONE) for feature in features]
        for layer in self._hidden:
            signals = [signal if signal > 0 else 0 for signal in layer(signals)]
        return [signal / ONE for signal in self._heads[head](signals)]


@cache
def trained() -> Network:
    return Network(WEIGHTS)

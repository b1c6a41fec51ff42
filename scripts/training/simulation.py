"""The C++ simulator, compiled on first use: it plays many times faster than the arena."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SEATS, NUMBERS, KINDS = 5, 24, 6
FEATURES, SECRETS, FIRST, SECOND, TRAITS = 166, 30, 128, 64, 48
EXPLORING = (1.0,) * KINDS


class Style(IntEnum):
    LEARNER = 0
    NORMAL = 1
    COUNTING = 2
    FROZEN = 3


class Quirk(IntEnum):
    SOUND = 0
    ALL_IN = 1
    EMPTY_PALM = 2
    ACCEPTS = 3
    NEVER_BIDS = 4
    OVERBIDS = 5


def _struct(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()))


SEATING = _struct(style="i4", quirk="i4", numbers=("f4", NUMBERS))
SETUP = _struct(players="i4", seats=(SEATING, SEATS))
MOVE = _struct(seat="i4", name="i4", number="i4", animal="i4", cards=("i1", 8))
RUN = _struct(
    features=("f4", FEATURES),
    first=("f4", FIRST),
    second=("f4", SECOND),
    chosen=("f4", TRAITS),
    entropy=("f4", TRAITS),
    kind="i4",
    decision="i4",
)
DECISION = _struct(
    features=("f4", FEATURES + SECRETS), game="i4", seat="i4", previous="i4", caught="i4"
)


class Games(NamedTuple):
    """The last three are the simulator's own memory, which the next games overwrite."""

    scores: Array
    runs: Array
    decisions: Array
    moves: Array

    @property
    def wins(self) -> Array:
        best = self.scores == self.scores.max(axis=1, keepdims=True)
        return np.asarray(best / best.sum(axis=1, keepdims=True))

    @property
    def rewards(self) -> Array:
        """Winning, and a little for points, so that a lost game is still played properly."""
        return np.asarray(self.wins + 0.4 * self.scores / self.scores.sum(axis=1, keepdims=True))


class _Output(ctypes.Structure):
    _fields_ = (("addresses", ctypes.c_void_p * 3), ("counts", ctypes.c_int64 * 3))


@cache
def _library() -> ctypes.CDLL:
    source = Path(__file__).with_name("simulator") / "main.cpp"
    flags = os.environ.get("CXXFLAGS", "-O3 -march=native -ffast-math").split()
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/simulator.so"
        command = ["c++", "-std=c++20", "-shared", "-fPIC", *flags, str(source), "-o", built]
        subprocess.run(command, check=True)
        library = ctypes.CDLL(built)
    library.play.restype = _Output
    return library


def play(
    layers: list[Array],
    setups: Array,
    seed: int,
    *,
    frozen: list[Array] | None = None,
    temperatures: Sequence[float] = EXPLORING,
    frozen_temperatures: Sequence[float] = EXPLORING,
    noting: bool = False,
    logging: bool = False,
) -> Games:
    """`layers` play for the learners and `frozen` for that style, each at its temperatures."""
    networks = np.concatenate([layer.ravel() for layer in layers + (frozen or layers)], dtype="f4")
    scores = np.zeros((len(setups), SEATS), "f4")
    output = _library().play(
        networks.ctypes,
        np.array([temperatures, frozen_temperatures], "f4").ctypes,
        setups.ctypes,
        len(setups),
        ctypes.c_uint64(seed),
        noting,
        logging,
        scores.ctypes,
    )
    runs, decisions, moves = map(_borrow, output.addresses, output.counts, (RUN, DECISION, MOVE))
    return Games(scores, runs, decisions, moves)


def _borrow(address: int, count: int, dtype: np.dtype[Any]) -> Array:
    if not count:
        return np.zeros(0, dtype)
    memory = (ctypes.c_char * (count * dtype.itemsize)).from_address(address)
    return np.frombuffer(memoryview(memory), dtype)

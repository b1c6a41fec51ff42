"""The sound cues, for the terminal and the browser alike. scripts/make_sounds.py makes them."""

from enum import StrEnum, auto
from importlib.resources import files

# Samples a second. Each file has one channel of 16 bits.
RATE = 16_000


class Cue(StrEnum):
    BID = auto()
    OUTBID = auto()
    HAMMER = auto()
    COINS = auto()
    YOUR_MOVE = auto()
    QUARTET = auto()
    SQUEAK = auto()
    CARD = auto()
    TICK = auto()
    RIBBON = auto()
    MUNCH = auto()


def wav(cue: Cue) -> bytes:
    return (files(__name__) / f"{cue}.wav").read_bytes()

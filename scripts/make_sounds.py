"""Make the sound cues. The same files come out every time."""

import math
import wave
from array import array
from collections.abc import Sequence
from pathlib import Path
from random import Random

import click

from kuhhandel_client import sounds
from kuhhandel_client.sounds import RATE, Cue

Samples = list[float]
# Each partial of an instrument: its multiple of the pitch, its strength, and how much faster than
# the note it dies away.
Instrument = Sequence[tuple[float, float, float]]

MARIMBA = ((1, 1, 1), (4, 0.3, 3), (9.2, 0.06, 6))
BELL = ((1, 1, 1), (2, 0.35, 1.6), (3, 0.12, 2.5), (4.2, 0.05, 4))
WOOD = ((1, 1, 1), (1.9, 0.9, 1.3), (3.1, 0.7, 1.8), (5.3, 0.4, 2.5))
COIN = ((1, 1, 1), (1.51, 0.6, 1.2), (2.13, 0.35, 1.7))
HORN = ((1, 1, 0.4), (2, 0.55, 0.5), (3, 0.35, 0.7), (4, 0.16, 0.9), (5, 0.08, 1.2))

# In hertz. All are of C major, so cues that meet do not clash.
G4, C5, E5, G5, A5, C6 = 392.0, 523.25, 659.26, 783.99, 880.0, 1046.5


def note(instrument: Instrument, pitch: float, seconds: float, attack: float = 0.003) -> Samples:
    partials = [each for each in instrument if each[0] * pitch < RATE / 2]

    def at(time: float) -> float:
        # It swells from nothing and fades to nothing, or each end would click.
        edges = min(time / attack, 1, (seconds - time) / (seconds / 4))
        return edges * sum(
            strength
            * math.exp(-4 * haste * time / seconds)
            * math.sin(math.tau * pitch * ratio * time)
            for ratio, strength, haste in partials
        )

    return [at(n / RATE) for n in range(round(seconds * RATE))]


def knock(pitch: float, seconds: float) -> Samples:
    """Wood, with the crack of the blow on top."""
    luck = Random(1)
    return [
        sample + (2 * luck.random() - 1) * min(n / 8, 1) * math.exp(-n / (0.004 * RATE))
        for n, sample in enumerate(note(WOOD, pitch, seconds, attack=0.001))
    ]


def squeak(low: float, high: float, seconds: float) -> Samples:
    """A whistle that slides up, and a little of the way back."""
    count, phase, made = round(seconds * RATE), 0.0, []
    for n in range(count):
        share = n / (count - 1)
        phase += math.tau * (low + (high - low) * math.sin(2.2 * share)) / RATE
        made.append(math.sin(math.pi * share) * (math.sin(phase) + 0.2 * math.sin(2 * phase)))
    return made


def rustle(seconds: float, dullness: float, attack: float, seed: int) -> Samples:
    """Noise. The nearer `dullness` is to 1, the less of its hiss is left."""
    luck, count, level, made = Random(seed), round(seconds * RATE), 0.0, []
    for n in range(count):
        level = dullness * level + (1 - dullness) * (2 * luck.random() - 1)
        made.append(level * min(n / (attack * RATE), 1) * (1 - n / count) ** 2)
    return made


def together(peak: float, *parts: tuple[float, float, Samples]) -> Samples:
    """Each part has the second at which it starts, and its strength."""
    mixed = [0.0] * max(round(start * RATE) + len(part) for start, _, part in parts)
    for start, strength, part in parts:
        for n, sample in enumerate(part, round(start * RATE)):
            mixed[n] += strength * sample
    scale = peak / max(map(abs, mixed))
    return [scale * sample for sample in mixed]


def compose() -> dict[Cue, Samples]:
    """The more often a cue is heard, the shorter and softer it is."""
    clinks = ((0, 1, 2637), (0.07, 0.7, 3136), (0.12, 0.8, 2349), (0.2, 0.6, 2794))
    call = ((0, G4), (0.11, C5), (0.22, E5))
    run = ((0, C5), (0.05, E5), (0.1, G5))
    bites = ((0, 0.55), (0.16, 0.7), (0.32, 0.6))
    return {
        Cue.BID: together(0.25, (0, 1, note(MARIMBA, G5, 0.1))),
        Cue.OUTBID: together(
            0.4, (0, 0.9, note(MARIMBA, E5, 0.14)), (0.1, 1, note(MARIMBA, G4, 0.2))
        ),
        Cue.HAMMER: together(0.6, (0, 1, knock(240, 0.16)), (0.09, 0.25, knock(255, 0.12))),
        Cue.COINS: together(
            0.25, *((at, strength, note(COIN, pitch, 0.2, 0.001)) for at, strength, pitch in clinks)
        ),
        Cue.YOUR_MOVE: together(0.4, (0, 0.8, note(BELL, E5, 0.3)), (0.12, 1, note(BELL, A5, 0.4))),
        Cue.QUARTET: together(
            0.55,
            *((at, 1, note(HORN, pitch, 0.13, 0.015)) for at, pitch in call),
            *((0.35, 0.55, note(HORN, pitch, 0.65, 0.02)) for pitch in (C5, E5, G5, C6)),
        ),
        Cue.SQUEAK: together(
            0.22, (0, 0.8, squeak(1900, 2800, 0.07)), (0.1, 1, squeak(2100, 3300, 0.11))
        ),
        Cue.CARD: together(
            0.22, (0, 0.7, rustle(0.07, 0.3, 0.03, 1)), (0.05, 1, rustle(0.04, 0.75, 0.001, 2))
        ),
        Cue.TICK: together(0.25, (0, 1, note(WOOD, C6, 0.035, 0.001))),
        Cue.RIBBON: together(
            0.45,
            *((at, 0.7, note(BELL, pitch, 0.15)) for at, pitch in run),
            *((0.16, 0.7, note(BELL, pitch, 0.32)) for pitch in (C6, 2 * E5)),
        ),
        Cue.MUNCH: together(
            0.4,
            # Each bite is a snap, a crumbling after it, and the thud of the jaw.
            *((at, 1, rustle(0.04, dull, 0.001, n)) for n, (at, dull) in enumerate(bites)),
            *((at + 0.03, 0.9, rustle(0.08, dull, 0.004, 9)) for at, dull in bites),
            *((at, 0.15, note(WOOD, 170, 0.08)) for at, _ in bites),
        ),
    }


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(file_okay=False, exists=True))
def main(folder: str | None) -> None:
    for cue, samples in compose().items():
        path = Path(folder or Path(sounds.__file__).parent) / f"{cue}.wav"
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array("h", (round(each * (2**15 - 1)) for each in samples)))


if __name__ == "__main__":
    main()

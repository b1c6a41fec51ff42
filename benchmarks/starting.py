"""From starting the program to its first screen."""

from statistics import median

from tests.support.programs import KUHHANDEL, Terminal, floor, laptop, ratio

ROUNDS = 15


def _seconds(words: str, *command: str) -> float:
    with Terminal(*command, folder=laptop("Ann")) as terminal:
        return terminal.wait_for(words) - terminal.started


def main(command: tuple[str, ...] = KUHHANDEL) -> None:
    ours, bare = [], []
    for _ in range(ROUNDS):
        ours.append(_seconds("Host a table", *command))
        bare.append(_seconds("Ready", *floor("screen")))
    print(f"  kuhhandel: median {median(ours) * 1000:.0f} ms: {ratio(ours, bare)}")
    print(f"  floor: median {median(bare) * 1000:.0f} ms, of {ROUNDS} each")

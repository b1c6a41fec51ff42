"""From a key press to the new bid being drawn on another terminal, with the clock running."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from kuhhandel.protocol.pace import Pace
from kuhhandel.system.files import home
from tests.support import positions
from tests.support.programs import (
    KUHHANDEL,
    LARGE,
    SMALL,
    Size,
    Terminal,
    floor,
    free_port,
    key_file,
    laptop,
    spread,
)

ROUNDS = 3
BIDS = 40
# Longer than the moment in which a client takes a key for an answer to the old price.
PAUSE = 0.31


@contextmanager
def table(moves: positions.Moves, pace: Pace, size: Size = SMALL) -> Iterator[list[Terminal]]:
    """Two people at a real host's table, both asked for a bid."""
    port, people = free_port(), [laptop("Ann"), laptop("Boris")]
    positions.save(moves, home(), people, pace=pace, port=port)
    with ExitStack() as running:
        running.enter_context(Terminal(*KUHHANDEL, "host", "--resume")).wait_for("Hosting")
        join = (*KUHHANDEL, "join", f"127.0.0.1:{port}")
        players = [
            running.enter_context(Terminal(*join, folder=folder, size=size)) for folder in people
        ]
        for player in players:
            player.wait_for("What will you bid")
        yield players


def _duel(players: list[Terminal], cash: list[float]) -> Iterator[float]:
    for turn in range(BIDS):
        bidder, rival, amount = players[turn % 2], players[1 - turn % 2], 10 * (turn + 1)
        Terminal.idle(PAUSE + turn % 7 / 100)
        key = " "
        if amount > cash[turn % 2]:
            bidder.forget()
            bidder.press(key)
            bidder.wait_for("anyway")
            Terminal.idle(0.05)
            key = "y"
        rival.forget()
        pressed = bidder.press(key)
        yield rival.wait_for(f"bids {amount} for") - pressed


def _ours(moves: positions.Moves, size: Size = SMALL) -> list[float]:
    game = positions.outcome(moves, 3)
    with table(moves, Pace.RELAXED, size) as players:
        return list(_duel(players, [sum(game.hands[s]) for s in game.seats if s != game.turn]))


def _bare() -> list[float]:
    port = free_port()
    with Terminal(*floor("relay", port, key_file())) as relay:
        relay.wait_for("Hosting")
        with Terminal(*floor("screen", port)) as ann, Terminal(*floor("screen", port)) as boris:
            ann.wait_for("Ready")
            boris.wait_for("Ready")
            return list(_duel([ann, boris], [float("inf")] * 2))


def main() -> None:
    cases: dict[str, Callable[[], list[float]]] = {
        "last card": lambda: _ours(positions.last_card(3)),
        "last card at 140×42": lambda: _ours(positions.last_card(3), LARGE),
        "floor": _bare,
    }
    delays: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, measure in cases.items():
            delays[name] += measure()
    for name in cases:
        print(f"  {name}: {spread(delays[name])}")

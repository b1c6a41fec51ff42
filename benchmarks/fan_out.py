"""From a bid being sent to the last of five client processes having it, saving included."""

import json
import subprocess
import sys
from contextlib import ExitStack

from tests.support.programs import KUHHANDEL, floor, free_port, key_file, piped, ratio, spread

ROUNDS = 8


def _delays(clients: list[subprocess.Popen[str]]) -> list[float]:
    notes = [json.loads(client.stdout.readline()) for client in clients]
    return [
        max(heard[bid] for _, heard in notes) - at for sent, _ in notes for bid, at in sent.items()
    ]


def _ours() -> list[float]:
    port = free_port()
    options = ("--port", port, "--seats", 5, "--pace", "instant", "--once")
    with ExitStack() as running:
        host = running.enter_context(piped(*KUHHANDEL, "host", *options))
        next(line for line in host.stdout if "Hosting" in line)
        seat = (sys.executable, "-m", "benchmarks.seat", port)
        return _delays([running.enter_context(piped(*seat)) for _ in range(5)])


def _bare() -> list[float]:
    port, clients = free_port(), []
    with ExitStack() as running:
        running.enter_context(piped(*floor("relay", port, key_file()))).stdout.readline()
        for seat in range(5):
            clients.append(running.enter_context(piped(*floor("bidder", port, seat, 200))))
            clients[-1].stdout.readline()
        return _delays(clients)


def main() -> None:
    ours, bare = [], []
    for _ in range(ROUNDS):
        ours += _ours()
        bare += _bare()
    print(f"  kuhhandel: {spread(ours)}: {ratio(ours, bare)}\n  floor: {spread(bare)}")

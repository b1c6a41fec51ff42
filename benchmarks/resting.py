"""A client's share of a core while it waits, and during a countdown."""

import time

from benchmarks.drawing import table
from kuhhandel.protocol.pace import Pace
from tests.support import positions
from tests.support.programs import KUHHANDEL, Terminal, floor, laptop

SECONDS = 8


def _share(terminal: Terminal) -> str:
    Terminal.idle(2)
    before, began = sum(terminal.process.cpu_times()[:2]), time.monotonic()
    Terminal.idle(SECONDS)
    return f"{(sum(terminal.process.cpu_times()[:2]) - before) / (time.monotonic() - began):.1%}"


def main() -> None:
    for what, pace, bare in (
        ("waiting", Pace.UNTIMED, ()),
        ("countdown", Pace.RELAXED, ("clock",)),
    ):
        with table(positions.first_card(), pace) as (ann, _boris):
            ours = _share(ann)
        with Terminal(*floor("screen", *bare)) as minimal:
            print(f"  {what}: {ours}; floor {_share(minimal)}")
    with Terminal(*KUHHANDEL, folder=laptop("Cleo")) as cleo:
        print(f"  home screen: {_share(cleo)}")

"""From starting the program to a table on another laptop being listed, on a LAN of namespaces."""

import asyncio
from statistics import median

from kuhhandel.system.files import home
from tests.support.network.lan import Lan, why_not
from tests.support.programs import KUHHANDEL, Terminal, floor, laptop

ROUNDS = 10
# A host does not repeat an answer within a second.
PAUSE = 1.5


def main() -> None:
    if reason := why_not():
        print(f"  skipped: {reason}")
        return
    lan = Lan(home())
    hosting, guest = lan.laptops(2)

    def seconds(words: str, *command: str) -> float:
        Terminal.idle(PAUSE)
        with Terminal(*guest.enter, *command, folder=laptop("Ann"), KUHHANDEL_INTERFACE="") as ann:
            return ann.wait_for(words) - ann.started

    ours, bare = [], []
    try:
        with Terminal(*hosting.enter, *KUHHANDEL, "host", KUHHANDEL_INTERFACE="") as host:
            host.wait_for("Hosting")
            for _ in range(ROUNDS):
                ours.append(seconds("Join: ", *KUHHANDEL))
                bare.append(seconds("Found", *floor("browser")))
    finally:
        asyncio.run(lan.close())
    print(f"  home screen: median {median(ours) * 1000:.0f} ms, slowest {max(ours) * 1000:.0f} ms")
    print(f"  floor, with no screen: median {median(bare) * 1000:.0f} ms, of {ROUNDS} each")

"""How long a game at the normal pace lasts, for three bots and a person who answers at once.

Today's code and the first release each play the same seeds, on a clock that skips every wait.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, stdev

from kuhhandel.bots import Normal
from kuhhandel.protocol.news import Update
from kuhhandel_client.net.routes import InProcessRoute
from kuhhandel_client.net.session import Session
from kuhhandel_server import Host, Settings
from tests.support import releases as checkout
from tests.support.network.fast_time import run_fast

try:
    from kuhhandel.bots import speaking
except ImportError:  # Where the first release has it.
    from kuhhandel import manners as speaking

GAMES = 100
ROOT = Path(__file__).parents[1]


async def _play(seed: int) -> Counter[str]:
    """The seconds spent in each phase. It uses only what both versions have."""
    host = Host(Settings(name="Kitchen", lan=False, starts_at=4), random=Random(seed))
    for _ in range(3):
        host.table.seating.add_bot("normal")
    await host.open()
    session, random = Session(InProcessRoute(host.local_socket), "t" * 16, "Ann"), Random(seed)
    seconds: Counter[str] = Counter()
    doing, since, asked = "choosing", time.monotonic(), None

    def hear(heard: object) -> None:
        nonlocal doing, since, asked
        seconds[doing] += time.monotonic() - since
        since = time.monotonic()
        if not isinstance(heard, Update):
            return
        view, pace, held = heard.view, host.settings.pace, getattr(heard, "held", None)
        doing = "held moments" if held else type(view.phase).__name__.lower()
        question = speaking.question(view.prompt_id, view.phase)
        if speaking.is_asked(view.seat, view.phase, view.turn, pace) and question != asked:
            asked, move = question, Normal(view.seat, 4, random).decide(view)
            if speaking.is_worth_saying(view.seat, move, view.phase, pace):
                session.play(move, view)

    session.listeners.append(hear)
    visit = asyncio.create_task(session.run())
    await session.until(lambda: session.record)
    await host.close()
    await visit
    return seconds


def _report(name: str, environment: dict[str, str]) -> None:
    environment["PYTHONPATH"] += os.pathsep + str(ROOT)
    command = (sys.executable, "-P", "-m", __name__)
    games = json.loads(subprocess.check_output(command, env=environment))
    totals = [sum(game.values()) for game in games]
    phases = sum(map(Counter, games), Counter())
    parts = ", ".join(f"{phase} {total / GAMES:.0f}" for phase, total in phases.most_common())
    print(f"  {name}: {mean(totals):.0f} ± {stdev(totals) / GAMES**0.5:.0f} s ({parts})")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _report("today", checkout.environment(ROOT, folder / "home"))
        checkout.unpack(folder)
        _report("the first release", checkout.environment(folder, folder / "home"))


if __name__ == "__main__":
    print(json.dumps([run_fast(_play(seed), patience=0) for seed in range(GAMES)]))

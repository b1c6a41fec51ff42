"""Hosts that can be killed outright, and are back in milliseconds: forks of a loaded process."""

import asyncio
import json
import os
import signal
import sys
import tempfile
import traceback
from pathlib import Path
from random import Random

from kuhhandel import protocol, record
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Over, Variant
from kuhhandel.system.files import find
from kuhhandel_server import Host, Settings, saved_games
from kuhhandel_server import host as hosting
from kuhhandel_server.match import link_delays
from tests.support.network.kit import free_port, no_advert, soon

BEAT = 0.15
# A new card gets 80 ms. How long the hammer waits for a link is not shortened.
STRETCH = 0.01


def hurry(set_attribute=setattr):
    """Shorten the waits, alike for hosts and players."""
    set_attribute(protocol, "BEAT", BEAT)
    set_attribute(Pace, "stretch", property(lambda pace: 0 if pace == Pace.INSTANT else STRETCH))


class Nursery:
    """Runs one host at a time."""

    async def __aenter__(self):
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__),
            cwd=Path(__file__).parents[3],
            env=os.environ | {"KUHHANDEL_INTERFACE": "127.0.0.1", "WAKEPY_FAKE_SUCCESS": "1"},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        return self

    async def __aexit__(self, *_):
        self._process.stdin.close()
        await self._process.wait()

    async def start(self, **plan):
        """The port of a new or resumed table, or None if its game is over and done with."""
        answer = await self._ask(plan)
        assert answer != "failed", "the host could not start"
        return answer

    async def kill(self):
        # A host that was starting may have spoken first.
        self._process.stdin.write(b"null\n")
        while await self._answer() != "dead":
            pass

    async def _ask(self, order):
        self._process.stdin.write(json.dumps(order).encode() + b"\n")
        return await self._answer()

    async def _answer(self):
        return json.loads(await soon(self._process.stdout.readline()))


def _say(answer):
    print(json.dumps(answer), flush=True)


async def _serve(seed, seats, bots, pace, edition):
    saved, problems = saved_games()
    assert not problems, problems
    if saved and saved[0].game:
        host = Host.resume(saved[0].file, random=Random(seed))
        host.settings.port = free_port()
    elif any(_is_over(file) for file in find("games/*.jsonl")):
        _say(None)
        return
    else:
        settings = Settings(name="Chaos", port=free_port(), pace=Pace(pace), starts_at=seats)
        settings.variant = Variant(edition_name=edition)
        host = Host(settings, random=Random(seed))
        for _ in range(bots):
            host.table.seating.add_bot("normal")
    await host.open()
    _say(host.settings.port)
    await asyncio.Event().wait()


def _is_over(file):
    whole_lines = file.read_text(encoding="utf-8").rpartition("\n")[0]
    return isinstance(record.parse(whole_lines).outcome().phase, Over)


def _raise_hosts():
    import wakepy  # noqa: F401 - once, and not in every fork

    hurry()
    hosting.SECONDS_BETWEEN_CHECKS = BEAT
    Host._advertise = no_advert
    while line := sys.stdin.readline():
        if (plan := json.loads(line)) is None:
            _say("dead")
            continue
        if not (child := os.fork()):
            try:
                os.environ["KUHHANDEL_HOME"] = plan.pop("home")
                tempfile.tempdir = plan.pop("spare")
                link_delays.SECONDS_PER_LINK = plan.pop("seconds_per_link")
                asyncio.run(_serve(**plan))
            except Exception:
                traceback.print_exc()
                _say("failed")
            finally:
                os._exit(0)
        sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        _say("dead")


if __name__ == "__main__":
    _raise_hosts()

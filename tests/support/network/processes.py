"""Real `kuhhandel` processes, and waiting for what they print."""

import asyncio
import json
import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.network.kit import PATIENCE, soon

KUHHANDEL = (sys.executable, "-m", "kuhhandel_client")
# The same with shorter waits, and with commands that report what a screen would show.
HURRIED = (sys.executable, str(Path(__file__).with_name("hurried.py")))


def _heed_signals():
    # A shell tells whatever it starts in the background to ignore Ctrl+C, and nohup a hang-up.
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


class Process:
    def __init__(self, process):
        self._process = process
        self.lines, self.errors = [], ""
        self._read = 0
        self._more = asyncio.Event()
        self._reading = asyncio.gather(self._read_output(), self._read_errors())

    @classmethod
    async def start(cls, *command, environment=None, stdout=asyncio.subprocess.PIPE):
        process = await asyncio.create_subprocess_exec(
            *map(str, command),
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=stdout,
            stderr=asyncio.subprocess.PIPE,
            preexec_fn=_heed_signals if os.name == "posix" else None,
        )
        return cls(process)

    @property
    def pid(self):
        return self._process.pid

    @property
    def output(self):
        return "\n".join(self.lines)

    async def says(self, pattern):
        """The match in the next line that has one."""
        return await self._next(lambda line: re.search(pattern, line), pattern)

    async def reports(self, condition):
        """The next line of JSON that meets the condition."""
        line = await self._next(lambda line: condition(json.loads(line)) and line, "such report")
        return json.loads(line)

    async def port(self):
        return int((await self.says(r"on port (\d+)"))[1])

    def signal(self, number):
        self._process.send_signal(number)

    async def status(self):
        await soon(asyncio.shield(self._reading))
        return await soon(self._process.wait())

    async def kill(self):
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        await self.status()

    async def _next(self, fits, wanted):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while self._read < len(self.lines) or not self._reading.done():
                    if self._read == len(self.lines):
                        self._more.clear()
                        self._reading.add_done_callback(lambda _: self._more.set())
                        await self._more.wait()
                        continue
                    self._read += 1
                    if found := fits(self.lines[self._read - 1]):
                        return found
        raise AssertionError(f"No {wanted} in:\n{self.output[-3000:]}\n{self.errors}")

    async def _read_output(self):
        if self._process.stdout:
            async for line in self._process.stdout:
                self.lines.append(line.decode().rstrip("\r\n"))
                self._more.set()

    async def _read_errors(self):
        self.errors = (await self._process.stderr.read()).decode()

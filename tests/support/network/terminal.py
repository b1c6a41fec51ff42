"""The real program in a real pseudo-terminal, which can stall or be closed."""

import asyncio
import os
import subprocess
from contextlib import suppress

import pyte
import pytest

from tests.support.network.kit import PATIENCE


class Terminal:
    def __init__(self, *command, environment=None):
        termios = pytest.importorskip("termios", reason="needs a Unix terminal")
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._drawn = asyncio.Event()
        # As its controlling terminal, so that closing it hangs up.
        self.process = subprocess.Popen(
            list(map(str, command)),
            env=environment,
            preexec_fn=lambda: os.login_tty(os.dup(0)),
            stdin=theirs,
        )
        os.close(theirs)
        asyncio.get_running_loop().add_reader(self._ours, self._read)

    @property
    def text(self):
        """The screen's words, however its lines were broken."""
        return " ".join(" ".join(self._screen.display).split())

    async def shows(self, words):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while words not in self.text:
                    self._drawn.clear()
                    await self._drawn.wait()
        assert words in self.text, "\n".join(self._screen.display)

    def press(self, keys):
        os.write(self._ours, keys.encode())

    async def answers(self, keys, words):
        self.press(keys)
        await self.shows(words)

    def stall(self):
        asyncio.get_running_loop().remove_reader(self._ours)

    def hang_up(self):
        if self._ours is not None:
            self.stall()
            os.close(self._ours)
            self._ours = None

    def close(self):
        self.process.kill()
        self.hang_up()
        self.process.wait()

    def _read(self):
        try:
            self._stream.feed(os.read(self._ours, 65536))
        except OSError:  # The program has ended.
            self.stall()
        self._drawn.set()

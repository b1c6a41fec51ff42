"""Plays cues without ever making its caller wait.

The playing is done by a process of its own, `mixer`. A sound system may hang, crash or write to
the terminal, and its callbacks would compete with the screen for the interpreter.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from kuhhandel_client.sounds import Cue

# `off`, or the one sound system to use, such as `alsa`.
VARIABLE = "KUHHANDEL_SOUND"
MIXER = (sys.executable, "-P", "-m", "kuhhandel_client.sounds.mixer")


class Speaker:
    def __init__(self, command: Sequence[str] = MIXER) -> None:
        self._command = command
        self._cues: SimpleQueue[Cue | None] | None = None
        self._feeder: Thread | None = None

    def play(self, cue: Cue) -> None:
        """If the mixer has found no device, the cue is dropped."""
        self.start()
        if self._cues and self._feeder and self._feeder.is_alive():
            self._cues.put(cue)

    def start(self) -> None:
        """Best called before the first cue: starting the mixer takes a core for a moment."""
        if self._cues is None and os.environ.get(VARIABLE) != "off":
            self._cues = SimpleQueue()
            self._feeder = Thread(target=self._feed, args=(self._cues,), daemon=True)
            self._feeder.start()

    def close(self) -> None:
        """Let go of the device. The next cue looks for one again."""
        if self._cues is not None:
            self._cues.put(None)
        self._cues = self._feeder = None

    def _feed(self, cues: SimpleQueue[Cue | None]) -> None:
        nowhere = subprocess.DEVNULL
        with (
            suppress(OSError),
            subprocess.Popen(
                self._command, bufsize=0, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere
            ) as mixer,
        ):
            assert mixer.stdin
            while cue := cues.get():
                mixer.stdin.write(f"{cue}\n".encode())

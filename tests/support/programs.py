"""Running real programs in real pseudo-terminals, and reading what they draw."""

import json
import os
import re
import select
import socket
import statistics
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ClassVar, Self

import psutil

from kuhhandel.system.files import home
from kuhhandel_server.net.host_key import load_host_key

KUHHANDEL = (sys.executable, "-m", "kuhhandel_client")
PATIENCE = 60

Size = tuple[int, int]
SMALL, LARGE = (80, 24), (140, 42)

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")


def floor(name: str, *arguments: object) -> tuple[str, ...]:
    return (
        sys.executable,
        str(Path(__file__).parents[2] / "benchmarks" / "floors" / f"{name}.py"),
        *map(str, arguments),
    )


def key_file() -> Path:
    """The host's own key, for a floor to use as well."""
    load_host_key()
    return home() / "host-key.pem"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def laptop(name: str) -> Path:
    """The home folder of a player who has played before."""
    folder = home() / name
    folder.mkdir(exist_ok=True)
    settings = {"name": name, "welcomed": True, "tips": False, "has_hosted": True}
    (folder / "settings.json").write_text(json.dumps(settings))
    return folder


class Terminal:
    """All open ones are read together, so no program ever waits for its terminal."""

    _open: ClassVar[dict[int, "Terminal"]] = {}

    def __init__(
        self, *command: object, folder: Path | None = None, size: Size = SMALL, **variables: str
    ) -> None:
        self._pty, theirs = os.openpty()
        termios.tcsetwinsize(theirs, size[::-1])
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | variables
        environment["KUHHANDEL_HOME"] = str(folder or home())
        self._drawn = b""
        self.started = time.monotonic()
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self.process = psutil.Popen(list(map(str, command)), env=environment, **ends)
        os.close(theirs)
        self._open[self._pty] = self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.process.wait()
        self._open.pop(self._pty, None)
        os.close(self._pty)

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def press(self, keys: str) -> float:
        os.write(self._pty, keys.encode())
        return time.monotonic()

    def vanish(self) -> None:
        """It is not the program's controlling terminal, so no signal is sent."""
        del self._open[self._pty]
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._pty)

    def forget(self) -> None:
        self._drawn = b""

    def has_drawn(self, words: str) -> bool:
        return words.encode() in _ESCAPES.sub(b"", self._drawn)

    def wait_for(self, words: str) -> float:
        """When these words were drawn, since the last `forget`."""
        read_at = began = time.monotonic()
        while not self.has_drawn(words):
            assert read_at - began < PATIENCE, (words, _ESCAPES.sub(b"", self._drawn)[-2000:])
            read_at = self.read(1)
        return read_at

    @classmethod
    def read(cls, timeout: float) -> float:
        ready = select.select(list(cls._open), [], [], timeout)[0]
        now = time.monotonic()
        for pty in ready:
            try:
                cls._open[pty]._drawn = cls._open[pty]._drawn[-100_000:] + os.read(pty, 65536)
            except OSError:  # The program has ended.
                del cls._open[pty]
        return now

    @classmethod
    def idle(cls, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            cls.read(left)


@contextmanager
def piped(*command: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def spread(seconds: Sequence[float]) -> str:
    median, p99 = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
    return f"median {median * 1000:.2f} ms, p99 {p99 * 1000:.2f} ms, of {len(seconds)}"


def ratio(ours: Sequence[float], bare: Sequence[float]) -> str:
    return f"{statistics.median(ours) / statistics.median(bare):.2f}× the floor"

"""Try the program that build_app.py has made, as a user with no Python would meet it.

python scripts/check_app.py [DOWNLOAD]

It unpacks the download, by default the one in dist/, and keeps to this machine's loopback.
"""

import ast
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
MOST_BYTES = 40_000_000
PATIENCE = 300
# The game takes quicker letters for a sentence that was meant for the chat.
SECONDS_A_KEY = 0.6
# Pass, auction or accept, sell, and go on: one of them answers every question.
ANSWERS = "pas\r"
_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")


def until(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return bool(condition())


class Program:
    """Unpacked into a folder with an awkward name, among files and settings that would harm it."""

    def __init__(self, download: Path, folder: Path) -> None:
        self.folder = folder / "Jürgen Борисов"
        shutil.unpack_archive(download, self.folder)
        name = "kuhhandel.exe" if os.name == "nt" else "kuhhandel"
        self.file = next(filter(Path.is_file, self.folder.rglob(name)))
        self.home = folder / "home"
        for module in ("click", "json", "random", "sitecustomize"):
            (self.folder / f"{module}.py").write_text("raise SystemExit('A stray file was run.')")
        needed = ("SYSTEM", "WINDIR", "HOME", "USER", "LOCALAPPDATA", "TEMP", "TMP")
        self.variables = {k: v for k, v in os.environ.items() if k.startswith(needed)} | {
            **dict.fromkeys(("PATH", "PYTHONPATH", "PYTHONHOME"), str(self.folder)),
            "TEXTUAL_DRIVER": "no:Such",
            "COLUMNS": "10",
            "TERM": "xterm-256color",
            "LANG": "en_US.UTF-8",
            "KUHHANDEL_HOME": str(self.home),
            "KUHHANDEL_INTERFACE": "127.0.0.1",
            "KUHHANDEL_SOUND": "null",
        }

    def start(self, *arguments: object) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self.file, *map(str, arguments)],
            cwd=self.folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *arguments: object) -> str:
        return finish(self.start(*arguments))

    def records(self) -> list[Path]:
        return list(self.home.glob("games/*.jsonl"))

    def has_finished(self, record: Path) -> bool:
        printed = self.start("replay", "--json", record).communicate(timeout=PATIENCE)[0]
        return json.loads(printed).get("finished", False)

    def processes(self) -> list[psutil.Process]:
        found = []
        for each in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                # psutil splits a lone argument at its spaces.
                if " ".join(each.cmdline()).startswith(str(self.file)):
                    found.append(each)
        return found


def finish(process: subprocess.Popen[str]) -> str:
    printed = process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == 0, f"{process.args}: {printed[-2000:]}"
    return printed


class Window:
    """The program in a terminal."""

    def __init__(self, program: Program) -> None:
        self._drawn = b""
        start = partial(subprocess.Popen, cwd=program.folder, env=program.variables)
        if os.name == "nt":
            console = [sys.executable, "-I", ROOT / "scripts/windows_console.py", program.file]
            ends = {
                "stdin": subprocess.PIPE,
                "stdout": subprocess.PIPE,
                "stderr": subprocess.STDOUT,
            }
            self._process = start(console, creationflags=subprocess.CREATE_NO_WINDOW, **ends)
            self._keys, self._screen = self._process.stdin.fileno(), self._process.stdout.fileno()
        else:
            import termios

            ours, theirs = os.openpty()
            termios.tcsetwinsize(theirs, (24, 80))
            self._process = start([program.file], stdin=theirs, stdout=theirs, stderr=theirs)
            os.close(theirs)
            self._keys = self._screen = ours
        threading.Thread(target=self._follow, daemon=True).start()

    def is_open(self) -> bool:
        return self._process.poll() is None

    @property
    def text(self) -> str:
        """What has been drawn lately, without spaces: a console may move the cursor instead."""
        return "".join(_ESCAPES.sub("", self._drawn.decode(errors="replace")).split())

    def shows(self, words: str) -> None:
        wanted = words.replace(" ", "")
        until(lambda: wanted in self.text or not self.is_open())
        assert wanted in self.text, f"No “{words}” in: {self.text[-2000:]}"

    def press(self, keys: str) -> None:
        for key in keys:
            time.sleep(SECONDS_A_KEY)
            assert self.is_open(), self.text[-2000:]
            os.write(self._keys, key.encode())

    def _follow(self) -> None:
        with suppress(OSError):
            while more := os.read(self._screen, 65536):
                self._drawn = self._drawn[-300_000:] + more


def speak(program: Program) -> str:
    catalogues = (ROOT / "client/kuhhandel_client/locales").glob("*/LC_MESSAGES/*.mo")
    codes = ["en", *sorted(each.parts[-3] for each in catalogues)]
    assert len({program.run("--lang", code, "--help") for code in codes}) == len(codes) > 1
    return f"It speaks {', '.join(codes)}."


def run_the_arena(program: Program) -> str:
    own = "from kuhhandel.bots import LEVELS\nclass Own(LEVELS['normal']): pass"
    (program.folder / "own.py").write_text(own)
    arena = ("arena", "hard", "own:Own", "easy", "--games", 4, "--json", "--jobs")
    assert json.loads(program.run(*arena, 2)) == json.loads(program.run(*arena, 1))
    return "The arena plays the same games on two cores as on one, with a bot from a file."


def import_the_libraries(program: Program) -> str:
    """Some are imported only at the end of a game. A bot's file can ask for them at once."""
    sources = (ROOT.glob(f"{top}/**/*.py") for top in ("kuhhandel", "server", "client"))
    trees = (ast.parse(file.read_bytes()) for files in sources for file in files)
    modules = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            modules |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            modules.add(node.module)
    modules = {each for each in modules if each.split(".")[0] not in sys.stdlib_module_names}
    # Each of these loads only on its own system.
    modules = {each for each in modules if not each.startswith("textual.drivers")}
    lines = [*(f"import {each}" for each in sorted(modules)), "from kuhhandel.bots import Easy"]
    (program.folder / "everything.py").write_text("\n".join(lines))
    program.run("arena", "everything:Easy", "easy", "--games", 2, "--jobs", 1)
    return f"It has all {len(modules)} modules that the game imports."


def serve_guests(program: Program) -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        page = f"http://127.0.0.1:{(port := probe.getsockname()[1])}"
    name = secrets.token_hex(4)
    table = ("--name", name, "--bots", 2, "--seats", 3, "--pace", "instant", "--once")
    host = program.start("host", *table, "--web-port", port)
    assert any(page in line for line in host.stdout), "The host names no link."
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    files = re.findall(r'(?:href|src)="(/[^"]+)"', fetch(page).read().decode())
    assert files
    assert all(fetch(page + each).read() for each in (*files, "/sounds/hammer.wav"))
    guest = program.start("bot", name)
    finish(host), finish(guest)
    assert program.has_finished(*program.records())
    return f"A host served the page's {len(files)} files, and a guest found it and played a game."


def play(program: Program) -> str:
    shutil.rmtree(program.home)
    program.home.mkdir()
    game = {"pace": "instant", "variant": {"animals": ["rooster", "donkey", "horse"]}}
    settings = {"name": "Ann", "welcomed": True, "has_hosted": True, "last_games": {"table": game}}
    (program.home / "settings.json").write_text(json.dumps(settings))
    window = Window(program)
    for words, keys in (("Host a table", "h"), ("Open the table", "h"), ("How to join", "b1b1s")):
        window.shows(words)
        window.press(keys)
    window.shows("Your money")
    (record,) = program.records()
    assert until(lambda: window.press(ANSWERS) or program.has_finished(record)), window.text[-2000:]
    # The mixer ends at once if it cannot play.
    assert any("mixer" in each.cmdline()[-1] for each in program.processes()), "No sound."
    return "From the home screen, a table was hosted and a whole game played by keys, with sound."


def main(arguments: list[str]) -> None:
    downloads = [*map(Path, arguments)] or sorted(ROOT.glob("dist/kuhhandel-*-*"))
    downloads = [each for each in downloads if each.name.endswith((".zip", ".tar.gz"))]
    if len(downloads) != 1:
        sys.exit("Run scripts/build_app.py first, or name one download.")
    size = downloads[0].stat().st_size
    assert size < MOST_BYTES, f"The download has grown to {size} bytes."
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        program = Program(downloads[0], Path(folder).resolve())
        try:
            for check in (speak, import_the_libraries, run_the_arena, serve_guests, play):
                print(check(program), flush=True)
                assert not (program.home / "errors.log").exists()
        finally:
            for process in program.processes():
                with suppress(psutil.Error):
                    process.kill()
            with suppress(FileNotFoundError):
                print((program.home / "errors.log").read_text(encoding="utf-8"))


if __name__ == "__main__":
    main(sys.argv[1:])

"""Run Windows' own Python under Wine: the launcher, games with Linux, the tests and the build.

python -m scripts.check_windows [--folder FOLDER] [--only PART] [-- ARGUMENTS OF pytest]

It needs Linux, micromamba, iproute2, binutils and Debian's wine and wine64. What it downloads is
kept in FOLDER for the next run. Everything runs in network namespaces that reach nothing else.
"""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import suppress
from pathlib import Path

import platformdirs

from tests.support.network import kit, lan, processes, terminal
from tests.support.network.processes import KUHHANDEL, Process

ROOT = Path(__file__).resolve().parent.parent
# 3.12 crashes Wine 8.
PYTHON = "3.11"
# Windows' code page has the ü, and not even a wrong letter for the bytes of the с.
PLAYER = "Jürgen Борисов"
ONE_GAME = ("--seats", "3", "--pace", "instant", "--once")
PARTS = ("games", "screen", "app", "tests")


def download(folder: Path) -> None:
    """Windows' Python, and the wheels for it. Wine itself is given no way to the internet."""
    create = ("micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix")
    if not (folder / "python/python.exe").exists():
        windows = ("--platform", "win-64", f"python={PYTHON}")
        subprocess.run([*create, folder / "python", *windows], check=True)
    shutil.rmtree(folder / "python/lib", ignore_errors=True)  # Windows would take it for Lib.
    if not (folder / "uv/bin/uv").exists():
        subprocess.run([*create, folder / "uv", "uv"], check=True)

    recipe = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project, building = recipe["project"], [*recipe["build-system"]["requires"], "editables"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    wanted = "\n".join(project["dependencies"] + extras + building)
    done, pinned = folder / "wanted.txt", folder / "pinned.txt"
    if done.exists() and done.read_text() == wanted:
        return
    # pip would judge each library's own needs by the system that it runs on.
    resolve = (folder / "uv/bin/uv", "pip", "compile", "--quiet", "-", "--output-file", pinned)
    version = ("--python-version", PYTHON, "--only-binary", ":all:")
    subprocess.run(
        [*resolve, *version, "--python-platform", "windows"], input=wanted.encode(), check=True
    )
    fetch = (sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "-r", pinned)
    subprocess.run([*fetch, *version, "--platform=win_amd64", "-d", folder / "wheels"], check=True)
    done.write_text(wanted)


class Windows:
    """One laptop of the LAN, with a copy of this project in its player's folder."""

    def __init__(self, laptop: lan.Laptop, folder: Path) -> None:
        self.laptop = laptop
        self.project = folder / "prefix/drive_c/users" / PLAYER / "kuhhandel"
        ours = ("PYTHON", "PIP_", "KUHHANDEL_", "LC_", "LANG", "VIRTUAL_ENV")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)} | {
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # No offers to install Mono or Gecko; and Python's own C library, since numpy needs more
            # than Wine's has.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
            "WINEPATH": f"Z:{folder}/python;Z:{folder}/python/Library/bin",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": f"Z:{folder}/wheels",
            "KUHHANDEL_HOME": f"Z:{laptop.home}",
        }
        (folder / "prefix").mkdir(exist_ok=True)

    def boot(self) -> None:
        # First, or Wine's services would inherit a pipe of ours and never close it.
        self._quietly("wineserver", "--persistent")
        self._quietly("wineboot")
        self._quietly("wine", "winecfg", "-v", "win10")
        self._supply_random_numbers()
        self.project.mkdir(parents=True, exist_ok=True)
        for old in self.project.iterdir():
            if old.name not in (".venv", "build"):
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        litter = shutil.ignore_patterns(".git", ".venv", "build", "dist", "__pycache__", ".*_cache")
        shutil.copytree(ROOT, self.project, ignore=litter, dirs_exist_ok=True)

    def shut_down(self) -> None:
        self._quietly("wineserver", "--kill")

    def command(self, *words: str) -> tuple[str, ...]:
        return (*self.laptop.enter, f"--wd={self.project}", "wine", *words)

    def show(self, *words: str) -> int:
        """Run it, passing on what it prints: Wine can write to a pipe, but not to a file."""
        ends = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(self.command(*words), env=self.environment, **ends) as process:
            process.stdin.close()
            while output := process.stdout.read1():
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        return process.returncode

    async def start(self, *arguments: str) -> Process:
        command = self.command("python", "scripts/launch.py", *arguments)
        process = await Process.start(*command, environment=self.environment)
        self.laptop.processes.append(process)
        return process

    def _supply_random_numbers(self) -> None:
        """cryptography needs a library that Wine 8 lacks, for a function that it has elsewhere."""
        library = Path(self.environment["WINEPREFIX"], "drive_c/windows/system32/bcryptprimitives")
        if not (built := library.with_suffix(".dll")).exists():
            (exports := library.with_suffix(".def")).write_text(
                "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
            )
            link = ("ld", "-m", "i386pep", "--shared", "--entry", "0", exports, "-o", built)
            subprocess.run(link, check=True)

    def _quietly(self, *words: str) -> None:
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([*self.laptop.enter, *words], env=self.environment, check=False, **ends)


async def finish(*players: Process) -> None:
    for each in players:
        assert await each.status() == 0, f"{each.output[-2000:]}\n{each.errors}"


async def play(windows: Windows, linux: list[lan.Laptop]) -> None:
    """Nobody is given an address, so each game tests discovery too."""
    host = await windows.start("host", "--lang", "ru", "--name", "Кухня", *ONE_GAME)
    await host.says("Кухня")
    await finish(*[await each.start("bot", program=KUHHANDEL) for each in linux], host)
    assert f"kuhhandel join {windows.laptop.address}" in host.output, host.output[:2000]
    assert "???" not in host.output, host.output[:2000]
    replay = await windows.start("replay", "--json", f"Z:{windows.laptop.home}\\games\\*.jsonl")
    await finish(replay)
    assert json.loads(replay.output)["finished"]
    print("A Windows host and three Linux guests finished a game, in Russian.")

    host = await linux[0].start("host", *ONE_GAME, program=KUHHANDEL)
    await host.says("Hosting")
    doctor = await windows.start("doctor")
    await finish(doctor)
    assert f"answers at {linux[0].address}" in doctor.output, doctor.output
    await finish(*[await windows.start("bot") for _ in range(3)], host)
    assert "The record: " in host.output, host.output[-2000:]
    print("A Linux host and three Windows guests finished a game.")


async def use_the_screen(windows: Windows) -> None:
    """Wine's console garbles the picture, so only the exit shows that the keys arrived."""
    solo = ("solo", "--name", "Ann", "--pace", "untimed", "--ascii")
    command = windows.command("python", "scripts/launch.py", *solo)
    console = terminal.Terminal(*command, environment=windows.environment)
    try:
        async with asyncio.timeout(kit.PATIENCE):
            while console.process.poll() is None:
                # Quit, and yes: the keys q and y of a Russian layout.
                for key in "йн":
                    await asyncio.sleep(2)
                    with suppress(OSError):  # It has just ended.
                        console.press(key)
        assert console.process.returncode == 0, console.text
    finally:
        console.close()
    print("The screen starts in a console, takes keys, and ends cleanly.")


async def check(folder: Path, parts: tuple[str, ...], for_pytest: list[str]) -> int:
    with tempfile.TemporaryDirectory() as homes:
        network = lan.Lan(Path(homes))
        windows = Windows(network.laptop(), folder)
        try:
            windows.boot()
            if "app" in parts:
                assert windows.show("python", "scripts/build_app.py", "--check") == 0
            if parts != ("app",):
                assert windows.show("cmd", "/c", r"scripts\Play on Windows.cmd", "--version") == 0
                print(f"The file to double-click starts the game from C:\\users\\{PLAYER}.")
            if "games" in parts:
                await play(windows, network.laptops(3))
            if "screen" in parts:
                await use_the_screen(windows)
            assert network.errors() == [], network.errors()
            if "tests" in parts:
                return windows.show("python", "scripts/launch.py", "test", *for_pytest)
            return 0
        finally:
            windows.shut_down()
            await network.close()


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--folder", type=Path, default=platformdirs.user_cache_path("kuhhandel"))
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("for_pytest", nargs="*")
    arguments = parser.parse_args()
    for tool in ("wine", "micromamba", "ld"):
        if not shutil.which(tool):
            sys.exit(f"This needs the program {tool}.")
    if reason := lan.why_not():
        sys.exit(reason)
    sys.stdout.reconfigure(line_buffering=True)
    # Wine starts a program several times more slowly than Linux does.
    processes.PATIENCE = kit.PATIENCE = 300
    began, folder = time.monotonic(), arguments.folder.resolve() / "wine"
    folder.mkdir(parents=True, exist_ok=True)
    download(folder)
    parts = (arguments.only,) if arguments.only else PARTS
    status = asyncio.run(check(folder, parts, arguments.for_pytest))
    print(f"{'Failed' if status else 'Passed'} under Wine, in {time.monotonic() - began:.0f} s.")
    return status


if __name__ == "__main__":
    sys.exit(main())

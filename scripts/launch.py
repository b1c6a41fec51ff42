# /// script
# requires-python = ">=3.11"
# ///
"""Set Kuhhandel up in .venv, or mend it, then play or test it. Needs nothing but Python.

python scripts/launch.py [ARGUMENTS OF kuhhandel]
python scripts/launch.py test [ARGUMENTS OF pytest]

Any Python 3 may be asked to run this file, so it keeps to syntax that old ones can read.
"""

import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (ROOT, ROOT / "server", ROOT / "client")
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What has been installed: the recipes, the Python they were for, and the packages they left.
RECEIPT = VENV / "kuhhandel.json"
INTERRUPTED = 130

_ASK_PYTHON = """
import json, sys, sysconfig
print(json.dumps([sys.implementation.cache_tag, sysconfig.get_path("purelib")]))
"""


def say(text: str, end: str = "\n") -> None:
    # Standard output is the game's: it may be JSON for another program.
    print(text, end=end, file=sys.stderr, flush=True)


def ask_python() -> "tuple[str, Path]":
    """The environment's kind of Python, and its folder of packages."""
    kind, folder = json.loads(
        subprocess.check_output(
            [PYTHON, "-I", "-c", _ASK_PYTHON], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    )
    return kind, Path(folder)


def packages_in(folder: Path) -> "set[str]":
    return {file.parent.name for file in folder.glob("*/__init__.py")}


def installed_recipes() -> "list[str] | None":
    """None if the environment is missing or broken, and must be made afresh."""
    try:
        kind, folder = ask_python()
        # Without a receipt, it is an earlier launcher's or a developer's own.
        receipt = {"python": kind, "packages": ["pip"], "recipes": []}
        if RECEIPT.exists():
            receipt = json.loads(RECEIPT.read_bytes())
        ours = VENV.resolve() in folder.resolve().parents
        whole = receipt["python"] == kind and packages_in(folder) >= set(receipt["packages"])
        return receipt["recipes"] if ours and whole else None
    except (OSError, ValueError, LookupError, TypeError, subprocess.CalledProcessError):
        return None


def recipe(extras: str) -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()


def run_step(title: str, *command: object) -> None:
    """Show a dot each second, and what the command printed only if it fails."""
    say(f"  {title} ", end="")
    ends = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    printed = None
    with subprocess.Popen(list(map(str, command)), **ends) as process:
        while printed is None:
            say(".", end="")
            with suppress(subprocess.TimeoutExpired):
                printed = process.communicate(timeout=1)[0]
    say("")
    if process.returncode:
        raise OSError("\n".join(printed.decode(errors="replace").splitlines()[-15:]))


def make_paths_relative(folder: Path) -> None:
    """Python 3.11 on Windows misreads a .pth file that names a folder such as Jürgen."""
    paths = "".join(os.path.relpath(each, folder.resolve()) + "\n" for each in SOURCES)
    for file in folder.glob("*kuhhandel*.pth"):
        file.write_text(paths, encoding="utf-8")


@contextmanager
def one_at_a_time():
    """A second click on the launcher must not clear what the first is installing."""
    with Path(__file__).open("rb", buffering=0) as file:
        if not _try_lock(file):
            say("Waiting for another window, which is setting Kuhhandel up.")
            while not _try_lock(file):
                time.sleep(0.2)
        yield


def _try_lock(file) -> bool:
    try:
        if os.name == "nt":
            import msvcrt

            # Beyond the end, since Windows lets nobody else read a locked byte.
            file.seek(2**30)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # Some network drives have no locks.
        pass
    return True


def set_up(extras: str) -> None:
    recipes = installed_recipes()
    if recipe(extras) in (recipes or ()):
        return
    if recipes is None and VENV.exists():
        say("Kuhhandel's set-up is damaged, or Python has changed. Setting it up again.")
    else:
        say("Setting Kuhhandel up. This needs the internet, once, and takes about a minute.")
    if recipes is None:
        run_step("Preparing Python", sys.executable, "-m", "venv", "--clear", VENV)
        # Until it is filled in, an interrupted set-up counts as broken.
        RECEIPT.write_text("{}", encoding="utf-8")
    kind, folder = ask_python()
    install = ("-m", "pip", "install", "--disable-pip-version-check", "--editable")
    run_step("Fetching the libraries", PYTHON, *install, f"{ROOT}{extras}")
    make_paths_relative(folder)
    receipt = {
        "python": kind,
        "packages": sorted(packages_in(folder)),
        "recipes": [recipe(""), recipe(extras)],
    }
    RECEIPT.write_text(json.dumps(receipt), encoding="utf-8")


def start(arguments: "list[str]") -> int:
    # Python skips a .pth file that is marked hidden, as iCloud marks everything in .venv.
    paths = [*map(str, SOURCES), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process; Ctrl+C is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        say("Kuhhandel needs Python 3.11 or later: get it from https://www.python.org/downloads/")
        return 1
    testing = arguments[:1] == ["test"]
    try:
        with one_at_a_time():
            set_up("[dev]" if testing else "")
    except KeyboardInterrupt:
        say("\nStopped. Start Kuhhandel again to finish setting it up.")
        return INTERRUPTED
    except (OSError, subprocess.CalledProcessError) as error:
        say(f"{error}\n")
        say(f"Setting up failed. It needs the internet, and must be able to write in {ROOT}")
        return 1
    if not testing:
        return start(["kuhhandel_client", *arguments])
    os.chdir(ROOT)
    # pytest's workers are told this folder in UTF-8, and Windows would read it in a code page.
    os.environ["PYTHONIOENCODING"] = "utf-8"
    return start(["pytest", "--numprocesses=auto", "--dist=worksteal", *arguments[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

# /// script
# requires-python = ">=3.11"
# ///
"""Set Kuhhandel up in .venv, or mend it, then play or test it. Needs nothing but Python.

python scripts/launch.py [ARGUMENTS OF kuhhandel]
python scripts/launch.py test [ARGUMENTS OF pytest]

Any Python 3 may be asked to run this file, so it keeps to syntax that old ones can read.
"""

import os
import sys

# Python has loaded those two already. The others must not come from a folder on PYTHONPATH.
# build_app.py imports this file as `launch`, before anything else.
if __name__ in ("__main__", "launch") and "PYTHONPATH" in os.environ:
    _added = set(map(os.path.abspath, os.environ["PYTHONPATH"].split(os.pathsep)))
    _added.discard(os.path.dirname(os.__file__))  # noqa: PTH120
    sys.path[:] = [each for each in sys.path if each not in _added]

import ast
import hashlib
import json
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (ROOT, ROOT / "server", ROOT / "client")
INTERRUPTED = 130
GET_PYTHON = "https://www.python.org/downloads/"

# The settings of pip that say where libraries come from, and how to get there. Every other one,
# such as `user`, `target` or `require-hashes`, was meant for something else and is left out.
PIP_KEPT = (
    *("index-url", "pypi-url", "extra-index-url", "no-index", "find-links", "cache-dir"),
    *("proxy", "cert", "client-cert", "trusted-host", "keyring-provider"),
    *("timeout", "default-timeout", "retries"),
)
# These only say how the terminal is written to, and where compiled code may go.
PYTHON_KEPT = ("PYTHONIOENCODING", "PYTHONUTF8", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX")

_ASK_PYTHON = """
import json, sys, sysconfig
print(json.dumps([sys.implementation.cache_tag, sysconfig.get_path("purelib")]))
"""


def say(text: str, end: str = "\n") -> None:
    # Standard output is the game's: it may be JSON for another program.
    if sys.stderr:
        print(text, end=end, file=sys.stderr, flush=True)


def plain_variables() -> "dict[str, str]":
    """The user's, without those that change what Python loads or how it runs."""
    unwanted = ("PYTHON", "_PYTHON", "__PYVENV", "SSLKEYLOGFILE")
    return {k: v for k, v in os.environ.items() if k in PYTHON_KEPT or not k.startswith(unwanted)}


def without_pip_settings() -> "dict[str, str]":
    return {k: v for k, v in plain_variables().items() if not k.startswith("PIP_")}


def packages_in(folder: Path) -> "set[str]":
    return {file.parent.name for file in folder.glob("*/__init__.py")}


def recipe(extras: str) -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()


def run_step(title: str, command: "list[object]", variables: "dict[str, str]") -> None:
    """Show a dot each second, and what the command printed only if it fails."""
    say(f"  {title} ", end="")
    ends = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    printed = None
    with subprocess.Popen(list(map(str, command)), env=variables, **ends) as process:
        while printed is None:
            say(".", end="")
            with suppress(subprocess.TimeoutExpired):
                printed = process.communicate(timeout=1)[0]
    say("")
    if process.returncode:
        raise OSError(printed.decode(errors="replace"))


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


class Venv:
    """A virtual environment. Its Python is run with -I, which keeps the current folder out."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        # What has been installed: the recipes, the Python they were for, and the packages left.
        self._receipt = folder / "kuhhandel.json"
        self._pip_settings = {}

    def make_ready(self, extras: str) -> int:
        """The exit status. Unless it is 0, the user has been told what to do."""
        try:
            with one_at_a_time():
                self._set_up(extras)
        except KeyboardInterrupt:
            say("\nStopped. Start Kuhhandel again to finish setting it up.")
            return INTERRUPTED
        except (OSError, subprocess.CalledProcessError) as error:
            say("\n".join(str(error).splitlines()[-15:]))
            say(f"\nSetting up failed. {self._advice(str(error))}")
            return 1
        return 0

    def _set_up(self, extras: str) -> None:
        recipes = self._installed_recipes()
        if recipe(extras) in (recipes or ()):
            return
        if recipes is None and self.folder.exists():
            say("Kuhhandel's set-up is damaged, or Python has changed. Setting it up again.")
        else:
            say("Setting Kuhhandel up. This needs the internet, once, and takes about a minute.")
        if recipes is None:
            create = [sys.executable, "-I", "-m", "venv", "--clear", self.folder]
            run_step("Preparing Python", create, without_pip_settings())
            # Until it is filled in, an interrupted set-up counts as broken.
            self._receipt.write_text("{}", encoding="utf-8")
        kind, folder = self._ask_python()
        self._install(f"{ROOT}{extras}")
        make_paths_relative(folder)
        receipt = {
            "python": kind,
            "packages": sorted(packages_in(folder)),
            "recipes": [recipe(""), recipe(extras)],
        }
        self._receipt.write_text(json.dumps(receipt), encoding="utf-8")

    def _installed_recipes(self) -> "list[str] | None":
        """None if the environment is missing or broken, and must be made afresh."""
        try:
            kind, folder = self._ask_python()
            # Without a receipt, it is an earlier launcher's or a developer's own.
            receipt = {"python": kind, "packages": ["pip"], "recipes": []}
            if self._receipt.exists():
                receipt = json.loads(self._receipt.read_bytes())
            ours = self.folder.resolve() in folder.resolve().parents
            whole = receipt["python"] == kind and packages_in(folder) >= set(receipt["packages"])
            return receipt["recipes"] if ours and whole else None
        except (OSError, ValueError, LookupError, TypeError, subprocess.CalledProcessError):
            return None

    def _ask_python(self) -> "tuple[str, Path]":
        """The environment's kind of Python, and its folder of packages."""
        kind, folder = json.loads(self._ask(["-c", _ASK_PYTHON], plain_variables()))
        return kind, Path(folder)

    def _ask(self, arguments: "list[str]", variables: "dict[str, str]") -> str:
        ends = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [self.python, "-I", *arguments]
        return subprocess.check_output(command, env=variables, errors="replace", **ends)

    def _install(self, project: str) -> None:
        self._pip_settings = self._read_pip_settings()
        kept = {_variable_for(name): value for name, value in self._pip_settings.items()}
        variables = {**without_pip_settings(), **kept, "PIP_CONFIG_FILE": os.devnull}
        # An older wheel is better than a newer library that needs a compiler.
        options = ["--disable-pip-version-check", "--prefer-binary", "--editable", project]
        install = [self.python, "-I", "-m", "pip", "install", *options]
        run_step("Fetching the libraries", install, variables)

    def _read_pip_settings(self) -> "dict[str, str]":
        """Those of PIP_KEPT that an install would go by."""
        variables = without_pip_settings()
        variables["PIP_CONFIG_FILE"] = os.environ.get("PIP_CONFIG_FILE", "")
        # Set in a file, each of these would keep pip from listing the rest.
        for name in ("USER", "GLOBAL", "SITE", "QUIET", "VERBOSE", "ISOLATED"):
            variables["PIP_" + name] = "0"
        variables.update(PIP_LOG=os.devnull, PIP_PYTHON=str(self.python))
        try:
            listing = self._ask(["-m", "pip", "config", "list"], variables)
        except subprocess.CalledProcessError:
            say("  pip cannot read its configuration file, so that is not used.")
            listing = ""
        found = [
            (name, ast.literal_eval(value))
            for section in ("global", "install")
            for name, value in re.findall(f"(?m)^{section}[.](.+?)=(.+)$", listing)
        ]
        found += [(name, os.environ.get(_variable_for(name))) for name in PIP_KEPT]
        # As for pip, the last one counts.
        return {name: value for name, value in found if name in PIP_KEPT and value}

    def _advice(self, printed: str) -> str:
        """For the first cause that fits what went wrong."""
        own, settings = ", ".join(sorted(self._pip_settings)), ""
        if own:
            settings = f"\nCheck your settings for pip ({own}), which this lists:\n"
            settings += f'"{self.python}" -m pip config debug'
        causes = (
            ("No space left|not enough space|quota exceeded", "The disk is full: make some room."),
            ("occurred during configuration", "pip has a setting that it cannot use." + settings),
            (
                "ensurepip is not|No module named (venv|ensurepip)",
                "This Python lacks venv. On Debian and Ubuntu: sudo apt install python3-venv",
            ),
            (
                "Permission denied|Read-only file|Access is denied|PATH separator",
                f"Nothing can be installed in {ROOT}. Copy that folder into your home folder, "
                "and start the copy.",
            ),
            (
                "CERTIFICATE_VERIFY|TLS CA cert",
                "A certificate is not trusted. Check this machine's date, or try another network."
                + settings,
            ),
            (
                "Failed building wheel|Failed to build (?!.*editable)",
                "A library is not ready for this Python yet. Install the one before it from "
                f"{GET_PYTHON} and start Kuhhandel with that.",
            ),
            (
                "No matching distribution|Retrying|timed out|Connection|[Pp]roxy",
                "The libraries could not be fetched. Check the internet connection, and any proxy."
                + settings,
            ),
        )
        otherwise = f"The lines above say why. To start afresh, delete {self.folder}"
        return next((advice for sign, advice in causes if re.search(sign, printed)), otherwise)


def _variable_for(setting: str) -> str:
    return "PIP_" + setting.upper().replace("-", "_")


def start(python: Path, arguments: "list[str]", **variables: str) -> int:
    # Python skips a .pth file that is marked hidden, as iCloud marks everything in .venv.
    variables.update(PYTHONPATH=os.pathsep.join(map(str, SOURCES)))
    command, variables = [str(python), "-P", "-m", *arguments], {**plain_variables(), **variables}
    if os.name != "nt":
        os.execve(python, command, variables)
    # Windows cannot replace a process; Ctrl+C is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=variables)


def too_old() -> bool:
    if sys.version_info >= (3, 11):  # noqa: UP036
        return False
    say(f"Kuhhandel needs Python 3.11 or later: get it from {GET_PYTHON}")
    return True


def main(arguments: "list[str]") -> int:
    testing, venv = arguments[:1] == ["test"], Venv(ROOT / ".venv")
    status = 1 if too_old() else venv.make_ready("[dev]" if testing else "")
    if status:
        return status
    if not testing:
        # So that the game's advice names a command that this user has.
        command = os.pathsep.join((sys.executable, str(ROOT / "scripts" / "launch.py")))
        return start(venv.python, ["kuhhandel_client", *arguments], KUHHANDEL_LAUNCHER=command)
    os.chdir(ROOT)
    tests = ["pytest", "--numprocesses=auto", "--dist=worksteal", *arguments[1:]]
    # pytest's workers are told this folder in UTF-8, and Windows would read it in a code page.
    return start(venv.python, tests, PYTHONIOENCODING="utf-8")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Set Kuhhandel up in .venv the first time, then play or test it. Needs nothing but Python.

python scripts/launch.py [ARGUMENTS OF kuhhandel]
python scripts/launch.py test [ARGUMENTS OF pytest]
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install, unless this very pyproject.toml has been installed from this very folder."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extras.encode()
    stamp = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Setting Kuhhandel up. This happens once.", flush=True)
    try:
        if not (VENV / "has-pip").exists():
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
            (VENV / "has-pip").touch()
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
        subprocess.run([PYTHON, *install, f"{ROOT}{extras}"], check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Setting up failed: see the lines above, or take the README's route with uv.")
    stamp.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be asked to run this
        sys.exit("Kuhhandel needs Python 3.11 or later: take the README's route with uv.")
    testing = arguments[:1] == ["test"]
    set_up("[dev]" if testing else "")
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments[1:]]
    else:
        command = [str(PYTHON), "-m", "kuhhandel_client", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process; Ctrl+C is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Run the tests with every library of the game at the lowest version that pyproject.toml allows.

python scripts/check_lowest.py [ARGUMENTS OF pytest]

Run it with the lowest Python too. The tools of the dev extra are left at their latest.
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def lowest(requirement: str) -> str:
    bound = re.match(r"([\w.-]+)[>=]=([\w.]+)[^;]*(;.*)?", requirement)
    if not bound:
        sys.exit(f"Give “{requirement}” a lower bound in pyproject.toml.")
    return "{}=={}{}".format(*bound.groups(""))


def main(arguments: list[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = list(map(lowest, project["dependencies"]))
    print("Testing with", *pins, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        install = [python, "-m", "pip", "install", "-qq", "--editable", f"{ROOT}[dev]", *pins]
        test = [python, "-m", "pytest", "--numprocesses=auto", "-m", "", *arguments]
        return subprocess.call(install) or subprocess.call(test, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

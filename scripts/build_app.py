"""Build the game for this system, as a program that needs no Python.

python scripts/build_app.py [--check]

It sets itself up in build/, and leaves the program and its download in dist/. With --check it
then runs check_app.py.
"""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))  # noqa: PTH120

# It takes PYTHONPATH off the search path, so it comes before the other imports.
import launch

# isort: split
import subprocess

SCRIPTS = launch.ROOT / "scripts"


def main(arguments: "list[str]") -> int:
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    # Not .venv, whose developers' tools would end up in the download.
    venv = launch.Venv(launch.ROOT / "build" / "venv")
    status = 1 if launch.too_old() else venv.make_ready("[app]")
    for script in ("freeze.py", "check_app.py") if arguments else ("freeze.py",):
        command = [venv.python, "-I", "-X", "utf8", SCRIPTS / script]
        status = status or subprocess.call(command, env=launch.plain_variables())
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

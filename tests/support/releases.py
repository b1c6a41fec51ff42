"""The released program, out of git. `python -m tests.support.releases` makes release/ again."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

COMMIT = "8400559"
HERE = Path(__file__).parents[1] / "promises"
RELEASE = HERE / "release"
PARTS = ("kuhhandel", "server", "client", "docs/bots.md")


def unpack(folder):
    """Raises OSError or CalledProcessError without git, or without that commit."""
    command = ("git", "archive", "--format=zip", "-0", COMMIT, *PARTS)
    archive = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)


def environment(folder, home):
    """In which `python -P` runs the release that is unpacked in this folder."""
    path = os.pathsep.join(str(folder / each) for each in ("", "server", "client"))
    return os.environ | {"PYTHONPATH": path, "KUHHANDEL_HOME": str(home)}


def make_fixtures():
    shutil.rmtree(RELEASE, ignore_errors=True)
    with tempfile.TemporaryDirectory() as folder:
        unpack(Path(folder))
        variables = environment(Path(folder), RELEASE / "home")
        variables |= {"KUHHANDEL_INTERFACE": "127.0.0.1", "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
        script = (sys.executable, HERE / "make_fixtures.py", RELEASE)
        subprocess.run(script, cwd=folder, env=variables, check=True)


if __name__ == "__main__":
    make_fixtures()

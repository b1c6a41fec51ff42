"""The released programs out of git, and the files that they stored."""

import io
import os
import subprocess
import zipfile
from pathlib import Path

COMMITS = ("8400559", "f36cf10")
HERE = Path(__file__).parents[1] / "promises"
RELEASE = HERE / "release"
PARTS = ("kuhhandel", "server", "client")


def unpack(folder):
    """The first release. Raises OSError or CalledProcessError if git does not have it."""
    command = ("git", "archive", "--format=zip", "-0", COMMITS[0], *PARTS)
    archive = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)


def environment(folder, home):
    """In which `python -P` runs the release that is unpacked in this folder."""
    path = os.pathsep.join(str(folder / each) for each in ("", "server", "client"))
    return os.environ | {"PYTHONPATH": path, "KUHHANDEL_HOME": str(home)}

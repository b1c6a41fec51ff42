"""A real disk that fills: a small tmpfs, which needs a mount namespace of our own."""

import subprocess
from contextlib import contextmanager, suppress

UNSHARE = ("unshare", "--user", "--map-root-user", "--mount")
_MOUNT = ("mount", "-t", "tmpfs", "-o", "size=512k", "chaos")


def can_mount(folder):
    try:
        return subprocess.run((*UNSHARE, *_MOUNT, folder), capture_output=True).returncode == 0
    except OSError:
        return False


@contextmanager
def small_disk(folder):
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run((*_MOUNT, folder), check=True)
    try:
        yield
    finally:
        subprocess.run(("umount", "--lazy", folder), check=True)


def fill(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def free(folder):
    (folder / "filler").unlink(missing_ok=True)

"""A disk that fails, and players who return after their host has died."""

import errno
import os
from contextlib import contextmanager

import pytest
from filelock import FileLock

from tests.support.fake_table import Evening

DISKS = pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS], ids=["full", "read-only"])


@contextmanager
def failing_disk(code=errno.ENOSPC, only=""):
    def refuse(path, flags, *args, real=os.open, **kwargs):
        if flags & (os.O_WRONLY | os.O_RDWR) and str(path).startswith(str(only)):
            raise OSError(code, os.strerror(code))
        return real(path, flags, *args, **kwargs)

    def acquire(lock, real=FileLock.acquire):
        os.close(refuse(lock.lock_file, os.O_RDWR | os.O_CREAT))
        real(lock)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "open", refuse)
        # On Windows a lock's file is not made by os.open.
        patch.setattr(FileLock, "acquire", acquire)
        yield


def bring_back(guests):
    evening = Evening.resumed()
    return [guest.come_back(evening) for guest in guests]

"""Keeping every core awake, with a loop that gives way to any other program.

A virtual machine hands an idle core to its hypervisor, and may wait milliseconds to get it back.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from tests.support.programs import piped

# It ends with its parent, even one that is killed.
_LOOP = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): sum(range(1000))"


@contextmanager
def cores_awake() -> Iterator[None]:
    with ExitStack() as running:
        for core in os.sched_getaffinity(0):
            loop = running.enter_context(piped(sys.executable, "-c", _LOOP, os.getpid()))
            os.sched_setaffinity(loop.pid, {core})
            os.sched_setscheduler(loop.pid, os.SCHED_IDLE, os.sched_param(0))
        yield

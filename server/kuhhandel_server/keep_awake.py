"""Keeping the host's machine from idle sleep while its table is open."""

import logging
import sys
import threading
import warnings

log = logging.getLogger(__name__)


class KeepAwake:
    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def keep(self, awake: bool) -> None:
        if awake and not self._release:
            self._release = threading.Event()
            # Asking the system can take a second, and must be undone from the same thread.
            threading.Thread(target=_stay_awake, args=(self._release,), name="awake").start()
        elif not awake and self._release:
            self._release.set()
            self._release = None


def _stay_awake(release: threading.Event) -> None:
    warnings.filterwarnings("ignore", module="wakepy")
    try:
        from wakepy import keep

        # On battery, Windows soon ends a request that lets the display go dark.
        mode = keep.presenting if sys.platform == "win32" else keep.running
        with mode(on_fail="pass"):
            # Also stop if the main thread ends without releasing, or the process would hang.
            while not release.wait(1) and threading.main_thread().is_alive():
                pass
    except Exception:
        log.info("The machine cannot be kept awake", exc_info=True)

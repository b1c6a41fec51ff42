"""One host to a table, so that no two write the same files."""

from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from kuhhandel.system.files import homes, spare_home
from kuhhandel.text.problems import N_, Problem


class TableLock:
    """Held until it is released or this process ends."""

    def __init__(self, table_id: str) -> None:
        self._name = f"{table_id}.lock"
        self._held: dict[Path, BaseFileLock] = {}

    def take(self) -> None:
        """In every place that allows it. Raises Problem if another host has it."""
        for folder in homes():
            self._take_in(folder)
        if not self._held:
            with suppress(OSError):
                self._take_in(spare_home())

    def release(self, *, for_good: bool = False) -> None:
        while self._held:
            _, lock = self._held.popitem()
            lock.release()
            if for_good:
                with suppress(OSError):
                    Path(lock.lock_file).unlink()

    def _take_in(self, folder: Path) -> None:
        if folder in self._held:
            return
        file = folder / "tables" / self._name
        lock = FileLock(file, blocking=False, thread_local=False, mode=0o600)
        try:
            file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock.acquire()
        except Timeout:
            self.release()
            raise Problem(N_("That game is already being hosted: join it instead")) from None
        except (OSError, NotImplementedError):
            return
        self._held[folder] = lock

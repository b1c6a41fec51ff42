"""A guest's storage is their browser. Nothing of the host's is read or written."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from kuhhandel.record import Header
from kuhhandel.text import NAME_LENGTH, clean
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.preferences import Preferences, PreferencesFile

# A folder that cannot exist.
_NOWHERE = Path(os.devnull)


class BrowserPreferences(PreferencesFile):
    def __init__(self, brought: str) -> None:
        super().__init__(_NOWHERE / "settings.json")
        with suppress(msgspec.DecodeError, RecursionError):
            kept = msgspec.json.decode(brought, type=Preferences)
            self.now = msgspec.structs.replace(kept, name=clean(kept.name, NAME_LENGTH))

    def change(self, **changes: Any) -> None:
        self.now = msgspec.structs.replace(self.now, **changes)


class BrowserStorage(Storage):
    def __init__(self, settings: str, download: Callable[[], None]) -> None:
        """`download` has the page save the last game's record, which it already holds."""
        super().__init__(_NOWHERE)
        self.preferences = BrowserPreferences(settings)
        self._download = download

    def download_record(self, header: Header, text: str) -> None:
        self._download()

"""What a player keeps: settings, the tickets that hold their seats, and finished games."""

from contextlib import suppress
from pathlib import Path

from kuhhandel.record import Header
from kuhhandel.system.files import spare_home, write_atomically
from kuhhandel_client.net.addresses import Endpoint, parse
from kuhhandel_client.storage.preferences import PreferencesFile
from kuhhandel_client.storage.tickets import Tickets


class Storage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.games = folder / "games"
        self.preferences = PreferencesFile(folder / "settings.json")
        self.tickets = Tickets(folder / "tickets")

    def remembered(self) -> list[Endpoint]:
        """Where this player has found tables lately."""
        return [each for typed in self.preferences.now.recent_addresses for each in parse(typed)]

    def save_record(self, header: Header, text: str) -> Path | None:
        """Where the record now is: among the games, or else in the spare folder."""
        data = text.encode()
        for folder in (self._folder, None):
            with suppress(OSError):
                path = (folder or spare_home()) / "games" / header.file_name
                here = path.read_bytes() if path.exists() else b""
                # Another game's file is left alone. One that a full disk cut short is completed.
                if here != data and data.startswith(here):
                    write_atomically(path, data)
                return path
        return None

    def download_record(self, header: Header, text: str) -> None:
        """Hand a copy to a browser guest, who has no folder of games."""
        raise NotImplementedError

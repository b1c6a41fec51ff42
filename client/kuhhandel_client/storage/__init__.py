"""What a player keeps: settings, the tickets that hold their seats, and finished games."""

from contextlib import suppress
from pathlib import Path

from kuhhandel.record import Header
from kuhhandel.system.files import write_atomically
from kuhhandel_client.net.addresses import Endpoint, parse
from kuhhandel_client.storage.preferences import PreferencesFile
from kuhhandel_client.storage.tickets import Tickets


class Storage:
    def __init__(self, folder: Path) -> None:
        self.games = folder / "games"
        self.preferences = PreferencesFile(folder / "settings.json")
        self.tickets = Tickets(folder / "tickets")

    def remembered(self) -> list[Endpoint]:
        """Where this player has found tables lately."""
        return [each for typed in self.preferences.now.recent_addresses for each in parse(typed)]

    def keep_record(self, header: Header, text: str) -> bool:
        """False if it could not be written. A copy that is already here is left alone."""
        path = self.games / header.file_name
        with suppress(OSError):
            if not path.exists():
                write_atomically(path, text.encode())
            return True
        return False

    def download_record(self, header: Header, text: str) -> None:
        """Hand a copy to a browser guest, who has no folder of games."""
        raise NotImplementedError

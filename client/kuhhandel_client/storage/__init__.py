"""What a player keeps: settings, the tickets that hold their seats, and finished games."""

from pathlib import Path

from kuhhandel.record import Header
from kuhhandel.system.files import write_atomically, write_elsewhere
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

    def save_record(self, header: Header, text: str) -> Path | None:
        """Where the record now is: among the games, or else wherever there was room."""
        path, data = self.games / header.file_name, text.encode()
        try:
            here = path.read_bytes() if path.exists() else b""
            # Another game's file is left alone. One that a full disk cut short is completed.
            if here != data and data.startswith(here):
                write_atomically(path, data)
        except OSError:
            return write_elsewhere(path.name, data)
        return path

    def download_record(self, header: Header, text: str) -> None:
        """Hand a copy to a browser guest, who has no folder of games."""
        raise NotImplementedError

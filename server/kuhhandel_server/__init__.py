"""The host: lobby, seats, auction clock, connections, saving and the zeroconf advert."""

from kuhhandel.protocol.settings import Settings
from kuhhandel_server.host import Host
from kuhhandel_server.storage.resuming import SavedGame, saved_games

__all__ = ["Host", "SavedGame", "Settings", "saved_games"]

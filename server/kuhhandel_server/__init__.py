"""The host: lobby, seats, auction clock, connections, saving and the zeroconf advert."""

from kuhhandel_server.host import Host
from kuhhandel_server.resuming import SavedGame, saved_games
from kuhhandel_server.settings import Settings

__all__ = ["Host", "SavedGame", "Settings", "saved_games"]

"""What a screen may ask of a host. The command line supplies one; the screens never import it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from kuhhandel.protocol.news import Listing
from kuhhandel.protocol.settings import Settings
from kuhhandel.text.problems import Problem
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import Route


class Unfinished(NamedTuple):
    file: Path
    table_id: str
    # When it was last played, in seconds since the epoch.
    played: float
    players: tuple[str, ...]
    # None for a table that is between games.
    cards_left: int | None
    lan: bool = True


class Running(NamedTuple):
    """A table that this user opened from the home screen, in this window or another."""

    listing: Listing
    endpoint: Endpoint
    # False once that window has been closed, or while it is frozen.
    has_screen: bool


class OwnTable(Protocol):
    """Closing and leaving give warnings of games that are not properly saved: usually none."""

    @property
    def id(self) -> str: ...

    @property
    def lan(self) -> bool: ...

    @property
    def route(self) -> Route: ...

    async def close(self) -> list[Problem]:
        """Stop the table for everyone."""

    async def leave(self) -> list[Problem]:
        """Go away. A LAN table plays on for as long as anyone is at it."""


class Hosting(Protocol):
    """Opening, resuming and rejoining raise Problem."""

    async def open(self, settings: Settings, bots: Sequence[str] = ()) -> OwnTable:
        """`bots` gives the level of each bot that is seated at once."""

    async def resume(self, game: Unfinished) -> OwnTable: ...

    async def running(self) -> list[Running]: ...

    async def rejoin(self, table: Running) -> OwnTable: ...

    def unfinished(self) -> tuple[list[Unfinished], list[Problem]]: ...

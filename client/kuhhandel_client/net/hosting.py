"""What a screen may ask of a host. The command line supplies one; the screens never import it."""

from pathlib import Path
from typing import NamedTuple, Protocol

from kuhhandel.protocol.news import Listing
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import CLASSIC, Animal, HouseRules, Variant
from kuhhandel.text.problems import Problem
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import Route


class Plan(NamedTuple):
    name: str
    # False for solo play, which starts by itself when its one person sits down.
    lan: bool = True
    bots: int = 0
    level: str = "normal"
    # For a mixed table, bot by bot. Any bot beyond these plays at `level`.
    levels: tuple[str, ...] = ()
    pace: Pace = Pace.NORMAL
    passcode: str = ""
    # In solo play the bots sit first, so the person's seat is the number of bots.
    variant: Variant = CLASSIC
    house_rules: HouseRules = HouseRules()
    lesson: bool = False
    # The first cards to come up, for a lesson.
    deck_order: tuple[Animal, ...] = ()
    # Whether to let browsers in, if their port is free.
    web: bool = False

    @property
    def bot_levels(self) -> tuple[str, ...]:
        return (*self.levels, *[self.level] * self.bots)[: self.bots]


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

    async def open(self, plan: Plan) -> OwnTable: ...

    async def resume(self, game: Unfinished) -> OwnTable: ...

    async def running(self) -> list[Running]: ...

    async def rejoin(self, table: Running) -> OwnTable: ...

    def unfinished(self) -> tuple[list[Unfinished], list[Problem]]: ...

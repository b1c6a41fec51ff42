"""What a table is like. Whoever opens one fills this in, and the host keeps it."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, field

from kuhhandel.protocol.news import TableState
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.values import Code, Id, Port
from kuhhandel.rules import CLASSIC, FEWEST_PLAYERS, MOST_PLAYERS, Card, HouseRules, Variant
from kuhhandel.text import TITLE_LENGTH, clean, likeness

Digest: TypeAlias = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def new_id() -> str:
    return secrets.token_hex(8)


class Setup(Struct, omit_defaults=True):
    """The part of the settings that says which game is played."""

    # Its head starts go to the players who first fill those seats, and then move with them.
    variant: Variant = CLASSIC
    house_rules: HouseRules = HouseRules()
    pace: Pace = Pace.NORMAL

    @staticmethod
    def of(table: TableState) -> "Setup":
        return Setup(table.variant, table.house_rules, table.pace)

    def at_table(self, name: str, **settings: Any) -> "Settings":
        return Settings(self.variant, self.house_rules, self.pace, name=name, **settings)

    def solo(self, name: str, bots: Sequence[str]) -> "Settings":
        """The bots sit first, and the game starts when its one person sits down."""
        return self.at_table(name, lan=False, level=bots[-1], starts_at=len(bots) + 1)


class Settings(Setup, kw_only=True, omit_defaults=False):
    """The table changes the setup and `web`. The host notes what it could open."""

    name: str
    id: Id = field(default_factory=new_id)
    # False for a solo game, which listens nowhere.
    lan: bool = True
    port: Port | None = None
    web: bool = False
    web_port: Port | None = None
    # A lesson stays out of the standings, and may name the first cards to come up.
    lesson: bool = False
    deck_order: tuple[Card, ...] = ()
    # Of the bots that stand in, or take over a seat.
    level: Code = "normal"
    # How many filled seats start a game.
    starts_at: Annotated[int, Meta(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)] | None = None
    passcode_digest: Digest = ""

    def __post_init__(self) -> None:
        self.name = clean(self.name, TITLE_LENGTH)

    def lock(self, passcode: str) -> None:
        self.passcode_digest = (
            self._digest(likeness(clean(passcode, TITLE_LENGTH))) if clean(passcode) else ""
        )

    def opens_with(self, passcode: str) -> bool:
        """Phones add capitals and spaces. Tables saved by 0.1.0 have the digest as typed."""
        digests = map(self._digest, (likeness(clean(passcode, TITLE_LENGTH)), passcode))
        return any(secrets.compare_digest(each, self.passcode_digest) for each in digests)

    def _digest(self, passcode: str) -> str:
        return digest(self.id + clean(passcode, TITLE_LENGTH))

"""What a table is like, and what of it is kept on disk."""

import hashlib
import secrets
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.values import Code, Id, Number, Port
from kuhhandel.rules import CLASSIC, FEWEST_PLAYERS, MOST_PLAYERS, Animal, HouseRules, Seat, Variant
from kuhhandel.text import TITLE_LENGTH, clean

FORMAT = 3

Digest: TypeAlias = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def new_id() -> str:
    return secrets.token_hex(8)


class Settings(Struct, kw_only=True):
    """The table changes the pace, the rules and `web`. The host notes what it could open."""

    name: str
    id: Id = field(default_factory=new_id)
    # False for a solo game, which listens nowhere.
    lan: bool = True
    port: Port | None = None
    web: bool = False
    web_port: Port | None = None
    pace: Pace = Pace.NORMAL
    house_rules: HouseRules = HouseRules()
    # Its head starts go to the players who first fill those seats, and then move with them.
    variant: Variant = CLASSIC
    # A lesson stays out of the standings, and may name the first cards to come up.
    lesson: bool = False
    deck_order: tuple[Animal, ...] = ()
    # Of the bots that stand in, or take over a seat.
    level: Code = "normal"
    # How many filled seats start a game.
    starts_at: Annotated[int, Meta(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)] | None = None
    passcode_digest: Digest = ""

    def __post_init__(self) -> None:
        self.name = clean(self.name, TITLE_LENGTH)

    def lock(self, passcode: str) -> None:
        self.passcode_digest = self._digest(passcode) if clean(passcode) else ""

    def opens_with(self, passcode: str) -> bool:
        return secrets.compare_digest(self._digest(passcode), self.passcode_digest)

    def _digest(self, passcode: str) -> str:
        return digest(self.id + clean(passcode, TITLE_LENGTH))


class Score(Struct):
    """Over all the games played at this table."""

    wins: Number = 0
    points: Number = 0


class SavedSeat(Struct):
    name: str
    kind: MemberKind
    token_digest: Digest = ""
    level: Code | None = None
    left_by: Digest = ""
    head_start: bool = False
    score: Score = field(default_factory=Score)


class SavedTable(Struct):
    kuhhandel_table: Annotated[int, Meta(ge=1, le=FORMAT)]
    # A file name in the games folder. None between games.
    record: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z-]+\.jsonl\Z")] | None
    settings: Settings
    seats: Annotated[list[SavedSeat], Meta(max_length=MOST_PLAYERS)]
    owner: Seat | None = None
    games_played: Number = 0
    # Of those who have played tonight and have no seat now, by token.
    unseated: dict[Digest, Score] = {}
    # Counts the writes, to tell the latest of several copies.
    revision: Number = 0

    @property
    def worth_resuming(self) -> bool:
        return self.record is not None or (self.settings.lan and self.games_played > 0)

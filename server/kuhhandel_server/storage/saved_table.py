"""What is kept of a table on disk, beside its game's record."""

from typing import Annotated

from msgspec import Meta, Struct, field

from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.settings import Digest, Settings
from kuhhandel.protocol.values import Code, Number
from kuhhandel.rules import MOST_PLAYERS, Seat

FORMAT = 3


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
    former_tokens: tuple[Digest, ...] = ()
    had_seat: Seat | None = None
    hints: bool = False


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
    # Those whose seats were given away in this game.
    displaced: list[SavedSeat] = []
    # Counts the writes, to tell the latest of several copies.
    revision: Number = 0

    @property
    def worth_resuming(self) -> bool:
        return self.record is not None or (self.settings.lan and self.games_played > 0)

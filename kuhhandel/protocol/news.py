"""From the host to a client."""

from enum import StrEnum, auto
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from kuhhandel.protocol import VERSION
from kuhhandel.protocol.codes import GoodbyeReason, Happening
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Play
from kuhhandel.protocol.values import Beat, Code, Id, Number, Port, Secure, TauntNumber, tidy
from kuhhandel.rules import CLASSIC, MOST_PLAYERS, Event, HouseRules, Seat, Variant, View
from kuhhandel.rules.tagged import Tagged
from kuhhandel.text import CHAT_LENGTH, NAME_LENGTH, TITLE_LENGTH

Ip: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F.:]{2,45}\Z")]


class Listing(Tagged, frozen=True):
    """What anyone may know of a table without joining. Every release must be able to read it."""

    version: Number
    id: Id
    name: str
    machine: str
    players: Number
    started: bool
    locked: bool
    web_port: Port | None = None

    def __post_init__(self) -> None:
        tidy(self, name=TITLE_LENGTH, machine=NAME_LENGTH)


class MemberKind(StrEnum):
    PERSON = auto()
    # A bot that joined over the network.
    PROGRAM = auto()
    # A bot that the host runs.
    BOT = auto()


class Profile(Struct, frozen=True):
    id: Number
    name: str
    kind: MemberKind = MemberKind.PERSON
    level: Code | None = None
    away: bool = False
    idle: bool = False
    stand_in: bool = False
    # Over all the games played at this table.
    wins: Number = 0
    points: Number = 0
    # Only for a bot that the host named, so never for a name that somebody typed.
    character: Code | None = None
    # They are at the last game's result or review.
    reading: bool = False
    # So long that their seat may be given to somebody else.
    long_away: bool = False
    # A spectator whose seat was given away in this game.
    displaced: bool = False
    # They have just come, and may be somebody who has a seat already.
    newcomer: bool = False
    # The owner lets them ask for hints.
    hints: bool = False

    def __post_init__(self) -> None:
        tidy(self, name=NAME_LENGTH)


class OpenClaim(Struct, frozen=True):
    """The claimant says that they are this member."""

    claimant: Number
    member: Number
    # Who is asked whether that is so. None while there is nobody to ask.
    judge: Number | None


class Hold(StrEnum):
    """Why no move can be made."""

    PAUSED = auto()
    # A resumed game is waiting for its players.
    GATHERING = auto()
    DESERTED = auto()
    # No disk will take the game.
    NO_ROOM = auto()


class TableState(Tagged, frozen=True):
    id: Id
    name: str
    you: Number | None
    owner: Number | None
    # In seat order.
    players: Annotated[tuple[Profile, ...], Meta(max_length=MOST_PLAYERS)]
    spectators: tuple[Profile, ...] = ()
    pace: Pace = Pace.NORMAL
    house_rules: HouseRules = HouseRules()
    playing: bool = False
    hold: Hold | None = None
    saving: bool = True
    locked: bool = False
    starts_at: Number | None = None
    addresses: tuple[Ip, ...] = ()
    port: Port | None = None
    web_port: Port | None = None
    variant: Variant = CLASSIC
    games_played: Number = 0
    # Kept out until the owner lets them back.
    removed: tuple[Profile, ...] = ()
    claims: tuple[OpenClaim, ...] = ()

    def __post_init__(self) -> None:
        tidy(self, name=TITLE_LENGTH)

    @property
    def seat(self) -> Seat | None:
        return next((n for n, player in enumerate(self.players) if player.id == self.you), None)

    def member(self, number: int | None) -> Profile | None:
        return next((each for each in self.players + self.spectators if each.id == number), None)

    @property
    def full(self) -> bool:
        return len(self.players) == MOST_PLAYERS

    @property
    def mine(self) -> bool:
        return self.you is not None and self.owner == self.you


class Said(Tagged, frozen=True):
    name: str
    seat: Seat | None
    text: str = ""
    taunt: TauntNumber | None = None

    def __post_init__(self) -> None:
        tidy(self, name=NAME_LENGTH, text=CHAT_LENGTH)


class Notice(Tagged, frozen=True):
    what: Happening
    name: str = ""
    other: str = ""
    # How far the game went back.
    moves: Number = 0

    def __post_init__(self) -> None:
        tidy(self, name=NAME_LENGTH, other=NAME_LENGTH)


Told: TypeAlias = Event | Said | Notice


class Story(Tagged, frozen=True):
    """All that this client may know so far. It replaces whatever the client was told before."""

    game: Id | None
    told: tuple[Told, ...]
    # How many of its last events happened while this player was away.
    missed: Number = 0


class Countdown(Struct, frozen=True):
    """In milliseconds left, since laptops' clocks differ."""

    left: Number
    total: Number
    running: bool = True
    # For TimeUp. With 0 the host awaits none, as for a time limit.
    number: Number = 0
    # The bidders whom the auction is waiting for. If it is running, it counts that wait down.
    waiting_for: tuple[Seat, ...] = ()


class Held(Struct, frozen=True):
    """The table is held while the screens show these events, for `total` milliseconds."""

    left: Number
    total: Annotated[int, Meta(ge=1, lt=2**31)]
    events: tuple[Event, ...]
    before: View
    skippable: bool = False


class Update(Tagged, frozen=True):
    view: View
    events: tuple[Event, ...] = ()
    countdown: Countdown | None = None
    held: Held | None = None
    # The numbers of this client's moves that have just counted.
    counted: tuple[Number, ...] = ()
    # How many the game has had.
    moves: Number = 0


class Refused(Tagged, frozen=True):
    # A Denial, or a Reason of the rules.
    reason: Code
    amount: Number = 0
    # The request, if it was a move.
    play: Play | None = None


class WholeRecord(Tagged, frozen=True):
    """Sent when the game is over, and never before."""

    text: str


class Goodbye(Tagged, frozen=True):
    reason: GoodbyeReason
    version: Number = VERSION


News: TypeAlias = (
    Beat
    | Secure
    | Listing
    | TableState
    | Story
    | Update
    | Said
    | Notice
    | Refused
    | WholeRecord
    | Goodbye
)

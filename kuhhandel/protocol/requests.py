"""From a client to the host."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.values import Beat, Code, Number, Secure, TauntNumber, tidy
from kuhhandel.rules import HouseRules, Move, Seat, Variant
from kuhhandel.rules.money import Amount
from kuhhandel.rules.tagged import Tagged
from kuhhandel.text import CHAT_LENGTH, NAME_LENGTH, TITLE_LENGTH

SHORTEST_TOKEN = 16


class Peek(Tagged, frozen=True):
    """Ask for the table's Listing."""


class Hello(Tagged, frozen=True):
    """Join, or return. Only `version` is required, so that any release can be told to upgrade."""

    version: Annotated[int, Meta(ge=1, lt=2**31)]
    # Made up by the client, so that a seat is never granted and its token lost on the way.
    token: str = ""
    name: str = ""
    passcode: str = ""
    watch: bool = False
    bot: bool = False
    # Whether it sends TimeUp, so that the hammer should wait for that.
    confirms_time_up: bool = False
    # A random number for this run of the client, and how many Hellos that run has sent before.
    run: Number = 0
    attempt: Number = 0
    # The client is reconnecting by itself, so must not unseat a window that its player moved to.
    returning: bool = False
    # The player has asked to play here again.
    take_back: bool = False

    def __post_init__(self) -> None:
        tidy(self, name=NAME_LENGTH, passcode=TITLE_LENGTH)


class Play(Tagged, frozen=True):
    prompt_id: Amount
    move: Move
    # The price that a pass answers.
    price: Amount = 0
    # Unless it is 0, the host names it in `Update.counted` once the move has counted.
    number: Number = 0


class TimeUp(Tagged, frozen=True):
    """The auction clock has run out on the player's screen."""

    # The countdown's.
    number: Number


class SkipMoment(Tagged, frozen=True):
    """In solo play, end the moment for which the table is held."""


class Say(Tagged, frozen=True):
    text: str

    def __post_init__(self) -> None:
        tidy(self, text=CHAT_LENGTH)


class Taunt(Tagged, frozen=True):
    number: TauntNumber


class Pause(Tagged, frozen=True):
    paused: bool


class Sit(Tagged, frozen=True):
    """Take a free seat, or mid-game take one's own back from a stand-in."""


class Leave(Tagged, frozen=True):
    """Give up the seat, mid-game to a bot, and stay as a spectator."""


class SawFurther(Tagged, frozen=True):
    """Before the host was resumed, this client saw the game reach so many moves."""

    moves: Number


class Rename(Tagged, frozen=True):
    name: str

    def __post_init__(self) -> None:
        tidy(self, name=NAME_LENGTH)


class Reading(Tagged, frozen=True):
    """Whether the player is looking at the last game's result or review."""

    on: bool


class ClaimSeat(Tagged, frozen=True):
    """Say that one is this member, and ask for their seat. With None, stop asking."""

    member: Number | None = None


class AnswerClaim(Tagged, frozen=True):
    claimant: Number
    member: Number
    yes: bool


class StandIn(Tagged, frozen=True):
    member: Number


class OwnersCommand(Tagged, frozen=True):
    pass


class AddBot(OwnersCommand, frozen=True):
    level: Code


class Remove(OwnersCommand, frozen=True):
    member: Number


class LetBack(OwnersCommand, frozen=True):
    """Let someone who was removed come in again."""

    member: Number


class Start(OwnersCommand, frozen=True):
    pass


class SetPace(OwnersCommand, frozen=True):
    pace: Pace


class SetHouseRules(OwnersCommand, frozen=True):
    house_rules: HouseRules


class SetVariant(OwnersCommand, frozen=True):
    """Its head starts are ignored: those are given to players, and move with them."""

    variant: Variant


class SetHeadStart(OwnersCommand, frozen=True):
    member: Number
    on: bool


class SetHints(OwnersCommand, frozen=True):
    """Let a person ask for hints. Everyone is told."""

    member: Number
    on: bool


class MoveToSeat(OwnersCommand, frozen=True):
    """The players in between move up by one."""

    member: Number
    seat: Seat


class SetWeb(OwnersCommand, frozen=True):
    on: bool


class HandOver(OwnersCommand, frozen=True):
    member: Number


class GiveSeat(OwnersCommand, frozen=True):
    member: Number
    newcomer: Number


class Adjourn(OwnersCommand, frozen=True):
    """Stop for tonight. The game can be resumed."""


class PlayUnsaved(OwnersCommand, frozen=True):
    """Go on although no disk will take the game."""


class EndNow(OwnersCommand, frozen=True):
    """Score the quartets so far."""


Request: TypeAlias = (
    Beat
    | Peek
    | Secure
    | Hello
    | Play
    | TimeUp
    | SkipMoment
    | Say
    | Taunt
    | Pause
    | Sit
    | Leave
    | Rename
    | Reading
    | ClaimSeat
    | AnswerClaim
    | SawFurther
    | AddBot
    | Remove
    | LetBack
    | Start
    | SetPace
    | SetHouseRules
    | SetVariant
    | SetHeadStart
    | SetHints
    | MoveToSeat
    | SetWeb
    | HandOver
    | StandIn
    | GiveSeat
    | Adjourn
    | PlayUnsaved
    | EndNow
)

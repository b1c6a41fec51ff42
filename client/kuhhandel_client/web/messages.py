"""What a page and the host say to each other, as JSON on one websocket."""

from enum import StrEnum, auto
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from kuhhandel.protocol.values import Id, Number
from kuhhandel.rules import Animal

_Count = Annotated[int, Meta(ge=0, lt=2**53)]
_Name = Annotated[str, Meta(max_length=100)]
_Text = Annotated[str, Meta(max_length=1000)]


class Progress(Struct):
    game: Id
    moves: Number


class Arrival(Struct):
    """A page's first message: what the browser has stored, since the host stores nothing."""

    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    language: Annotated[str, Meta(max_length=20)] = ""
    settings: Annotated[str, Meta(max_length=2000)] = ""
    hiding_money: bool = False
    has_keyboard: bool = True
    television: bool = False
    # The page has lost its connection, as opposed to having just been loaded.
    returning: bool = False
    # Random, and new at each load, to tell two tabs of one browser apart.
    tab: _Count = 0
    # From the last frame that it was sent, perhaps by a host that has since been resumed.
    progress: Progress | None = None


class Press(Struct, kw_only=True):
    # Rises with each press, so that one which is sent again is taken only once.
    number: _Count
    # The frame that the player was looking at, and for how many milliseconds it had been there.
    frame: _Count
    after: _Count
    # When it was made, in milliseconds by the page's own clock.
    time: _Count
    # It is at another spot than the press before, so the two are no double tap.
    elsewhere: bool = False


class Tap(Press, tag="tap"):
    # A choice's `path`.
    path: _Name
    # For a dial's arrows.
    turn: Literal[-1, 0, 1] = 0


class Key(Press, tag="key"):
    key: _Name


class MoveCard(Press, tag="card"):
    """Put a money card on the pile, or take it back."""

    value: _Count
    by: Literal[-1, 1]


class PickAnimal(Press, tag="animal"):
    seat: _Count
    animal: Animal


class GoTo(Press, tag="go"):
    """In the review."""

    at: _Count


class TapBeside(Press, tag="beside"):
    """Beside a dialog."""


class Submit(Press, tag="submit"):
    text: _Text


class Talk(Press, tag="say"):
    text: _Text


class RanOut(Struct, tag="time_up"):
    """The countdown with this number has run out on the page."""

    number: Annotated[int, Meta(ge=0, lt=2**31)]


class Pulse(Struct, tag="beat"):
    """A page cannot see websocket pings. It answers each beat with one of its own."""


AnyPress: TypeAlias = Tap | Key | MoveCard | PickAnimal | GoTo | TapBeside | Submit | Talk
FromPage: TypeAlias = AnyPress | RanOut | Pulse


class PageUpdate(Struct):
    id: int
    # The class of its view.
    kind: str
    # The view's fields that differ from the last frame's.
    changes: dict[str, Any]


class TimeLeft(Struct):
    # What RanOut must name, or 0 if the table does not wait for one.
    number: int
    # In milliseconds.
    left: int
    running: bool


class ScreenUpdate(Struct, tag="frame"):
    """One frame."""

    number: int
    # The page that fills the screen, and any dialog in front of it.
    pages: list[PageUpdate]
    title: str
    countdown: TimeLeft | None
    can_talk: bool
    # The number of the last press that has been taken.
    taken: int
    progress: Progress | None


class Appearance(Struct, tag="setup"):
    """How the page should look, and what the browser should bring along next time."""

    settings: dict[str, Any]
    hiding_money: bool
    language: str
    words: dict[str, str]


class LastGame(Struct, tag="last_game"):
    """A finished game, for the page to keep when the table moves on or closes."""

    result: dict[str, Any]
    charts: dict[str, Any]
    file_name: str
    record: str
    # Its button's label.
    download: str


class Toast(Struct, tag="toast"):
    text: str
    warning: bool
    seconds: float | None


class PlaySound(Struct, tag="sound"):
    cue: str


class Signal(Struct, tag="signal"):
    name: Literal["clear_toasts", "open_chat", "ring", "download"]


class PageNotice(StrEnum):
    """The sentences that a page can show in place of the table. `words.py` has them."""

    LEFT = auto()
    # The table's goodbye, which is sent along as text.
    DISMISSED = auto()
    PASSCODE = auto()
    REPLACED = auto()
    CROWDED = auto()
    TOO_FAST = auto()
    MALFORMED = auto()
    CRASHED = auto()
    # After these two the page tries again by itself.
    STOPPED = auto()
    LOST = auto()


class ShowNotice(Struct, tag="notice"):
    """The last message on a websocket."""

    notice: PageNotice
    text: str = ""


ToPage: TypeAlias = (
    ScreenUpdate | Appearance | LastGame | Toast | PlaySound | Signal | ShowNotice | Pulse
)

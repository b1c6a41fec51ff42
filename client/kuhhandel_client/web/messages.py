"""What a page, the web server and a guest's process say to each other, besides the picture."""

from enum import StrEnum, auto
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

# Holds a guest's Papers. Unlike arguments, a process's environment is hidden from other users.
PAPERS_VARIABLE = "KUHHANDEL_GUEST"


class Size(Struct, tag="size"):
    columns: Annotated[int, Meta(ge=1, le=400)]
    rows: Annotated[int, Meta(ge=1, le=150)]


class Keys(Struct, tag="keys"):
    text: str


class Arrival(Struct):
    """A page's first message. The browser keeps all of it, so the host stores nothing."""

    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    size: Size
    language: Annotated[str, Meta(max_length=20)] = ""
    settings: Annotated[str, Meta(max_length=2000)] = ""


class Papers(Struct):
    """All that a guest's process is told."""

    port: int
    token: str
    language: str
    settings: str


class Why(StrEnum):
    """Why a visit is over. The page has a sentence for each."""

    LEFT = auto()
    # The table said goodbye, and the ending's own lines say how.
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


class Ending(Struct, tag="ending"):
    why: Why
    lines: tuple[str, ...] = ()


class Keep(Struct, tag="keep"):
    """Settings for the browser to bring along next time."""

    settings: dict[str, Any]


class Download(Struct, tag="download"):
    """A finished game's record, for the browser to save."""

    name: str
    text: str


class Beat(Struct, tag="beat"):
    """A page cannot see websocket pings, and needs to tell a quiet table from a dead line."""


FromPage: TypeAlias = Keys | Size
FromGuest: TypeAlias = Keep | Download | Ending

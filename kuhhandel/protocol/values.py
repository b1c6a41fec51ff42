"""Constrained values that travel in both directions."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from kuhhandel.rules.tagged import Tagged
from kuhhandel.text import clean

TAUNTS = 6
# Of the built-in bots, weakest first. Here, so that naming a level loads no bot.
LEVEL_NAMES = ("easy", "normal", "clever", "cunning", "hard")
# Safe in a file name.
ID_PATTERN = r"\A[0-9a-z]{1,32}\Z"

Number: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Port: TypeAlias = Annotated[int, Meta(ge=1, le=65535)]
Id: TypeAlias = Annotated[str, Meta(pattern=ID_PATTERN)]
Code: TypeAlias = Annotated[str, Meta(pattern=r"\A[a-z_]{1,40}\Z")]
TauntNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=TAUNTS)]


class Beat(Tagged, frozen=True):
    """I am still here."""


class Secure(Tagged, frozen=True):
    """The client asks for TLS, and the host agrees. Nothing more is said in the clear."""


def tidy(message: Struct, **limits: int) -> None:
    """Clean these text fields as a message is made, so that neither side holds a dirty one."""
    for field, limit in limits.items():
        force_setattr(message, field, clean(getattr(message, field), limit))

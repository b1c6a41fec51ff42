"""News from a later version: what is only shown is skipped, and the rest must be understood."""

from enum import StrEnum
from typing import Any, get_args

from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Hold, MemberKind, News, Told
from kuhhandel.protocol.values import TAUNTS
from kuhhandel.rules import Event

_NEWS, _TOLD, _EVENTS = (
    {kind.__struct_config__.tag for kind in get_args(union)} for union in (News, Told, Event)
)


class Essential(Exception):
    """The host has marked something that we do not know as not to be skipped."""


def known_part(message: object, types: set[str] = _NEWS) -> dict[str, Any] | None:
    """A decoded map without its unknown decoration, or None if that is all it is.

    Whatever else is wrong with it stays, for the decoder to find. Raises Essential, or ValueError
    for what is no message in any version.
    """
    if not (isinstance(message, dict) and isinstance(message.get("type"), str)):
        raise ValueError("not a message")
    if message["type"] not in types or _is_unknown_talk(message):
        if message.get("essential"):
            raise Essential
        return None
    match message:
        case {"type": "story", "told": list(told)}:
            message["told"] = _known_items(told, _TOLD)
        case {"type": "update", "events": list(events)}:
            message["events"] = _known_items(events, _EVENTS)
            if isinstance(held := message.get("held"), dict):
                held["events"] = _known_items(held.get("events", []), _EVENTS)
        case {"type": "said", "taunt": int(taunt)} if taunt >= TAUNTS:
            message["taunt"] = None
        case {"type": "table_state"}:
            _replace_unknown(message, "hold", Hold.PAUSED)
            for profile in (*message.get("players", ()), *message.get("spectators", ())):
                _replace_unknown(profile, "kind", MemberKind.PROGRAM)
    return message


def _is_unknown_talk(message: dict[str, Any]) -> bool:
    match message:
        case {"type": "notice", "what": str(what)}:
            return what not in list(Happening)
        case {"type": "said", "taunt": int(taunt)}:
            return taunt >= TAUNTS and not message.get("text")
    return False


def _known_items(items: list[object], types: set[str]) -> list[dict[str, Any]]:
    return [known for item in items if (known := known_part(item, types))]


def _replace_unknown(fields: object, key: str, nearest: StrEnum) -> None:
    if isinstance(fields, dict) and fields.get(key) not in (None, *type(nearest)):
        fields[key] = nearest

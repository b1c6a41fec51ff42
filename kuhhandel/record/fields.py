"""From a line of JSON to typed values, with errors that a person can act on."""

from typing import Any, TypeVar

import msgspec

from kuhhandel.text import TITLE_LENGTH, clean
from kuhhandel.text.problems import N_, Problem

_T = TypeVar("_T")


def fields_of(line: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(line, type=dict[str, Any])
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise Problem(N_("The line is not one whole JSON object")) from None


def typed(fields: dict[str, Any], kind: type[_T]) -> _T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise wrong_field(str(error)) from None


def wrong_field(detail: str) -> Problem:
    sentence = N_("A field is missing or wrong ({detail})")
    return Problem(sentence, detail=clean(detail, TITLE_LENGTH * 2))

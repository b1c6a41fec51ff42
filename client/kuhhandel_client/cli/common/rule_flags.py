"""A flag for each optional rule. A command takes them as `**flags`, and asks for their Setup."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from kuhhandel.protocol.settings import Setup
from kuhhandel_client.i18n import _
from kuhhandel_client.optional_rules import OPTIONAL_RULES, OptionalRule

_F = TypeVar("_F", bound=Callable[..., Any])


def rule_flags(*, clock: bool = True) -> Callable[[_F], _F]:
    def add(command: _F) -> _F:
        for rule in reversed(OPTIONAL_RULES):
            if clock or not rule.needs_clock:
                option = click.option(rule.flag, rule.field, help=_(rule.help), **_takes(rule))
                command = option(command)
        return command

    return add


def setup_from(flags: Mapping[str, Any]) -> Setup:
    setup = Setup()
    for rule in OPTIONAL_RULES:
        if rule.field in flags:
            given = flags[rule.field]
            setup = rule.set(setup, rule.words[given] if rule.words else given)
    return setup


def _takes(rule: OptionalRule) -> dict[str, Any]:
    if rule.words:
        default = next(word for word, value in rule.words.items() if value == rule.default)
        return {"type": click.Choice(list(rule.words)), "default": default, "show_default": True}
    if rule.numbers:
        return {"type": click.IntRange(rule.numbers[0], rule.numbers[-1]), "metavar": "SECONDS"}
    return {"is_flag": True}

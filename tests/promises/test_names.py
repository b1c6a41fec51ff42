"""A program or a script written against the release still runs."""

import importlib
import json
import shutil

import click
import pytest

from kuhhandel.arena import Tournament
from kuhhandel_client import cli
from tests.promises import surface
from tests.support.releases import RELEASE

NAMES = json.loads((RELEASE / "names.json").read_text(encoding="utf-8"))
COMMANDS = json.loads((RELEASE / "commands.json").read_text(encoding="utf-8"))


def takes_the_same_calls(then, now):
    def positional(parameters):
        return [name for name, kind, _ in parameters if "POSITIONAL" in kind]

    def required(parameters):
        return {name for name, _, needed in parameters if needed}

    return (
        positional(now)[: len(positional(then))] == positional(then)
        and {each[0] for each in then} <= {each[0] for each in now}
        and required(now) <= required(then)
    )


def broken(name, then):
    now = surface.describe(surface.find(name))
    module, _, short = name.rpartition(".")
    if module in surface.PACKAGES and short not in importlib.import_module(module).__all__:
        yield "__all__"
    if "call" in then and not takes_the_same_calls(then["call"], now["call"]):
        yield "its parameters"
    if "pattern" in then and now["pattern"][: len(then["pattern"])] != then["pattern"]:
        yield "its match pattern"
    if "abstract" in then and not set(now["abstract"]) <= set(then["abstract"]):
        yield "what a subclass must define"
    if "members" in then and not then["members"].items() <= now["members"].items():
        yield "its members"
    for attribute, call in then.get("attributes", {}).items():
        if attribute not in now["attributes"]:
            yield attribute
        elif call is not None and not takes_the_same_calls(call, now["attributes"][attribute]):
            yield f"the parameters of {attribute}"


def test_every_public_name_is_imported_called_and_matched_as_it_was():
    assert [f"{name}: {what}" for name in NAMES for what in broken(name, NAMES[name])] == []


@pytest.mark.parametrize(
    "now",
    [
        [],
        [["b", "POSITIONAL_OR_KEYWORD", False], ["a", "POSITIONAL_OR_KEYWORD", False]],
        [["a", "KEYWORD_ONLY", False]],
        [["a", "POSITIONAL_OR_KEYWORD", True]],
    ],
    ids=["removed", "displaced", "keyword only", "required"],
)
def test_a_changed_parameter_is_noticed(now):
    assert not takes_the_same_calls([["a", "POSITIONAL_OR_KEYWORD", False]], now)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_takes_the_values_and_has_the_default_that_it_did(command):
    now, group = surface.commands()[command], cli._group()
    parameters = (group.get_command(click.Context(group), command) if command else group).params
    for flag, then in COMMANDS[command].items():
        assert (now[flag]["values"], now[flag]["default"]) == (then["values"], then["default"])
        for value in then["accepts"]:
            next(each for each in parameters if flag in each.opts).type(value)
    needed = {flag for flag, option in COMMANDS[command].items() if option["required"]}
    assert {flag for flag, option in now.items() if option["required"]} <= needed


def test_the_manual_s_bot_still_plays(tmp_path, monkeypatch):
    shutil.copy(RELEASE / "thrifty.py.txt", tmp_path / "released_thrifty.py")
    monkeypatch.syspath_prepend(tmp_path)
    tournament = Tournament(("released_thrifty:Thrifty", "normal", "easy"), 3)
    assert [result.finished for result in tournament.results(1)] == [True] * 3

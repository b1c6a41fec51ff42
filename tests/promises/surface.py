"""The public names and the command line, as data that can be compared between versions."""

import importlib
import inspect
from enum import Enum

import click

from kuhhandel_client import cli

PACKAGES = ("kuhhandel.rules", "kuhhandel.bots", "kuhhandel.arena", "kuhhandel_server")
# All that these define is public.
MODULES = ("kuhhandel.rules.events", "kuhhandel.bots.sparring")
SINGLE_NAMES = ("kuhhandel.pace.Pace", "kuhhandel.problems.Problem", "kuhhandel.rules.events.Event")


def public_names():
    for name in PACKAGES:
        yield from (f"{name}.{each}" for each in importlib.import_module(name).__all__)
    for name in MODULES:
        for each, value in vars(importlib.import_module(name)).items():
            if getattr(value, "__module__", None) == name and not each.startswith("_"):
                yield f"{name}.{each}"
    yield from SINGLE_NAMES


def find(name):
    module, _, attribute = name.rpartition(".")
    return getattr(importlib.import_module(module), attribute)


def parameters(function):
    """Each as its name, its kind, and whether it must be given."""
    return [
        [each.name, each.kind.name, each.default is each.empty and "VAR" not in each.kind.name]
        for each in inspect.signature(function).parameters.values()
    ]


def describe(value):
    if inspect.isfunction(inspect.unwrap(value)):
        return {"call": parameters(value)}
    if not (inspect.isclass(value) and value.__module__.startswith("kuhhandel")):
        return {}
    if issubclass(value, Enum):
        members = {name: str(each.value) for name, each in value.__members__.items()}
        return {"members": members, "attributes": _attributes(value)}
    try:
        call = parameters(value)
    except ValueError:
        call = []
    return {
        "call": call,
        "pattern": list(getattr(value, "__match_args__", ())),
        "attributes": _attributes(value),
        "abstract": sorted(getattr(value, "__abstractmethods__", ())),
    }


def _attributes(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("kuhhandel")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    found = {name: getattr(kind, name) for name in sorted(names)}
    return {
        name: parameters(each) if inspect.isroutine(each) else None for name, each in found.items()
    }


def commands():
    group = cli._group()
    context = click.Context(group)
    found = {name: group.get_command(context, name) for name in group.list_commands(context)}
    return {name: _options(command) for name, command in ({"": group} | found).items()}


def _options(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = {f"argument {number}": each for number, each in enumerate(arguments)}
    options |= {
        flag: each for each in command.params if each not in arguments for flag in each.opts
    }
    return {
        flag: {
            "required": each.required,
            "values": 0 if getattr(each, "is_flag", False) else each.nargs,
            "default": each.default if type(each.default) in (str, int) else None,
            "accepts": [str(value) for value in _samples(each.type)],
        }
        for flag, each in options.items()
    }


def _samples(kind):
    if isinstance(kind, click.IntRange):
        return [end for end in (kind.min, kind.max) if end is not None]
    return getattr(kind, "choices", ())

"""From what a person types to a class of bot."""

import importlib
import inspect
import sys
from pathlib import Path
from random import Random

from kuhhandel.bots.base import Bot
from kuhhandel.bots.hard.bot import Hard
from kuhhandel.bots.levels.easy import Easy
from kuhhandel.bots.levels.fallible import Clever, Cunning, Fallible
from kuhhandel.bots.levels.normal import Normal
from kuhhandel.protocol.characters import CHARACTERS
from kuhhandel.protocol.values import LEVEL_NAMES
from kuhhandel.text import CHAT_LENGTH, clean
from kuhhandel.text.problems import N_, Problem

# From one star to five.
LEVELS: dict[str, type[Bot]] = dict(
    zip(LEVEL_NAMES, (Easy, Normal, Clever, Cunning, Hard), strict=True)
)


def load(spec: str) -> type[Bot]:
    """The bot of a level, or of `module:Class`. The module may be in the current directory."""
    if spec in LEVELS:
        return LEVELS[spec]
    module, _, name = spec.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), name)):
        unknown = N_("There is no bot called {bot}: use {levels} or module:Class")
        raise Problem(unknown, bot=clean(spec, CHAT_LENGTH), levels=", ".join(LEVELS))
    found = getattr(_import(module), name, None)
    if found is None:
        raise Problem(N_("The module {module} has no class {name}"), module=module, name=name)
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise Problem(N_("{bot} must be a subclass of kuhhandel.bots.Bot"), bot=spec)
    if inspect.isabstract(found):
        missing = ", ".join(sorted(found.__abstractmethods__))
        raise Problem(N_("{bot} must define these methods: {methods}"), bot=spec, methods=missing)
    return found


def create(kind: type[Bot], seat: int, players: int, random: Random, character: str | None) -> Bot:
    """A bot for a seat, in the character's style if it is of a level that has styles."""
    if character in CHARACTERS and issubclass(kind, Fallible):
        return kind(seat, players, random, CHARACTERS[character].style)
    return kind(seat, players, random)


def describe(error: BaseException) -> str:
    """An exception from somebody's bot, in one line."""
    return clean(f"{type(error).__name__}: {error}", CHAT_LENGTH).removesuffix(":")


def _import(module: str) -> object:
    # Last, so that a stray file in this folder cannot stand in for a library.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            absent = N_("There is no module {module}: name it without .py, from its own folder")
            raise Problem(absent, module=module) from None
        broken = N_("The module {module} cannot be imported ({error})")
        raise Problem(broken, module=module, error=describe(error)) from error

"""Options that several commands share."""

import glob
import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.values import LEVEL_NAMES
from kuhhandel.system import interfaces
from kuhhandel.text import NAME_LENGTH, TITLE_LENGTH, clean
from kuhhandel_client.i18n import LANGUAGES, _

_F = TypeVar("_F", bound=Callable[..., Any])

ASCII = "kuhhandel.ascii"


def text(limit: int) -> Callable[[click.Context, click.Parameter, str | None], str]:
    def check(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str:
        if value is not None and not 0 < len(clean(value)) <= limit:
            raise click.BadParameter(_("Give 1 to {limit} characters.").format(limit=limit))
        return clean(value or "")

    return check


def expand_wildcards(
    _context: click.Context, _parameter: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    """Windows' shells do not. Click would, but also in the name of a table, such as “Who?”."""
    if sys.platform != "win32":
        return names
    return tuple(file for name in names for file in _matching(name) or [name])


def _matching(pattern: str) -> list[str]:
    # Brackets are ordinary characters to Windows.
    return sorted(glob.glob(os.path.expanduser(pattern).replace("[", "[[]")))  # noqa: PTH111, PTH207


def _confine(_context: click.Context, _parameter: click.Parameter, address: str | None) -> None:
    if address:
        os.environ[interfaces.VARIABLE] = address
    interfaces.confinement()


def _use_ascii(context: click.Context, _parameter: click.Parameter, wanted: bool) -> None:
    if wanted:
        context.meta[ASCII] = True


interface = click.option(
    "--interface",
    metavar="ADDRESS",
    expose_value=False,
    callback=_confine,
    help=_("Use only the network interface with this address."),
)
# `main` reads this option itself, before Click does.
language = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    expose_value=False,
    help=_("The language, if not the system's."),
)
name = click.option("--name", callback=text(NAME_LENGTH), help=_("The name to play under."))
passcode = click.option("--passcode", callback=text(TITLE_LENGTH), help=_("The table's passcode."))
level = click.option(
    "--level",
    type=click.Choice(LEVEL_NAMES),
    default="normal",
    show_default=True,
    help=_("How well the bots play, from one star to five."),
)
pace = click.option(
    "--pace",
    type=click.Choice([each.value for each in Pace]),
    default=Pace.NORMAL.value,
    show_default=True,
    callback=lambda _context, _parameter, value: Pace(value),
    help=_("How long the auction clock runs."),
)


def screen(command: _F) -> _F:
    plain = click.option(
        "--ascii",
        is_flag=True,
        expose_value=False,
        callback=_use_ascii,
        help=_("Draw with plain characters, for a poor font."),
    )
    return language(plain(command))

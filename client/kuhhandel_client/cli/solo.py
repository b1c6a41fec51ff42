"""`kuhhandel solo`: straight into a game against bots."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource
from msgspec.structs import replace

from kuhhandel.bots import LEVELS
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel_client.cli.common import options
from kuhhandel_client.cli.common.rule_flags import rule_flags, setup_from
from kuhhandel_client.cli.common.screens import show
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.i18n import _

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


def _levels(context: click.Context, parameter: click.Parameter, typed: str) -> tuple[str, ...]:
    known = click.Choice(list(LEVELS))
    levels = tuple(known.convert(each.strip(), parameter, context) for each in typed.split(","))
    if len(levels) >= MOST_PLAYERS:
        raise click.BadParameter(_("Name at most {count} levels.").format(count=MOST_PLAYERS - 1))
    return levels


@click.command(help=_("Play against bots, with no network."))
@click.option(
    "--bots",
    type=click.IntRange(FEWEST_PLAYERS - 1, MOST_PLAYERS - 1),
    default=2,
    show_default=True,
    help=_("How many bots to play against."),
)
@click.option(
    "--level",
    metavar=f"[{'|'.join(LEVELS)}]",
    default="normal",
    show_default=True,
    callback=_levels,
    help=_("How well the bots play. For a mixed table, name one for each bot: easy,hard."),
)
@options.pace
@rule_flags()
@options.name
@options.screen
def solo(bots: int, level: tuple[str, ...], pace: Pace, name: str, **flags: Any) -> None:
    setup, levels = replace(setup_from(flags), pace=pace), level + level[-1:] * (bots - len(level))
    source = click.get_current_context().get_parameter_source("bots")
    if len(level) > bots and source is not ParameterSource.DEFAULT:
        raise click.UsageError(_("--level names more levels than there are bots."))

    def opening(app: "Kuhhandel") -> None:
        app.entrance.call_me(name)
        app.entrance.host(OwnTables(), setup.solo(_("Against the bots"), levels), levels)

    show(opening, with_home=True)

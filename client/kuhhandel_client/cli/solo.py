"""`kuhhandel solo`: straight into a game against bots."""

from typing import TYPE_CHECKING, Any

import click

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import FEWEST_PLAYERS, MOST_PLAYERS
from kuhhandel_client.cli import options
from kuhhandel_client.cli.own_tables import OwnTables
from kuhhandel_client.cli.rule_flags import rule_flags, setup_from
from kuhhandel_client.cli.screens import show
from kuhhandel_client.hosting import Plan
from kuhhandel_client.i18n import _

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


@click.command(help=_("Play against bots, with no network."))
@click.option(
    "--bots",
    type=click.IntRange(FEWEST_PLAYERS - 1, MOST_PLAYERS - 1),
    default=2,
    show_default=True,
    help=_("How many bots to play against."),
)
@options.level
@options.pace
@rule_flags()
@options.name
@options.screen
def solo(bots: int, level: str, pace: Pace, name: str, **flags: Any) -> None:
    setup = setup_from(flags)

    def opening(app: "Kuhhandel") -> None:
        app.entrance.call_me(name)
        plan = Plan(
            _("Against the bots"),
            lan=False,
            bots=bots,
            level=level,
            pace=pace,
            variant=setup.variant,
            house_rules=setup.house_rules,
        )
        app.entrance.host(OwnTables(), plan)

    show(opening, with_home=True)

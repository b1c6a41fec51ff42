"""`kuhhandel arena`: bots against each other."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from kuhhandel.arena import Standing, Tournament, standings
from kuhhandel.arena.bout import TURN_LIMIT
from kuhhandel.bots import LEVELS
from kuhhandel_client.cli.common import options
from kuhhandel_client.cli.common.columns import print_columns
from kuhhandel_client.cli.common.rule_flags import rule_flags, setup_from
from kuhhandel_client.i18n import _


@click.command(
    help=_("Play bots against each other."),
    epilog=_("A BOT is {levels}, or module:Class for one of your own.").format(
        levels=", ".join(LEVELS)
    ),
)
@click.argument("bots", nargs=-1, metavar="BOT BOT [BOT]...")
@click.option(
    "--games",
    type=click.IntRange(1),
    default=300,
    show_default=True,
    metavar="N",
    help=_("How many games to play."),
)
@click.option(
    "--seed",
    type=int,
    default=0,
    show_default=True,
    metavar="S",
    help=_("The same seed plays the same games."),
)
@click.option(
    "--jobs", type=click.IntRange(1, 61), metavar="N", help=_("Cores to use; all unless given.")
)
@click.option(
    "--save", type=click.Path(path_type=Path), metavar="DIR", help=_("Keep the records here.")
)
@click.option("--json", "as_json", is_flag=True, help=_("Print the results as one JSON object."))
@rule_flags(clock=False)
@options.language
def arena(
    bots: tuple[str, ...],
    games: int,
    seed: int,
    jobs: int | None,
    save: Path | None,
    as_json: bool,
    **flags: Any,
) -> None:
    setup = setup_from(flags)
    tournament = Tournament(bots, games, seed, save, setup.variant, setup.house_rules)
    with click.progressbar(
        tournament.results(jobs),
        length=games,
        label=_("Playing"),
        show_pos=True,
        show_eta=False,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as progress:
        results = list(progress)
    table = standings(bots, results)
    unfinished = sum(not result.finished for result in results)
    if as_json:
        report = {"games": games, "bots": [standing._asdict() for standing in table]}
        click.echo(json.dumps(report | ({"unfinished": unfinished} if unfinished else {})))
        return
    _print_table(table)
    summary = _("Games: {games}. Seed: {seed}. A fair share is {share}.")
    click.echo(summary.format(games=games, seed=seed, share=f"{1 / len(bots):.1%}"))
    if unfinished:
        capped = _("Unfinished after {turns} turns, and won by nobody: {games}.")
        click.echo(capped.format(turns=TURN_LIMIT, games=unfinished))


def _print_table(table: list[Standing]) -> None:
    rows = [(_("Bot"), _("Wins"), _("Standard error"), _("Mean score"))]
    rows += [
        (name, f"{share:.1%}", f"±{error:.1%}", f"{score:.0f}")
        for name, share, error, score in table
    ]
    print_columns(rows, numbers=(1, 2, 3))

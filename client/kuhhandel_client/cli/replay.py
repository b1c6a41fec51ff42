"""`kuhhandel replay`: review a game, or check records and print how they stand."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kuhhandel import record
from kuhhandel.chances import chances
from kuhhandel.record.turns import turns
from kuhhandel.record.unfinished import refuse_if_secret
from kuhhandel.rules import Animal, Over
from kuhhandel.system.files import FileProblem
from kuhhandel_client.cli.common import options
from kuhhandel_client.i18n import _, explain

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


@click.command(help=_("Review a game with all its cards face up."))
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, callback=options.expand_wildcards
)
@click.option("--json", "as_json", is_flag=True, help=_("Print how each game stands, as JSON."))
@click.option(
    "--chances",
    "with_chances",
    is_flag=True,
    help=_("With --json, add the chances after each turn."),
)
@options.screen
def replay(files: tuple[str, ...], as_json: bool, with_chances: bool) -> int:
    if as_json:
        return max([_print_outcome(file, with_chances) for file in files])
    if with_chances:
        raise click.UsageError(_("--chances needs --json."))
    if len(files) > 1:
        raise click.UsageError(_("Review one file at a time, or add --json."))
    _review(Path(files[0]))
    return 0


def _review(file: Path) -> None:
    from kuhhandel_client.cli.common.screens import show
    from kuhhandel_client.storage.history import open_for_review

    game = open_for_review(file)

    def opening(app: "Kuhhandel") -> None:
        from kuhhandel_client.play.review.page import ReviewPage
        from kuhhandel_client.play.review.replay import Replay

        app.visitor.show(ReviewPage(app.visitor, Replay(game)))

    show(opening)


def _print_outcome(file: str, with_chances: bool) -> int:
    try:
        read = record.read(Path(file))
        refuse_if_secret(read)
        game = read.outcome()
    except FileProblem as problem:
        error = explain(problem.cause)
        click.echo(json.dumps({"file": file, "line": problem.line or 1, "error": error}))
        return 1
    over = game.phase if isinstance(game.phase, Over) else None
    outcome = {
        "file": file,
        "finished": over is not None,
        "turn": None if over else game.turn,
        "scores": game.scores,
        "winners": over.winners if over else [],
        "money": game.hands,
        "animals": [
            {a: herd[a] for a in (*Animal, Animal.RAT) if a in herd} for herd in game.herds
        ],
    }
    if game.variant.master:
        outcome["pedigrees"] = game.pedigrees
    if with_chances:
        outcome["chances"] = [chances(turn.after) for turn in turns(read)]
    click.echo(json.dumps(outcome))
    return 0

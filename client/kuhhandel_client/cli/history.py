"""`kuhhandel history`: past games, and the standings."""

import json
import os
import signal
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from kuhhandel.record import GameKind
from kuhhandel.record.standings import Summary, totals
from kuhhandel.rules import FULL_DECK
from kuhhandel.text import clean
from kuhhandel_client.cli.common import options
from kuhhandel_client.cli.common.columns import print_columns
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.storage.history import Archive, History, try_summary
from kuhhandel_client.words import history as words

# With fewer files than this each, starting processes costs more than it saves.
FILES_PER_PROCESS = 100


@click.command(help=_("List past games and the standings."))
@click.option("--json", "as_json", is_flag=True, help=_("Print them as one JSON object."))
@options.language
def history(as_json: bool) -> None:
    archive = Archive()
    try:
        for _file in archive.read(_summaries):
            pass
    finally:
        archive.save()
    past = archive.history()
    if as_json:
        click.echo(_json(past))
        return
    if past.games:
        _print(past)
    else:
        click.echo(words.no_games())
    for _file, problem in past.problems:
        click.echo(clean(f"{explain(problem)}."), err=True)


def _summaries(files: list[Path]) -> Iterator[Summary | None]:
    jobs = min(os.cpu_count() or 1, len(files) // FILES_PER_PROCESS, 8)
    if jobs < 2:
        yield from map(try_summary, files)
        return
    from multiprocessing import Pool

    # Ctrl+C is for this process, which then ends the others.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(try_summary, files, chunksize=20)


def _print(past: History) -> None:
    """The latest game and the standings come last, where they stay in sight."""
    games = [
        (
            words.day(game),
            ", ".join(words.players(game)[seat] for seat in game.winners) or words.nobody(),
            str(max(game.scores)),
            ", ".join(words.players(game)) + "".join(f" ({mark})" for mark in words.marks(game)),
        )
        for _file, game in reversed(past.games)
    ]
    print_columns([words.game_columns(), *games], numbers=(2,))
    for standings in past.standings:
        click.echo(f"\n{words.title(standings)}")
        rows = words.total_rows(standings)
        print_columns(rows, numbers=range(1, len(rows[0])))


def _json(past: History) -> str:
    games = [
        {
            "file": str(file),
            "date": game.date if game.when else None,
            "table": game.table,
            "players": game.players,
            "scores": game.scores,
            "winners": game.winners,
            "ended_early": game.early,
        }
        | ({} if game.animals == len(FULL_DECK) else {"animals": game.animals})
        for file, game in past.games
    ]
    problems = [
        {"file": str(file), "line": problem.line, "error": explain(problem.cause)}
        for file, problem in past.problems
    ]
    counted = (game for _file, game in past.games if game.kind is not GameKind.LESSON)
    apart = {f"standings_{each.kind}": each.totals for each in past.standings}
    standings = msgspec.to_builtins({"standings": totals(counted)} | apart)
    return json.dumps({"games": games, **standings, "problems": problems})

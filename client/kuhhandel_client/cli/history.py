"""`kuhhandel history`: past games, and the standings."""

import json
import os
import signal
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import msgspec
from rich.cells import cell_len

from kuhhandel.record import GameKind
from kuhhandel.record.standings import Summary, totals
from kuhhandel.rules import FULL_DECK
from kuhhandel.text import clean
from kuhhandel_client.cli.common import options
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
    click.echo("\n".join(_lines(past)) if past.games else words.no_games())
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


def _lines(past: History) -> Iterator[str]:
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
    yield from _columns([words.game_columns(), *games], numbers=(2,))
    for standings in past.standings:
        yield from ("", words.title(standings))
        rows = words.total_rows(standings)
        yield from _columns(rows, numbers=range(1, len(rows[0])))


def _columns(rows: Sequence[Sequence[str]], numbers: Sequence[int]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (gaps[n] + cell if n in numbers else cell + gaps[n] for n, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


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

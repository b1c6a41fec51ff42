"""`kuhhandel history`: past games, and the standings."""

import json
import os
import re
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from kuhhandel.record.standings import (
    CLASSIC_GAME,
    SHORT_GAME,
    Summary,
    Total,
    counted,
    default_year,
    standings,
    totals,
    years,
)
from kuhhandel.rules import FULL_DECK
from kuhhandel.text import NAME_LENGTH, clean, likeness
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.cli.common import options
from kuhhandel_client.cli.common.columns import print_columns
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.storage import merged_names
from kuhhandel_client.storage.history import Archive, History, PastGame, try_summary
from kuhhandel_client.words import history as words

# With fewer files than this each, starting processes costs more than it saves.
FILES_PER_PROCESS = 100
ALL_TIME = "all"


@click.command(help=_("List past games and the standings."))
@click.option("--year", "period", metavar="YEAR", help=_("The year to show, or “all”."))
@click.option("--merge", nargs=2, metavar="NAME INTO", help=_("Count one name as another."))
@click.option("--separate", metavar="NAME", help=_("Undo the merging of this name."))
@click.option("--json", "as_json", is_flag=True, help=_("Print them as one JSON object."))
@options.language
def history(
    period: str | None, merge: tuple[str, str] | None, separate: str | None, as_json: bool
) -> None:
    year = _year(period)
    archive = Archive()
    try:
        for _file in archive.read(_summaries):
            pass
    finally:
        archive.save()
    if separate is not None:
        _separate(clean(separate, NAME_LENGTH))
    if merge:
        _merge(archive.history(), *(clean(name, NAME_LENGTH) for name in merge))
    past = archive.history()
    listed = [game for game in past.games if year is None or game.summary.year == year]
    if as_json:
        click.echo(_json(past, listed, year))
        return
    if listed:
        _print(past, listed, year if period else default_year(past.summaries))
    elif past.games:
        click.echo(_("No games in {year}.").format(year=year))
    else:
        click.echo(words.no_games())
    for _file, problem in past.problems:
        click.echo(clean(f"{explain(problem)}."), err=True)


def _year(period: str | None) -> int | None:
    if period is None or period.lower() == ALL_TIME:
        return None
    if not re.fullmatch("[1-9][0-9]{3}", period):
        raise Problem(N_("--year takes a year such as 2026, or “all”"))
    return int(period)


def _merge(past: History, name: str, into: str) -> None:
    """The name to keep may be a new one."""
    known = {person for game in past.summaries for person in past.spellings.seats(game)}
    if past.spellings.person(name) not in known:
        raise Problem(N_("No person in the past games is called “{name}”"), name=name)
    if not into:
        raise Problem(N_("The name to keep is empty"))
    merged_names.merge(name, into)


def _separate(name: str) -> None:
    if likeness(name) not in map(likeness, merged_names.read_spellings().merged):
        raise Problem(N_("“{name}” has not been merged into another name"), name=name)
    merged_names.separate(name)


def _summaries(files: list[Path]) -> Iterator[Summary | None]:
    jobs = min(os.cpu_count() or 1, len(files) // FILES_PER_PROCESS, 8)
    if jobs < 2:
        yield from map(try_summary, files)
        return
    from multiprocessing import Pool

    # Ctrl+C is for this process, which then ends the others.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(try_summary, files, chunksize=20)


def _print(past: History, listed: list[PastGame], year: int | None) -> None:
    """The latest game and the standings come last, where they stay in sight."""
    games = [
        (
            words.day(game),
            ", ".join(words.players(game)[seat] for seat in game.winners) or words.nobody(),
            str(max(game.scores)),
            ", ".join(words.players(game)) + "".join(f" ({mark})" for mark in words.marks(game)),
        )
        for _file, game in reversed(listed)
    ]
    print_columns([words.game_columns(), *games], numbers=(2,))
    for each in standings(past.summaries, past.spellings, year):
        click.echo(f"\n{words.title(each)}")
        rows = words.total_rows(each.totals, each.score_kinds)
        print_columns(rows, numbers=(0, *range(2, len(rows[0]))))


def _json(past: History, listed: list[PastGame], year: int | None) -> str:
    games = [
        {
            "file": str(file),
            "date": game.date if game.when else None,
            "table": game.table,
            "players": game.players,
            "scores": game.scores,
            "winners": game.winners,
            "ended_early": game.early,
            "kind": game.score_kind.name,
            "counts": game.counts,
        }
        | ({} if game.animals == len(FULL_DECK) else {"animals": game.animals})
        for file, game in listed
    ]
    problems = [
        {"file": str(file), "line": problem.line, "error": explain(problem.cause)}
        for file, problem in past.problems
    ]
    tables = {"standings": totals(counted(past.summaries, year), past.spellings)} | {
        f"standings_{each.kind}": each.totals
        for each in standings(past.summaries, past.spellings, year)
    }
    extra = {"year": year, "years": years(past.summaries), "merged": past.spellings.merged}
    return json.dumps(
        {"games": games}
        | {key: sorted(map(_fields, table), key=_most_wins) for key, table in tables.items()}
        | {"problems": problems}
        | {key: value for key, value in extra.items() if value}
    )


def _fields(total: Total) -> dict[str, Any]:
    optional = {"best_short": total.bests.get(SHORT_GAME), "level": total.player.level}
    return {
        "name": total.name,
        "games": total.games,
        "wins": total.wins,
        "best": total.bests.get(CLASSIC_GAME, 0),
        **{key: value for key, value in optional.items() if value},
        "bot": total.player.bot,
        "rank": total.rank,
        "rating": total.rating,
        "average_place": round(total.average_place, 2),
        "bests": {kind.name: score for kind, score in total.bests.items()},
    }


def _most_wins(row: dict[str, Any]) -> tuple[Any, ...]:
    """The order that scripts have been promised. `rank` gives that of the screen."""
    return -row["wins"], row["games"], -row["best"], -row.get("best_short", 0), row["name"]

"""The standings of the people who have just played, for a browser, which has no past games.

They come from the host's games, so they hold only what these people played with one another:
nobody else's name, and no figure that a game without two of them could move.
"""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kuhhandel.record import GameKind, Record
from kuhhandel.record.standings import Standings, Summary, counted, summarise, totals
from kuhhandel.system.files import home
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.storage.history import Archive
from kuhhandel_client.words import history as words

# Its own thread, so that reading many games holds up no saving.
_reader = ThreadPoolExecutor(1)


class StandingRow(NamedTuple):
    rank: int | None
    name: str
    rating: int | None
    figures: str


class StandingsView(NamedTuple):
    title: str
    rows: Sequence[StandingRow]


class TableStandings:
    def __init__(self, page: Page, record: Record) -> None:
        self._page, self._record = page, record
        self._found: Standings | None = None

    async def look_up(self) -> None:
        counting = _count_once(home(), summarise(self._record))
        # One guest who leaves must not cancel it for the others.
        self._found = await asyncio.shield(asyncio.wrap_future(counting))
        self._page.changed()

    def view(self) -> StandingsView | None:
        if not (self._found and self._found.games):
            return None
        rows = [
            StandingRow(total.rank, total.name, total.rating, words.plain_figures(total))
            for total in self._found.totals
        ]
        return StandingsView(words.title(self._found), rows)


@lru_cache(maxsize=1)
def _count_once(_folder: Path, game: Summary) -> Future[Standings]:
    """Every guest asks at the same moment."""
    return _reader.submit(standings_after, game)


def standings_after(game: Summary) -> Standings:
    """In that game's year, and under the names that they had in it."""
    archive = Archive()
    for _file in archive.read():
        pass
    archive.save()
    past = archive.history()
    seats = past.spellings.seats
    here = {player: game.players[seat] for player, seat in seats(game).items() if not player.bot}
    # The host may not have been able to save this one.
    games = counted([game, *(each for each in past.summaries if each.key != game.key)], game.year)
    theirs = [each for each in games if len(seats(each).keys() & here) > 1]
    found = totals(theirs, past.spellings, only=here)
    for total in found:
        total.name = here[total.player]
    return Standings(GameKind.LAN, game.year, theirs, found)

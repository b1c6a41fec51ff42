"""The standings: people by their rating, and then the bots. Games always come latest first."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from msgspec import Struct

from kuhhandel.record import GameKind
from kuhhandel.record.standings.players import Player, Spellings
from kuhhandel.record.standings.rating import ratings
from kuhhandel.record.standings.summary import ScoreKind, Summary


class Total(Struct):
    player: Player
    name: str
    games: int = 0
    wins: int = 0
    sum_of_places: int = 0
    bests: dict[ScoreKind, int] = {}
    # None for a bot, and for someone who has met only bots.
    rating: int | None = None
    # Among people, from 1. Equals share it.
    rank: int | None = None

    @property
    def average_place(self) -> float:
        return self.sum_of_places / self.games


class Standings(NamedTuple):
    kind: GameKind
    # None for all time.
    year: int | None
    games: Sequence[Summary]
    totals: list[Total]

    @property
    def score_kinds(self) -> list[ScoreKind]:
        """The most played first."""
        return [kind for kind, _count in Counter(g.score_kind for g in self.games).most_common()]


def counted(games: Iterable[Summary], year: int | None = None) -> list[Summary]:
    return [game for game in games if game.counts and (year is None or game.year == year)]


def years(games: Iterable[Summary]) -> list[int]:
    """Those that have standings, latest first."""
    return sorted({year for game in counted(games) if (year := game.year)}, reverse=True)


def default_year(games: Iterable[Summary]) -> int | None:
    """This year, or all time until this year has a game."""
    year = date.today().year
    return year if year in years(games) else None


def standings(games: Iterable[Summary], spellings: Spellings, year: int | None) -> list[Standings]:
    """The family's games, then solo ones, of those that there are."""
    games = counted(games, year)
    groups = {kind: [g for g in games if g.kind is kind] for kind in (GameKind.LAN, GameKind.SOLO)}
    return [
        Standings(kind, year, group, totals(group, spellings))
        for kind, group in groups.items()
        if group
    ]


def totals(
    games: Iterable[Summary], spellings: Spellings, only: Container[Player] | None = None
) -> list[Total]:
    """A name is spelt as in the latest game. Whoever is not in `only` moves no rating either."""
    by_player: dict[Player, Total] = {}
    contests = []
    for game in games:
        kind, scores = game.score_kind, {}
        for player, seat in spellings.seats(game).items():
            if only is not None and player not in only:
                continue
            if player not in by_player:
                by_player[player] = Total(player, spellings.name(player, game.players[seat]))
            total, score = by_player[player], game.scores[seat]
            total.games += 1
            total.wins += seat in game.winners
            total.sum_of_places += game.place(seat)
            if score > total.bests.get(kind, 0):
                total.bests[kind] = score
            if not player.bot:
                scores[player] = score
        contests.append(scores)
    for person, rating in ratings(reversed(contests)).items():
        by_player[person].rating = rating
    ordered = sorted(by_player.values(), key=lambda total: (_merit(total), total.name))
    ranks: dict[tuple[float, ...], int] = {}
    for number, total in enumerate(ordered, 1):
        if not total.player.bot:
            total.rank = ranks.setdefault(_merit(total), number)
    return ordered


def _merit(total: Total) -> tuple[float, ...]:
    """The least comes first."""
    rating = -total.rating if total.rating is not None else float("inf")
    return total.player.bot, rating, -total.wins, total.average_place

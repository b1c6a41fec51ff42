"""One player's part in the standings: their form, rivals, habits and records."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

from kuhhandel.record.standings.players import Player, Spellings
from kuhhandel.record.standings.summary import ScoreKind, Summary
from kuhhandel.record.standings.totals import Standings, Total
from kuhhandel.rules import POINTS, Animal, Seat


class Rivalry(NamedTuple):
    """In how many games the player finished ahead of this rival, and behind."""

    rival: Total
    ahead: int
    behind: int


class Career(NamedTuple):
    # Each game with the player's place in it, earliest first.
    places: list[tuple[Summary, int]]
    # People first, and the most often met first.
    rivalries: list[Rivalry]
    # The quartet completed most often, and how often. Between equals, the dearer.
    favourite: tuple[Animal, int] | None
    bluffs: int
    bluffs_worked: int
    # The best score in each kind of game, and where it was first reached. The most played first.
    bests: dict[ScoreKind, tuple[int, Summary]]
    most_quartets: int
    most_wins_in_a_row: int


def career(standings: Standings, spellings: Spellings, player: Player) -> Career:
    played: list[tuple[Summary, Seat]] = []
    # By rival: how often the player was ahead (1), level (0) and behind (-1).
    met: defaultdict[Player, Counter[int]] = defaultdict(Counter)
    for game in reversed(standings.games):
        seats = spellings.seats(game)
        if (seat := seats.pop(player, None)) is not None:
            played.append((game, seat))
            for rival, theirs in seats.items():
                lead = game.scores[seat] - game.scores[theirs]
                met[rival][(lead > 0) - (lead < 0)] += 1
    rivals = [total for total in standings.totals if total.player in met]
    rivals.sort(key=lambda total: (total.player.bot, -met[total.player].total()))
    herds = [[animal for owner, animal in game.quartets if owner == seat] for game, seat in played]
    animals = Counter(animal for herd in herds for animal in herd)
    bluffs = [each.worked for game, seat in played for each in game.bluffs if each.seat == seat]
    runs = groupby(seat in game.winners for game, seat in played)
    return Career(
        places=[(game, game.place(seat)) for game, seat in played],
        rivalries=[Rivalry(each, met[each.player][1], met[each.player][-1]) for each in rivals],
        favourite=max(animals.items(), key=lambda each: (each[1], POINTS[each[0]]), default=None),
        bluffs=len(bluffs),
        bluffs_worked=sum(bluffs),
        bests=_bests(played),
        most_quartets=max(map(len, herds), default=0),
        most_wins_in_a_row=max((sum(run) for _won, run in runs), default=0),
    )


def _bests(played: list[tuple[Summary, Seat]]) -> dict[ScoreKind, tuple[int, Summary]]:
    scores = defaultdict(list)
    for game, seat in played:
        scores[game.score_kind].append((game.scores[seat], game))
    kinds = sorted(scores, key=lambda kind: -len(scores[kind]))
    bests = {kind: max(scores[kind], key=lambda each: each[0]) for kind in kinds}
    return {kind: best for kind, best in bests.items() if best[0]}

"""Choosing how well bots play, and the level that a player's own results suggest."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from kuhhandel.bots import LEVELS
from kuhhandel.record import GameKind
from kuhhandel.record.standings import Summary
from kuhhandel.text import likeness
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.words import terms

_GAMES_LOOKED_AT = 3
_WINS_TO_GO_UP = 2


class Suggestion(NamedTuple):
    level: str
    reason: str


def level_choices(pick: Callable[[str], object]) -> list[Choice]:
    """Each level's key is its number of stars."""

    stars = {level: terms.stars(level) for level in LEVELS}
    return [
        Choice(
            str(len(stars[level])), terms.level(level), partial(pick, level), detail=stars[level]
        )
        for level in LEVELS
    ]


def suggest(games: Iterable[Summary], name: str) -> Suggestion | None:
    """From a player's games, latest first. A mixed table counts as its strongest bot."""
    ladder, results = list(LEVELS), [r for game in games if (r := _result(game, name))]
    if not results:
        return None
    level = results[0].level
    won = [each.won for each in results if each.level == level][:_GAMES_LOOKED_AT]
    above, below = ladder[ladder.index(level) + 1 :], ladder[: ladder.index(level)]
    if above and sum(won) >= _WINS_TO_GO_UP:
        better = above[0]
    elif below and len(won) == _GAMES_LOOKED_AT and not any(won):
        better = below[-1]
    else:
        return None
    reason = _("Won lately at {stars}: {wins} of {games}")
    return Suggestion(
        better, reason.format(stars=terms.stars(level), wins=sum(won), games=len(won))
    )


class _Result(NamedTuple):
    level: str
    won: bool


def _result(game: Summary, name: str) -> _Result | None:
    """Only of a game that this player finished alone among bots."""
    people = [seat for seat, level in enumerate(game.levels) if level not in LEVELS]
    if game.kind is not GameKind.SOLO or game.early or len(people) != 1:
        return None
    if likeness(game.players[people[0]]) != likeness(name):
        return None
    strongest = next(level for level in reversed(LEVELS) if level in game.levels)
    return _Result(strongest, people[0] in game.winners)

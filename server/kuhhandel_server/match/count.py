"""A pedigree card's falling count.

The auction clock times each number, so the count goes on only once every screen has shown that
number for its full time. A claim cuts the time short, and the clock then still waits for every
screen: a higher claim that is on its way over a slow link is heard before the winner is named.
"""

from msgspec.structs import replace

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import HIGHEST_CLAIM, Claiming, Game


def number(game: Game) -> int | None:
    """The number on the screens, if a count is falling."""
    return game.phase.count if isinstance(game.phase, Claiming) else None


def is_stopped(game: Game) -> bool:
    return any(not claim.early for claim in game.claims)


def at_pace(game: Game, pace: Pace) -> Game:
    """With a count if the table has a clock, and without one if not."""
    if not isinstance(game.phase, Claiming) or pace.timed == (game.phase.count is not None):
        return game
    return replace(game, phase=replace(game.phase, count=HIGHEST_CLAIM if pace.timed else None))


def fallen(game: Game) -> Game | None:
    """The game at the next number, or None if the count has reached a claim or its end."""
    now = number(game)
    if now is None or now <= max([1, *(claim.cards for claim in game.claims)]):
        return None
    return replace(game, phase=replace(game.phase, count=now - 1))

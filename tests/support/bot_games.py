"""Positions from games between bots."""

from functools import cache
from random import Random

from kuhhandel import rules
from kuhhandel.arena import Bout
from kuhhandel.bots import load


@cache
def positions(*levels, seed=0):
    """Each position of one game: the game, who moves next, and all the events so far."""
    bout = Bout([load(level) for level in levels], levels, deck=str(seed), luck=str(seed))
    bout.play()
    game, events, found = rules.new_game(len(levels)), [], []
    for seat, move in bout.moves:
        found.append((game, seat, events))
        game, new = rules.play(game, seat, move)
        events = events + new
    return [*found, (game, None, events)]


def taking_over(kind, seat, game, events, luck=0):
    bot = kind(seat, len(game.seats), Random(luck))
    for event in rules.seen_by(seat, events):
        bot.observe(event)
    return bot

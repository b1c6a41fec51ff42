"""Positions from games between bots."""

from functools import cache
from random import Random

from kuhhandel import record, rules
from kuhhandel.arena import Bout, Tournament, standings
from kuhhandel.bots import load
from kuhhandel.record import Played
from kuhhandel.rules import Bidding, Hammer, Over
from kuhhandel_client.net.bot_player import BotPlayer
from tests.support.playing import carry_out


@cache
def positions(*levels, seed=0, variant=rules.CLASSIC):
    """Each position of one game: the game, who moves next, and all the events so far."""
    bout = Bout([load(level) for level in levels], levels, str(seed), str(seed), variant)
    bout.play()
    game, events, found = rules.new_game(len(levels), variant=variant), [], []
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


def share(*bots, games, variant=rules.CLASSIC):
    results = Tournament(bots, games, seed=7, variant=variant).results(1)
    return standings(bots, list(results))[0].win_share


def play_live(kinds, house, seed, variant=rules.CLASSIC):
    """Everyone thinks at once and one is heard, with the hammer sometimes cutting in."""
    random, game = Random(seed), rules.new_game(len(kinds), house=house, variant=variant)
    bots = [kind(seat, len(kinds), Random(seed + seat)) for seat, kind in enumerate(kinds)]
    while not isinstance(game.phase, Over) and game.moves < 5000:
        waiting = rules.awaited(game.phase, game.turn)
        moves = [(seat, bots[seat].decide(rules.view_for(game, seat))) for seat in waiting]
        cut_in = isinstance(game.phase, Bidding) and random.random() < 0.05
        seat, move = random.choice(moves) if moves and not cut_in else (None, Hammer())
        game, events = carry_out(game, seat, move, random)
        for bot in bots:
            for event in rules.seen_by(bot.seat, events):
                bot.observe(event)
    return game


@cache
def played(*levels, seed=0, variant=rules.CLASSIC):
    bout = Bout([load(level) for level in levels], levels, str(seed), str(seed), variant)
    bout.play()
    return record.parse(bout.record().decode())


def scripted(*moves):
    header = record.Header(kuhhandel=1, players=("Ann", "Boris", "Cleo"), first=0)
    return record.Record(header, dict(enumerate((Played(*move) for move in moves), 2)))


class StopsAt(BotPlayer):
    """Plays up to a move, and on from there once it is told to."""

    limit = 60

    def _speak(self):
        if self._session.view.prompt_id < self.limit:
            super()._speak()

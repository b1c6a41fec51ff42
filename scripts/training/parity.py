"""Does the simulator play the real game, and its learner like the real `hard`?"""

from collections.abc import Iterator
from random import Random

import numpy as np

from kuhhandel import rules
from kuhhandel.bots import Hard
from kuhhandel.bots.hard.situation import MONEY_SEEN
from kuhhandel.rules import Animal, Challenge, Move, Reoffer, Seat
from scripts.training.simulation import KINDS, Array, Style, play

_FAVOURITES = (0,) * KINDS


def _moves(logged: Array) -> Iterator[tuple[Seat | None, Move]]:
    for seat, name, number, index, counts in logged.tolist():
        animal = list(Animal)[index]
        cards = tuple(np.repeat(MONEY_SEEN, counts[: len(MONEY_SEEN)]).tolist())
        named: list[Move] = [
            rules.Auction(animal),
            rules.Bid(number),
            rules.Pass(),
            rules.Hammer(),
            rules.Sell(),
            rules.Buy(cards),
            rules.Pay(cards),
            rules.Challenge(number, animal, cards),
            rules.Accept(),
            rules.Counter(cards),
            rules.Reoffer(cards),
        ]
        yield None if seat < 0 else seat, named[name]


def _gist(move: Move) -> object:
    """A move without its luck: the card drawn, and the zeros that pad a pile."""
    match move:
        case rules.Auction():
            return rules.Auction()
        case Challenge(target, animal, cards):
            return Challenge(target, animal, tuple(filter(None, cards)))
        case Reoffer(cards):
            return Reoffer(tuple(filter(None, cards)))
    return move


def agreement(layers: list[Array], setup: Array, seed: int) -> list[bool]:
    """Replay a simulated game through the rules: would `hard` have made each learner's move?

    Raises Refusal at an illegal move, and ValueError if the game ends differently.
    """
    simulated = play(layers, setup, seed, temperatures=_FAVOURITES, logging=True)
    players = int(setup["players"][0])
    styles = setup["seats"]["style"][0]
    bots = {s: Hard(s, players, Random(0)) for s in range(players) if styles[s] == Style.LEARNER}
    game = rules.new_game(players, int(simulated.moves["seat"][0]))
    agreed = []
    for seat, move in _moves(simulated.moves):
        if seat is not None and seat in bots:
            bots[seat].temperatures = _FAVOURITES
            agreed.append(_gist(bots[seat].decide(rules.view_for(game, seat))) == _gist(move))
        game, events = rules.play(game, seat, move)
        for bot in bots.values():
            for event in rules.seen_by(bot.seat, events):
                bot.observe(event)
    if (
        not isinstance(game.phase, rules.Over)
        or list(game.scores) != simulated.scores[0, :players].tolist()
    ):
        raise ValueError("the simulator and the rules end this game differently")
    return agreed

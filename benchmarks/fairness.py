"""Races of equal bids, keyed in random order by three people, one of whom is hosting."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, count, islice, permutations
from random import Random

from kuhhandel.protocol.pace import Pace
from tests.support import positions
from tests.support.programs import KUHHANDEL, Terminal, free_port, laptop

NAMES = ("Host", "Ann", "Boris")
# Each order of pressing equally often, so that uneven wins cannot come from uneven luck.
ORDERS = list(permutations(NAMES)) * 167
RACES = len(ORDERS)


def _auction(random: Random, orders: Iterator[tuple[str, ...]]) -> Iterator[tuple[str, str]]:
    """Who pressed first and who won, for each race that one auction has room for."""
    moves, port, people = positions.last_card(4), free_port(), list(map(laptop, NAMES))
    game = positions.outcome(moves, 4)
    file = positions.save(moves, people[0], people, pace=Pace.UNTIMED, port=port)
    [record] = (people[0] / "games").glob(f"*{file.stem}*")
    seats = [seat for seat in game.seats if seat != game.turn]
    with ExitStack() as running:
        host = running.enter_context(Terminal(*KUHHANDEL, folder=people[0]))
        for shown, key in (("Continue a game", "c"), ("cards left", "\r"), ("Waiting for", "")):
            host.wait_for(shown)
            host.press(key)
        join = (*KUHHANDEL, "join", f"127.0.0.1:{port}")
        guests = (running.enter_context(Terminal(*join, folder=folder)) for folder in people[1:])
        players = dict(zip(NAMES, (host, *guests), strict=True))
        for player in players.values():
            player.wait_for("What will you bid")
        # Or the host's Enter would count as still held from the home screen.
        Terminal.idle(1)
        winner = None
        # Above everyone's money, so that every bid waits on one last key.
        for amount in range(max(map(sum, game.hands)) + 10, game.dealt, 10):
            # In random order too: the program that ran last is the quickest to run again.
            for name, player in random.sample(list(players.items()), len(players)):
                player.forget()
                player.press(f"{amount}" + ("r" if name == winner else "\r"))
                player.wait_for("anyway")
            Terminal.idle(random.uniform(0.03, 0.05))
            order = next(orders)
            for name in order:
                players[name].forget()
            for name in order:
                players[name].press("y")
            host.wait_for(f" {amount}")
            Terminal.idle(0.04)
            last = record.read_text().splitlines()[-1]
            winner = next(n for n, s in zip(NAMES, seats, strict=True) if f'"seat":{s},' in last)
            assert f'"amount":{amount}' in last
            yield order[0], winner


def main() -> None:
    random = Random(1)
    orders = iter(random.sample(ORDERS, RACES))
    races = list(islice(chain.from_iterable(_auction(random, orders) for _ in count()), RACES))
    firsts, wins = (Counter(column) for column in zip(*races, strict=True))
    fair = RACES / len(NAMES)
    # For three players, chi-squared has this closed form.
    chance = math.exp(-sum((wins[name] - fair) ** 2 / fair for name in NAMES) / 2)
    print("  wins: " + ", ".join(f"{name} {wins[name]}" for name in NAMES) + f" (p = {chance:.3f})")
    print("  floor, pressed first: " + ", ".join(f"{name} {firsts[name]}" for name in NAMES))

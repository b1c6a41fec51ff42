from collections import Counter
from functools import cache
from random import Random

import pytest

from kuhhandel import rules
from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Notice, Said
from kuhhandel.protocol.values import TAUNTS
from kuhhandel.rules import Animal, events
from kuhhandel_client.words.narration import is_private, narrate
from kuhhandel_server.deck import draw
from tests.rules.playing import random_move

SEEDS = range(30)
NAMES = ["Ann", "Boris", "Cleo", "Dima", "Eva"]


@cache
def played(seed):
    """Each state of one game, with the events that led to it."""
    random, players = Random(seed), 3 + seed % 3
    game = rules.new_game(players, seed % players, rules.HouseRules(cash_bids=seed % 5 == 4))
    steps = [(game, [])]
    while not isinstance(game.phase, rules.Over):
        seat = random.choice(rules.awaited(game.phase, game.turn) or [None])
        move = rules.Hammer() if seat is None else random_move(rules.view_for(game, seat), random)
        if isinstance(move, rules.Auction):
            move = rules.Auction(draw(game, random))
        game, happened = rules.play(game, seat, move)
        steps.append((game, happened))
    return steps


@pytest.mark.parametrize("seed", SEEDS)
def test_money_and_animals_are_conserved(seed):
    gifts = []
    for game, happened in played(seed):
        gifts += [event.amount for event in happened if isinstance(event, events.DonkeyPaid)]
        dealt = sorted([0, 0, 10, 10, 10, 10, 50, *gifts] * len(game.seats))
        assert sorted(card for hand in game.hands for card in hand) == dealt
        assert game.dealt == sum(dealt)
        animals = Counter([game.phase.card] if hasattr(game.phase, "card") else [])
        for herd in (*game.herds, game.deck):
            animals.update(herd)
        assert animals == dict.fromkeys(Animal, 4)


@pytest.mark.parametrize("seed", SEEDS)
def test_someone_can_always_move_until_ten_quartets_are_complete(seed):
    *before, (end, _) = played(seed)
    for game, _ in before:
        waiting = rules.awaited(game.phase, game.turn)
        assert waiting or isinstance(game.phase, rules.Bidding)
        assert all(rules.view_for(game, seat).prompt for seat in waiting)
    assert sum(len(rules.quartets(herd)) for herd in end.herds) == 10


def test_every_event_comes_up_and_is_told_in_a_sentence():
    samples = {type(e): e for seed in SEEDS for _, happened in played(seed) for e in happened}
    assert samples.keys() == set(rules.Event.__args__)
    for event in samples.values():
        assert is_private(event) != events.sees(None, event)
        assert all(str(narrate(event, NAMES, me))[-1] in ".!" for me in (None, 0, 1))


def test_every_notice_and_taunt_has_words_of_its_own():
    talk = [Notice(what, "Ann", "Eva") for what in Happening]
    talk += [Said("Ann", 0, taunt=number) for number in range(TAUNTS)]
    assert len({str(narrate(each, NAMES)) for each in talk}) == len(talk)


@pytest.mark.parametrize(
    ("told", "me", "sentence"),
    [
        (events.PilesSwapped(0, 1, (50,), (10, 10)), 1, "You give 20 (2×10) and get 50."),
        (events.PilesSwapped(0, 1, (50,), None), 0, "You give 50."),
        (events.PilesSwapped(0, 1, (), None), 1, "You receive nothing."),
        (events.CaughtShort(0, 10, ()), 1, "Ann cannot pay 10 and has no money!"),
        (events.GameOver((0, 10, 0), (1,), True), 0, "The game ends early. Boris wins with 10!"),
        (Said("{name}", None, "{0} [b]"), 0, "{name}: {0} [b]"),
    ],
)
def test_a_sentence_says_what_happened(told, me, sentence):
    assert str(narrate(told, NAMES, me)).startswith(sentence)

from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.bots import Clever, Cunning, Easy, Hard, Normal
from kuhhandel.bots.levels.memory import MoneyMemory
from kuhhandel.bots.loading import create
from kuhhandel.protocol.characters import CHARACTERS, Style
from kuhhandel.rules import Accept, Animal, Auction, Bid, Challenge, HouseRules, Over, Variant
from kuhhandel.rules import events as told
from tests.support.bot_games import play_live, share
from tests.support.playing import random_variant

HAND = (0, 0, *[10] * 4, *[50] * 4, 100, 100, 200, 200, 500)
both_levels = pytest.mark.parametrize("level", [Clever, Cunning])


def endgame(mine=1, theirs=1, turn=0):
    """Seats 0 and 1 share only sheep, and everyone is as rich as the next."""
    herds = ({Animal.SHEEP: mine}, {Animal.SHEEP: theirs}, {Animal.SHEEP: 4 - mine - theirs})
    herds = tuple({animal: n for animal, n in herd.items() if n} for herd in herds)
    game = rules.new_game(3, turn)
    return replace(game, herds=herds, hands=(HAND,) * 3, deck={}, dealt=3 * sum(HAND))


def challenged(cards, mine=1, theirs=1):
    return rules.play(endgame(mine, theirs, turn=1), 1, Challenge(0, Animal.SHEEP, cards))[0]


def moves(level, style, game, events=()):
    """Seat 0's move, with many turns of luck."""
    bots = [level(0, 3, Random(luck), style) for luck in range(60)]
    for bot in bots:
        for event in events:
            bot.observe(event)
    return [bot.decide(rules.view_for(game, 0)) for bot in bots]


def money_in(made):
    return sum(sum(getattr(move, "cards", ())) for move in made)


@pytest.mark.parametrize("seed", range(12))
def test_they_finish_any_variant_legally_at_any_table(seed):
    kinds = [Clever, Cunning, Cunning, Clever, Easy, Normal][: 3 + seed % 4]
    variant = random_variant(len(kinds), Random(seed))
    assert isinstance(play_live(kinds, HouseRules(seed > 7), seed, variant).phase, Over)


def test_clever_beats_normal_and_cunning_beats_clever():
    assert 0.42 < share("clever", "normal", "normal", games=45) < 0.8
    assert 0.42 < share("cunning", "clever", "clever", games=24) < 0.8


@pytest.mark.parametrize(("attention", "remembered"), [(1, 40), (0, 90)])
def test_a_payment_between_others_may_be_forgotten(attention, remembered):
    memory = MoneyMemory(0, 3, attention, Random(0))
    memory.observe(told.Purchased(1, 2, Animal.COW, 50, by_auctioneer=False))
    view = rules.view_for(rules.new_game(3), 0)
    assert memory.cash(view, 1) == pytest.approx(remembered, abs=6)


def test_a_head_start_is_counted_and_open_money_is_read():
    memory = MoneyMemory(0, 3, 0, Random(0))
    game = rules.new_game(3, variant=Variant(head_start=(2,)))
    assert memory.cash(rules.view_for(game, 0), 2) == pytest.approx(190, abs=6)
    game = replace(game, variant=Variant(open_money=True), hands=((), (10,), (500,)))
    assert memory.cash(rules.view_for(game, 0), 2) == 500


@both_levels
def test_after_a_lost_trade_it_risks_less_until_it_wins_one(level):
    lost, won = told.TradeWon(2, 0, Animal.CAT, 1), told.TradeWon(0, 2, Animal.CAT, 1)
    calm, shaken, recovered = (
        money_in(moves(level, Style.BLUFFER, challenged((10,)), events))
        for events in ((), (lost,), (lost, won))
    )
    assert shaken < 0.95 * calm
    assert recovered == calm


@both_levels
def test_a_bluffer_often_offers_nothing_but_never_for_a_quartet(level):
    def bluffs(style, game):
        return sum(not any(move.cards) for move in moves(level, style, game))

    assert bluffs(Style.BLUFFER, endgame()) > 25
    assert bluffs(Style.MISER, endgame()) < 10
    assert bluffs(Style.BLUFFER, endgame(2, 2)) == 0


@both_levels
def test_a_miser_takes_a_thick_pile_unless_it_could_close_a_quartet(level):
    thick = (0, 0, 10, 10)
    assert moves(level, Style.MISER, challenged(thick)).count(Accept()) > 30
    assert Accept() not in moves(level, Style.MISER, challenged((500,)))
    assert Accept() not in moves(level, Style.MISER, challenged(thick, 2, 2))
    assert Accept() not in moves(level, Style.BLUFFER, challenged(thick))


@both_levels
def test_a_collector_overpays_for_the_first_animal_that_it_got(level):
    def spent(*got):
        events = [told.KeptFree(0, animal) for animal in got]
        return money_in(moves(level, Style.COLLECTOR, challenged((10,)), events))

    assert spent(Animal.SHEEP, Animal.CAT) > 2 * spent(Animal.CAT, Animal.SHEEP)


@both_levels
def test_it_gives_the_same_bid_when_asked_twice(level):
    game, _ = rules.play(rules.new_game(3), 0, Auction(Animal.HORSE))
    for luck in range(10):
        bot = level(1, 3, Random(luck))
        [move] = {bot.decide(rules.view_for(game, 1)) for _ in range(5)}
        assert isinstance(move, Bid)


def test_a_character_always_plays_in_its_own_style():
    for code, character in CHARACTERS.items():
        styles = {create(Cunning, 0, 3, Random(luck), code).style for luck in range(9)}
        assert styles == {character.style}
    assert isinstance(create(Hard, 0, 3, Random(0), "otto"), Hard)

"""How the levels play Master and the duel."""

from itertools import chain
from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.arena import Bout, Tournament
from kuhhandel.bots import LEVELS, Cunning, Hard, editions
from kuhhandel.bots.hard import piles
from kuhhandel.bots.hard.belief import Belief
from kuhhandel.bots.hard.duel_belief import DuelBelief
from kuhhandel.bots.valuation import Valuation, closes_quartet
from kuhhandel.protocol.characters import Style
from kuhhandel.rules import SHORT_DECK, Animal, Choosing, EditionName, Variant, seen_by
from kuhhandel.rules import events as told
from tests.support.bot_games import positions, share, taking_over

MASTER = Variant(edition_name=EditionName.MASTER)
SHORT_MASTER = replace(MASTER, animals=SHORT_DECK)
COUNTING = [kind for level, kind in LEVELS.items() if level != "easy"]


def asked(kind, game, *moves, luck=0):
    """What this kind of bot does for whoever is to move after these moves."""
    events = []
    for seat, move in moves:
        game, more = rules.play(game, seat, move)
        events += more
    seat = game.phase.awaited(game.turn)[0]
    return taking_over(kind, seat, game, events, luck).decide(rules.view_for(game, seat))


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("rule", [{}, {"open_money": True}, {"open_counts": True}])
def test_all_levels_finish_master_whatever_they_are_shown(players, rule):
    kinds = list(LEVELS.values())[-players:]
    bout = Bout(kinds, ["bot"] * players, "deck", "luck", replace(SHORT_MASTER, **rule))
    bout.play()
    assert bout.finished


@pytest.mark.parametrize("players", [2, 3])
def test_hard_beats_normal(players):
    bots = "hard", *["normal"] * (players - 1)
    assert share(*bots, games=6, variant=SHORT_MASTER) > 0.7


def test_hard_plays_the_classic_game_as_it_did_before_there_were_others():
    results = Tournament(("hard", "hard", "normal"), 2).results(1)
    assert [result.scores for result in results] == [(7850, 3300, 1890), (12060, 1680, 2000)]


@pytest.mark.parametrize("players", [2, 4])
def test_every_guess_holds_our_own_hand_and_as_many_cards_as_are_in_play(players):
    belief, heard = DuelBelief(0) if players == 2 else Belief(0, players), 0
    belief.know([MASTER.first_hand(0)] * players)
    for game, _, events in positions(*["easy", "normal"] * (players // 2), variant=MASTER):
        for event in seen_by(0, events[heard:]):
            belief.observe(event)
        heard = len(events)
        for guess in belief.guesses if isinstance(game.phase, Choosing) else ():
            assert guess[0] == game.hands[0]
            assert len([*chain(*guess)]) == len([*chain(*game.hands)])
            assert game.duel or sorted(chain(*guess)) == sorted(chain(*game.hands))


def test_the_taker_of_a_rat_learns_who_laid_what():
    belief = Belief(0, 3)
    for event in (
        told.Laid(1, 1),
        told.Laid(2, 2),
        told.RatTaken(0, 2),
        told.PileTaken(0, (50, 0)),
    ):
        belief.observe(event)
    assert [belief.cash(seat) for seat in range(3)] == [140, 40, 90]


def test_counted_cards_correct_the_guesses():
    (belief := Belief(0, 3)).count((7, 5, 9))
    assert {tuple(map(len, guess)) for guess in belief.guesses} == {(7, 5, 9)}


def test_a_rivals_money_card_is_in_doubt_unless_we_gave_it_or_it_is_played():
    belief = DuelBelief(0)
    for event in (told.LookedAt(0, "money_200"), told.CardGot(1, None)):
        belief.observe(event)
    assert set(map(sum, belief.hands(1))) == {290}
    belief.observe(told.CardGot(1, None))
    assert set(map(sum, belief.hands(1))) == {340, 390, 490}
    belief.observe(told.PilesSwapped(1, 0, (100,), None))
    assert set(map(sum, belief.hands(1))) == {290}


def test_the_unseen_cards_of_a_duel_are_those_of_its_deck():
    for game, _, _ in positions("easy", "normal", variant=MASTER):
        unseen = editions.unseen_cards(rules.view_for(game, 0), game.looked_at)
        assert sum(unseen.values()) == pytest.approx(game.cards_left)
        assert all(n == game.deck[card] for card, n in unseen.items() if "money" not in card)


@pytest.mark.parametrize("kind", LEVELS.values())
def test_it_keeps_a_horse_and_gives_a_rat(kind):
    game = rules.new_game(2, variant=MASTER)
    assert asked(kind, game, (0, rules.Draw(Animal.HORSE))) == rules.Keep()
    assert asked(kind, game, (0, rules.Draw(Animal.RAT))) == rules.Give()


@pytest.mark.parametrize("kind", LEVELS.values())
def test_it_lays_a_zero_on_a_rat_but_not_a_fortune(kind):
    game, rat = rules.new_game(3, variant=MASTER), (0, rules.Auction(Animal.RAT))
    assert asked(kind, game, rat) == rules.Lay((0,))
    assert asked(kind, replace(game, hands=((), (500,), ()), dealt=500), rat) == rules.Take()


@pytest.mark.parametrize("kind", LEVELS.values())
def test_it_buys_a_pedigree_card_for_zeros_and_sells_it_rather_than_pay_a_fortune(kind):
    game = rules.new_game(3, variant=MASTER)
    moves = (0, rules.Auction("pedigree_horse")), (1, rules.Claim(1))
    assert asked(kind, game, *moves) == rules.Buy((0,))
    assert asked(kind, replace(game, hands=((500,), *game.hands[1:])), *moves) == rules.Sell()


@pytest.mark.parametrize("kind", COUNTING)
def test_it_pays_to_be_rid_of_rats_that_would_cost_it_the_game(kind):
    herds = {Animal.HORSE: 4, Animal.RAT: 2}, {Animal.COW: 4, Animal.RAT: 2}, {Animal.DONKEY: 4}
    variant = replace(MASTER, animals=(Animal.DONKEY, Animal.COW, Animal.HORSE))
    game = rules.new_game(3, variant=variant)
    game = replace(game, herds=herds, deck={}, pedigrees=((), (), variant.animals))
    assert sum(asked(kind, game).cards) >= 50


def test_a_rat_trade_is_the_last_when_it_leaves_the_rival_all_four():
    def closes(mine, theirs):
        herds = {Animal.RAT: mine}, {Animal.RAT: theirs}
        view = rules.view_for(replace(rules.new_game(2, variant=MASTER), herds=herds), 0)
        return closes_quartet(view, view.prompt.trades[0])

    assert [closes(*each) for each in ((1, 3), (2, 2), (3, 1), (1, 1))] == [1, 1, 0, 0]


def test_an_animal_and_its_pedigree_card_make_each_other_dearer():
    game = rules.new_game(3, variant=MASTER)
    game = replace(game, herds=({Animal.COW: 3}, {}, {}), pedigrees=((), (Animal.DOG,), ()))
    prices = Valuation(rules.view_for(game, 0))
    assert prices.price(0, "pedigree_cow") > prices.price(0, "pedigree_pig")
    assert prices.price(1, Animal.DOG) > prices.price(1, Animal.SHEEP)


def test_in_a_duel_a_miser_keeps_money_and_a_collector_its_animal():
    def keeps(style, card):
        game, _ = rules.play(rules.new_game(2), 0, rules.Draw(card))
        bot = Cunning(0, 2, Random(0), style)
        bot.observe(told.CardGot(0, "goose"))
        return bot.decide(rules.view_for(game, 0)) == rules.Keep()

    assert [style for style in Style if keeps(style, "money_50")] == [Style.MISER]
    assert [style for style in Style if keeps(style, "goose")] == [Style.COLLECTOR]


def test_hard_bets_enough_to_win_the_last_trade_of_a_duel():
    variant = Variant((Animal.DONKEY, Animal.COW, Animal.HORSE), open_money=True)
    herds = {Animal.DONKEY: 4, Animal.HORSE: 2}, {Animal.COW: 4, Animal.HORSE: 2}
    game = replace(rules.new_game(2, variant=variant), herds=herds, deck={})
    game = replace(game, hands=((10, 50, 200, 500), (50, 500)))
    assert all(sum(asked(Hard, game, luck=luck).cards) >= 550 for luck in range(5))


def test_sealed_sums_are_mixed_unless_the_rival_is_a_creature_of_habit():
    def pennies(ours, theirs):
        return 1 if ours == theirs else -1

    mixed = piles.solve([0, 10], [[0, 10]], pennies, 60, {})
    assert (mixed.odds[0], mixed.value) == pytest.approx((0.5, 0), abs=0.05)
    assert piles.solve([0, 10], [[0, 10]], pennies, 60, {10: 0.7}).odds[10] > 0.95

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.rules import Draw, Give, Keep, Reason, events
from kuhhandel_server.match.deck import draw
from tests.support.playing import ANN, BORIS, MASTER, Position


def looking_at(card, *herds, **options):
    return Position(*herds, players=2, **options).play(ANN, Draw(card))


def test_two_players_draw_and_hold_no_auctions():
    assert Position(players=2).refusal(ANN, rules.Auction("cow")) == Reason.NO_AUCTIONS
    assert Position().refusal(ANN, Draw("cow")) == Reason.DUEL_ONLY
    assert Position(players=2).view(ANN).deck == 46


def test_you_alone_see_the_top_card():
    position = looking_at("donkey")
    assert position.view(ANN).prompt == rules.MayShare("donkey")
    assert (position.told(BORIS), position.view(BORIS).next_donkey) == ([events.Drew(ANN)], 50)


@pytest.mark.parametrize(
    ("move", "herds"), [(Keep, ({"cow": 1}, {"cat": 1})), (Give, ({"cat": 1}, {"cow": 1}))]
)
def test_keep_it_and_the_opponent_gets_the_next_or_give_it_and_you_do(move, herds):
    game = looking_at("cow").play(ANN, move("cat")).game
    assert (game.herds, game.turn, game.cards_left) == (herds, BORIS, 44)


def test_a_money_cards_value_is_known_to_its_owner_and_to_whoever_looked_at_it():
    position = looking_at("money_200").play(ANN, Give("money_50"))
    assert [sum(hand) for hand in position.game.hands] == [140, 290]
    assert position.told(None) == [
        events.Shared(ANN, False),
        events.CardGot(BORIS, None),
        events.CardGot(ANN, None),
    ]
    assert [e for e in position.told(BORIS) if isinstance(e, events.MoneyGot)] == [
        events.MoneyGot(BORIS, 200)
    ]
    assert position.view(BORIS).dealt == 180


def test_each_donkey_pays_both_players():
    position = looking_at("donkey").play(ANN, Keep("donkey"))
    assert ([sum(hand) for hand in position.game.hands], position.game.next_donkey) == (
        [240, 240],
        200,
    )


def test_rats_and_pedigree_cards_are_shared_out_like_any_other():
    game = looking_at("rat", variant=MASTER).play(ANN, Give("pedigree_pig")).game
    assert (game.herds, game.pedigrees, game.scores) == (({}, {"rat": 1}), (("pig",), ()), (250, 0))


def test_a_last_single_card_is_just_kept_or_given_and_no_other_is():
    position = Position({"cow": 1}, {"cow": 2}, players=2)
    position.game = replace(position.game, deck={"cow": 1})
    position.play(ANN, Draw("cow"))
    assert position.refusal(ANN, Keep("cow")) == Reason.NOT_IN_DECK
    assert position.play(ANN, Keep()).game.herds == ({"cow": 2}, {"cow": 2})
    assert looking_at("cow").refusal(ANN, Keep()) == Reason.NOT_IN_DECK


def test_the_deck_has_six_money_cards_and_at_most_three_of_a_value():
    position = looking_at("money_50").play(ANN, Keep("money_50")).play(BORIS, Draw("money_50"))
    assert position.refusal(BORIS, Keep("money_50")) == Reason.NOT_IN_DECK
    position.play(BORIS, Keep("money_100")).play(ANN, Draw("money_200")).play(
        ANN, Keep("money_100")
    )
    assert (position.refusal(BORIS, Draw("money_200")), position.game.cards_left) == (
        Reason.NOT_IN_DECK,
        40,
    )


def test_money_comes_up_as_often_as_six_cards_among_forty_six_would():
    game, random = rules.new_game(2), Random(1)
    drawn = Counter(draw(game, random).startswith("money") for _ in range(4600))
    assert 540 < drawn[True] < 660

from collections import Counter
from random import Random

import pytest

from kuhhandel import rules
from kuhhandel.rules import Accept, Animal, Auction, Bid, Challenge, Hammer, Over, Reason, Sell
from kuhhandel.rules.events import GameOver, QuartetClosed, Skipped
from kuhhandel_server.match.deck import draw
from tests.support.playing import ANN, BORIS, CLEO, CLOCK, Position, quartets_but


def test_the_deck_has_four_each_of_ten_animals():
    assert list(rules.new_game(3).deck.values()) == [4] * 10


def test_a_number_is_what_the_whole_quartet_scores():
    assert {animal: rules.score({animal: 4}) for animal in Animal} == {
        **{"rooster": 10, "goose": 40, "cat": 90, "dog": 160, "sheep": 250},
        **{"goat": 350, "donkey": 500, "pig": 650, "cow": 800, "horse": 1000},
    }


def test_everyone_starts_with_two_zeros_four_tens_and_a_fifty():
    assert rules.new_game(5).hands == ((0, 0, 10, 10, 10, 10, 50),) * 5


def test_five_players_are_dealt_all_fifty_five_money_cards():
    position = Position(players=5)
    for _ in range(4):
        position.auction("donkey").play(CLOCK, Hammer())
    cards = Counter(card for hand in position.game.hands for card in hand)
    assert cards == {0: 10, 10: 20, 50: 10, 100: 5, 200: 5, 500: 5}


@pytest.mark.parametrize("players", [1, 7])
def test_a_game_is_for_two_to_six(players):
    with pytest.raises(ValueError, match="no game"):
        rules.new_game(players)


def test_turns_go_round_in_seat_order():
    position = Position()
    turns = [position.auction().play(CLOCK, Hammer()).game.turn for _ in range(4)]
    assert turns == [BORIS, CLEO, ANN, BORIS]


def test_on_your_turn_you_hold_an_auction_or_start_a_trade():
    position = Position({"cow": 1}, {"cow": 1})
    assert position.view(ANN).prompt == rules.MayChoose(True, (rules.Trade(BORIS, "cow", 1),))
    assert position.refusal(ANN, Sell()) == Reason.NOT_NOW
    assert position.refusal(ANN, Bid(10)) == Reason.NOT_NOW


def test_nobody_moves_out_of_turn():
    assert Position().view(BORIS).prompt is None
    assert Position().refusal(BORIS, Auction(Animal.COW)) == Reason.NOT_YOUR_MOVE


@pytest.mark.parametrize("seat", [3, CLOCK])
def test_a_move_needs_a_seat_at_the_table(seat):
    assert Position().refusal(seat, Auction(Animal.COW)) == Reason.NO_SUCH_SEAT


def test_a_card_is_drawn_by_luck_from_what_is_left():
    game, random = Position({**quartets_but("cow", "pig"), "pig": 3}).game, Random(1)
    drawn = Counter(draw(game, random) for _ in range(1000))
    assert drawn.keys() == {"cow", "pig"}
    assert 150 < drawn["pig"] < 250


def test_once_the_deck_is_empty_you_must_trade():
    position = Position({"cow": 1}, {"cow": 3}, quartets_but("cow"))
    assert not position.view(ANN).prompt.auction
    assert position.refusal(ANN, Auction(Animal.COW)) == Reason.DECK_EMPTY


def test_a_player_with_no_possible_trade_is_skipped():
    position = Position({"cow": 2}, {"cow": 1, **quartets_but("cow")}, {"cow": 1})
    position.challenge().play(BORIS, Accept())
    assert position.told(None)[-1] == Skipped(BORIS)
    assert position.game.turn == CLEO


def test_nobody_is_skipped_while_the_deck_lasts():
    assert Position({"cow": 1}, {"cow": 1}).challenge().play(BORIS, Accept()).game.turn == BORIS


def test_the_game_ends_when_all_ten_quartets_are_complete():
    position = Position({"cow": 3}, {"cow": 1}, quartets_but("cow"))
    position.challenge().play(BORIS, Accept())
    assert position.events[-2:] == [
        QuartetClosed(ANN, "cow"),
        GameOver((800, 0, 3050 * 9), (CLEO,), early=False),
    ]
    assert position.refusal(BORIS, Challenge(ANN, Animal.COW, ())) == Reason.GAME_OVER


def test_the_last_auction_can_end_the_game():
    position = Position({"cow": 3}, quartets_but("cow")).auction("cow").play(CLOCK, Hammer())
    assert position.game.phase == Over((BORIS,))


def test_the_sum_of_your_quartets_is_multiplied_by_their_number():
    assert rules.score({"rooster": 4, "goat": 4, "horse": 4, "cow": 3}) == 4080


def test_a_score_is_itemised():
    score = rules.CLASSIC.edition.score({"goat": 4, "horse": 4, "cow": 3})
    assert score.quartets == {"goat": 350, "horse": 1000}
    assert (score.points, score.multiplier, score.total) == (1350, 2, 2700)


@pytest.mark.parametrize("gain", [rules.quartet_gain, rules.CLASSIC.edition.quartet_gain])
def test_a_new_quartet_makes_the_others_count_once_more(gain):
    herd = {"goat": 4, "cow": 3}
    assert (gain(herd, "cow"), gain(herd, "goat"), gain({}, "cow")) == (1950, 0, 800)


def test_money_counts_for_nothing():
    over, _ = rules.finish(Position({}, {"rooster": 4}, hands={ANN: (500, 500)}).game)
    assert (over.scores, over.phase.winners) == ((0, 10, 0), (BORIS,))


def test_equal_top_scores_share_the_win():
    over, _ = rules.finish(Position({"dog": 4, "cat": 4}, {"donkey": 4}).game)
    assert over.phase.winners == (ANN, BORIS)

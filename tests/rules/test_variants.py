import pytest

from kuhhandel import rules
from kuhhandel.rules import Animal, Bid, Counter, Reason, Ties, Variant, events
from tests.support.playing import ANN, BORIS, CLEO, Position

OPEN = Variant(open_money=True)


def test_the_sixth_player_gets_the_same_first_hand_and_donkey_money():
    position = Position(players=6).auction("donkey")
    assert position.game.hands == ((0, 0, 10, 10, 10, 10, 50, 50),) * 6


def test_the_short_game_has_six_animals_and_no_other_can_come_up():
    position = Position(variant=Variant(rules.SHORT_DECK))
    names = ("cow", "pig", "donkey", "sheep", "dog", "rooster")
    assert position.game.deck == dict.fromkeys(names, 4)
    assert position.refusal(ANN, rules.Auction(Animal.HORSE)) == Reason.NOT_IN_DECK


def test_with_one_tie_the_piles_change_hands_and_the_challenger_wins():
    hands = {ANN: (50,), BORIS: (10,) * 5}
    position = Position({"cow": 1}, {"cow": 1}, hands=hands, variant=Variant(ties=Ties.ONCE))
    position.challenge(50).play(BORIS, Counter((10,) * 5))
    assert position.game.hands[:2] == ((10,) * 5, (50,))
    assert position.events[-2:] == [events.Tied(True), events.TradeWon(ANN, BORIS, Animal.COW, 1)]


def test_open_money_shows_every_hand_to_everyone_and_whole_until_the_piles_change_hands():
    position = Position({"cow": 1}, {"cow": 1}, variant=OPEN)
    first = position.game.hands
    position.challenge(50)
    assert {position.view(seat).hands for seat in (ANN, BORIS, CLEO, None)} == {first}
    position.play(BORIS, rules.Accept())
    assert [sum(hand) for hand in position.view(None).hands] == [40, 140, 90]


def test_a_head_start_is_one_more_card_of_100_and_counts_as_money_dealt():
    position = Position(variant=Variant(head_start=(CLEO,))).auction()
    assert [hand[-2:] for hand in position.game.hands] == [(10, 50), (10, 50), (50, 100)]
    assert position.view(None).variant.head_start == (CLEO,)
    assert position.play(BORIS, Bid(370)).refusal(BORIS, Bid(380)) == Reason.TOO_HIGH


def test_a_head_start_needs_a_seat_at_the_table():
    with pytest.raises(ValueError, match="head start"):
        rules.new_game(3, variant=Variant(head_start=(3,)))


def test_the_order_of_animals_and_of_head_starts_makes_no_other_variant():
    assert Variant(tuple(reversed(Animal))).is_classic(5)
    assert Variant(head_start=(2, 0)) == Variant(head_start=(0, 2))


def test_with_a_second_chance_a_bidder_caught_short_may_bid_up_to_their_money():
    position = Position(variant=rules.Variant(caught="capped")).auction()
    position.knock_down(1, 200).play(0, rules.Sell()).knock_down(2, 100).play(0, rules.Sell())
    assert [position.refusal(seat, rules.Bid(100)) for seat in (1, 2)] == ["beyond_means"] * 2
    position.knock_down(1, 90).play(0, rules.Buy((50, 10, 10, 10, 10))).auction()
    assert position.view(2).prompt.most == 270


def test_counted_cards_include_those_under_a_palm():
    herds = {"cow": 1}, {"cow": 1}
    position = Position(*herds, hands={2: ()}, variant=rules.Variant(open_counts=True))
    assert position.challenge(0, 50).view(None).counts == (7, 7, 0)
    assert Position().view(None).counts == ()

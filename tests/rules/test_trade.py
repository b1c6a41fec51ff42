import pytest

from kuhhandel.rules import Accept, Animal, Challenge, Counter, Pass, Reason, Reoffer
from kuhhandel.rules.events import PilesSwapped, Tied, TradeWon
from tests.support.playing import ANN, BORIS, CLEO, Position

HANDS = {ANN: (0, 10, 50, 100), BORIS: (0, 10, 10, 10, 10, 10, 200)}


def cows(ann=1, boris=1):
    return Position({"cow": ann}, {"cow": boris}, hands=HANDS)


def tied():
    return cows().challenge(50).play(BORIS, Counter((10,) * 5))


@pytest.mark.parametrize(
    ("target", "animal", "reason"),
    [
        (BORIS, Animal.PIG, Reason.NOT_SHARED),
        (CLEO, Animal.COW, Reason.NOT_SHARED),
        (ANN, Animal.COW, Reason.OWN_SEAT),
        (4, Animal.COW, Reason.NO_SUCH_SEAT),
    ],
)
def test_the_challenger_names_an_opponent_and_an_animal_that_both_own(target, animal, reason):
    assert cows().refusal(ANN, Challenge(target, animal, ())) == reason


def test_the_opponent_cannot_decline():
    assert cows().challenge().refusal(BORIS, Pass()) == Reason.NOT_NOW


@pytest.mark.parametrize("seat", [ANN, CLEO])
def test_only_the_opponent_answers(seat):
    assert cows().challenge().refusal(seat, Accept()) == Reason.NOT_YOUR_MOVE


def test_two_against_two_puts_both_cards_at_stake():
    assert cows(2, 2).challenge().play(BORIS, Accept()).game.herds == ({"cow": 4}, {}, {})
    assert cows(2, 2).challenge().play(BORIS, Counter((10,))).game.herds == ({}, {"cow": 4}, {})


@pytest.mark.parametrize(("ann", "boris"), [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1)])
def test_otherwise_one_card_is_at_stake(ann, boris):
    assert cows(ann, boris).challenge().play(BORIS, Accept()).game.herds[ANN] == {"cow": ann + 1}


def test_a_quartet_is_safe_for_good():
    position = Position({}, {"cow": 4})
    assert position.refusal(ANN, Challenge(BORIS, Animal.COW, (50,))) == Reason.NOT_SHARED


@pytest.mark.parametrize("cards", [(), (0,), (0, 10, 50, 100)])
def test_an_offer_may_be_money_zeros_or_nothing_at_all(cards):
    assert cows().challenge(*cards).play(BORIS, Accept()).game.herds[ANN] == {"cow": 2}


def test_every_pile_is_made_of_cards_held():
    assert cows().refusal(ANN, Challenge(BORIS, Animal.COW, (200,))) == Reason.NOT_HELD
    assert tied().refusal(ANN, Reoffer((50,))) == Reason.NOT_HELD


def test_a_counter_cannot_use_the_cards_on_offer():
    assert cows().challenge(100).refusal(BORIS, Counter((100,))) == Reason.NOT_HELD


def test_accepting_takes_the_offer_and_hands_over_the_stake():
    game = cows().challenge(0, 50).play(BORIS, Accept()).game
    assert game.herds[:2] == ({"cow": 2}, {})
    assert game.hands[:2] == ((10, 100), (0, 0, 10, 10, 10, 10, 10, 50, 200))


def test_a_counter_may_be_nothing():
    assert cows().challenge(10).play(BORIS, Counter(())).game.herds[ANN] == {"cow": 2}


@pytest.mark.parametrize(("counter", "winner"), [((10,), ANN), ((200,), BORIS)])
def test_whoever_gave_more_takes_the_stake(counter, winner):
    assert cows().challenge(50).play(BORIS, Counter(counter)).game.herds[winner] == {"cow": 2}


@pytest.mark.parametrize("card", [10, 200])
def test_the_piles_change_hands_whoever_wins_zeros_included(card):
    hands = cows().challenge(0, 50).play(BORIS, Counter((card,))).game.hands
    assert hands[ANN] == tuple(sorted((10, 100, card)))
    assert (hands[BORIS].count(0), hands[BORIS].count(50)) == (2, 1)


def test_on_a_tie_the_piles_change_hands_and_the_challenger_offers_again():
    position = tied()
    assert position.game.hands[:2] == ((0, *(10,) * 6, 100), (0, 50, 200))
    assert position.game.herds[:2] == ({"cow": 1}, {"cow": 1})
    assert position.view(None).awaited == [ANN]


def test_zeros_tie_with_an_empty_palm():
    assert Tied(second=False) in cows().challenge(0).play(BORIS, Counter(())).told(None)


@pytest.mark.parametrize(("answer", "winner"), [(Accept(), ANN), (Counter((50,)), BORIS)])
def test_after_a_tie_the_opponent_again_accepts_or_counters(answer, winner):
    assert tied().play(ANN, Reoffer((10,))).play(BORIS, answer).game.herds[winner] == {"cow": 2}


def test_on_a_second_tie_the_piles_change_hands_and_the_challenger_wins():
    position = tied().play(ANN, Reoffer((10,) * 5)).play(BORIS, Counter((50,)))
    assert position.events[-2:] == [Tied(second=True), TradeWon(ANN, BORIS, "cow", 1)]
    assert position.game.hands[:2] == (HANDS[ANN], HANDS[BORIS])


def test_everyone_sees_how_many_cards_lie_under_a_palm():
    assert cows().challenge(0, 10, 50).view(None).phase.palm == 3


def test_an_empty_palm_looks_exactly_like_one_card():
    empty, single = cows().challenge(), cows().challenge(100)
    for seat in (BORIS, CLEO, None):
        assert (empty.view(seat), empty.told(seat)) == (single.view(seat), single.told(seat))


def test_cards_under_a_palm_are_still_their_owners():
    view = cows().challenge(50).view(ANN)
    assert (view.offer, view.hand) == ((50,), HANDS[ANN])


def test_only_the_traders_see_the_piles_as_they_change_hands():
    position = cows().challenge(50).play(BORIS, Counter((10,)))
    piles = PilesSwapped(ANN, BORIS, (50,), (10,))
    assert [seat for seat in (ANN, BORIS, CLEO, None) if piles in position.told(seat)] == [0, 1]

from itertools import chain

import pytest

from kuhhandel.bots.hard.belief import Belief
from kuhhandel.rules import Animal, Choosing, seen_by
from kuhhandel.rules import events as told
from tests.support.bot_games import positions

OVERBIDS = "kuhhandel.bots.sparring:Overbids"


def hearing(*events, players=3):
    belief = Belief(0, players)
    for event in events:
        belief.observe(event)
    return belief


@pytest.mark.parametrize("rivals", [("easy", "normal"), ("easy", OVERBIDS, "normal", "easy")])
def test_every_guess_holds_our_own_hand_and_all_the_money_in_play(rivals):
    belief, heard = Belief(0, len(rivals) + 1), 0
    for game, _, events in positions("normal", *rivals):
        for event in seen_by(0, events[heard:]):
            belief.observe(event)
        heard = len(events)
        for guess in belief.guesses if isinstance(game.phase, Choosing) else ():
            assert guess[0] == game.hands[0]
            assert sorted(chain(*guess)) == sorted(chain(*game.hands))


def test_a_payment_between_others_is_counted_without_change():
    belief = hearing(told.DonkeyPaid(100), told.Purchased(1, 2, Animal.COW, 110, False))
    assert (belief.cash(1), belief.cash(2)) == (80, 300)
    belief.observe(told.Purchased(1, 2, Animal.PIG, 40, False))
    assert belief.cash(1) == 30


def test_the_winner_of_an_unseen_trade_has_paid_for_it_until_a_hand_is_shown():
    belief = hearing(
        told.Challenged(1, 2, Animal.COW, 1, 3),
        told.Countered(2, 1),
        told.TradeWon(1, 2, Animal.COW, 1),
    )
    assert belief.cash(1) < 90 < belief.cash(2)
    assert len(set(belief.hands(1))) > 1
    belief.observe(told.CaughtShort(1, 100, (0, 10, 10, 10)))
    assert set(belief.hands(1)) == {(0, 10, 10, 10)}
    assert belief.cash(2) == 150


def test_a_card_that_no_guess_expected_is_taken_from_another_hidden_hand():
    belief = hearing(told.CardsPaid(1, 0, (50, 50)))
    assert [belief.cash(seat) for seat in range(3)] == [190, 40, 40]

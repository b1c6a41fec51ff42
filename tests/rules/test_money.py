from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from kuhhandel.rules import cheapest_payment, most_within, sums
from kuhhandel.rules.edition import MONEY_CARDS


def hands(cards, most):
    return st.lists(cards, max_size=most).map(lambda hand: tuple(sorted(hand)))


any_cards = st.sampled_from([*MONEY_CARDS, 20]) | st.integers(0, 60)


@given(hands(any_cards, 9), st.data())
def test_any_cards_pay_as_well_as_the_best_of_all_their_piles(hand, data):
    amount = data.draw(st.integers(0, 2 * sum(hand) + 2)) / 2
    piles = [pile for size in range(len(hand) + 1) for pile in combinations(hand, size)]
    within = min((p for p in piles if sum(p) <= amount), key=lambda p: (-sum(p), len(p)))
    covering = min((p for p in piles if sum(p) >= amount), key=sum, default=None)
    for found, best in (
        (most_within(hand, amount), within),
        (cheapest_payment(hand, amount), covering),
    ):
        assert found == best or (found in piles and sum(found) == sum(best))
        assert len(found or ()) == len(best or ())


@given(hands(st.sampled_from(MONEY_CARDS), 20), st.integers(0, 3000))
def test_the_cards_picked_for_a_sum_are_the_best_of_all_that_the_hand_can_make(hand, amount):
    ways = sums(hand)
    below = max(total for total in ways if total <= amount)
    above = min((total for total in ways if total >= amount), default=None)
    assert most_within(hand, amount) == ways[below]
    assert cheapest_payment(hand, amount) == ways.get(above)


def test_a_high_card_is_left_out_when_lower_ones_come_closer():
    assert most_within((200, 200, 200, 500), 650) == (200, 200, 200)
    assert cheapest_payment((200, 200, 200, 500), 550) == (200, 200, 200)
    assert cheapest_payment((20, 20, 20, 50), 60) == (20, 20, 20)


def test_a_limit_may_be_below_zero_or_endless():
    assert most_within((0, 10, 50), -5) == ()
    assert most_within((0, 10, 50), float("inf")) == (10, 50)

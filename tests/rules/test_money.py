from hypothesis import given
from hypothesis import strategies as st

from kuhhandel.rules import cheapest_payment, most_within, sums
from kuhhandel.rules.money import VALUES

hands = st.lists(st.sampled_from(VALUES), max_size=20).map(lambda cards: tuple(sorted(cards)))


@given(hands, st.integers(0, 3000))
def test_the_cards_picked_for_a_sum_are_the_best_of_all_that_the_hand_can_make(hand, amount):
    ways = sums(hand)
    below = max(total for total in ways if total <= amount)
    above = min((total for total in ways if total >= amount), default=None)
    assert most_within(hand, amount) == ways[below]
    assert cheapest_payment(hand, amount) == ways.get(above)


def test_a_500_is_left_out_when_200s_come_closer():
    assert most_within((200, 200, 200, 500), 650) == (200, 200, 200)
    assert cheapest_payment((200, 200, 200, 500), 550) == (200, 200, 200)

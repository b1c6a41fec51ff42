"""The coach's advice, as a sceptical player would check it against the review."""

from functools import cache

import pytest

from kuhhandel import record, rules
from kuhhandel.arena import Bout
from kuhhandel.bots import load
from kuhhandel.bots.coach import review as coach
from kuhhandel.bots.coach.mistakes import Fault, Mistake, cleared
from kuhhandel.bots.levels.easy import Easy
from kuhhandel.record.highlights import HighlightKind, highlights
from kuhhandel.rules import Animal, events
from kuhhandel_client.words.coaching import tell

TOO_LITTLE = Fault.MISSED_SURE_WIN, Fault.PILE_BELOW_WORTH, Fault.KEPT_USELESS_MONEY


class Careless(Easy):
    def _pile(self, view, trade):
        share = self.random.choice((0, 0.2, 0.5, 0.9))
        return tuple(card for card in view.hand if self.random.random() < share)

    def _liking(self, view, card):
        return view.cash * self.random.choice((0, 0.1, 0.3, 0.6, 1))


@cache
def coached():
    """Each game, with all the mistakes of each seat."""
    games = []
    for seed in "abcd":
        bout = Bout([Careless, Careless, load("easy")], ["easy"] * 3, seed, seed, rules.CLASSIC)
        bout.play()
        game = record.parse(bout.record().decode())
        games.append((game, [list(filter(None, coach.examine(game, seat))) for seat in range(3)]))
    return games


def cases(*faults):
    """Each such mistake, with its seat, the game before it and the events of the next two steps."""
    found = []
    for game, by_seat in coached():
        steps = list(game.steps())
        for seat, mistakes in enumerate(by_seat):
            for each in (mistake for mistake in mistakes if mistake.fault in faults):
                told = [e for step in steps[each.step - 1 : each.step + 1] for e in step.events]
                found.append((each, seat, steps[each.step - 2].game, told))
    assert {each.fault for each, *_ in found} == set(faults)
    return found


def rivals_pile(seat, told):
    swap = next(event for event in told if isinstance(event, events.PilesSwapped))
    return sum((swap.counter or ()) if seat == swap.challenger else swap.offer)


def test_a_sum_that_is_to_top_the_rival_does_so_and_by_no_more_than_it_must():
    for mistake, seat, before, told in cases(Fault.PILE_TOO_BIG, Fault.MISSED_SURE_WIN):
        topping = [total for total in rules.sums(before.hands[seat]) if total > mistake.rival_most]
        assert mistake.other_amount == min(topping)
        assert rivals_pile(seat, told) <= mistake.rival_most


def test_more_money_is_advised_only_where_it_would_have_turned_the_trade():
    for mistake, seat, _before, told in cases(*TOO_LITTLE):
        assert mistake.amount <= rivals_pile(seat, told) < mistake.other_amount


def test_a_gamble_is_advised_only_within_the_worth_that_is_given_as_its_reason():
    for mistake, *_ in cases(Fault.PILE_BELOW_WORTH, Fault.PILE_BEYOND_WORTH):
        assert mistake.other_amount <= min(mistake.worth, mistake.rival_most)
        assert (mistake.amount > mistake.worth) == (mistake.fault == Fault.PILE_BEYOND_WORTH)


def test_a_pile_that_was_likely_to_lose_did_lose():
    for mistake, seat, _before, told in cases(Fault.PILE_LIKELY_TO_LOSE):
        assert mistake.other_amount * 4 <= mistake.amount < rivals_pile(seat, told)


def test_money_is_called_useless_only_in_a_players_last_trade():
    for mistake, seat, before, _told in cases(Fault.KEPT_USELESS_MONEY):
        assert not any(before.deck.values())
        assert [a for a, count in before.herds[seat].items() if 0 < count < 4] == [mistake.animal]
        assert mistake.other_amount == sum(before.hands[seat])


def test_a_card_that_was_too_dear_costs_more_than_its_worth_in_the_sums_shown():
    for mistake, *_ in cases(Fault.BID_TOO_MUCH, Fault.BID_WITHOUT_CHANGE, Fault.BOUGHT):
        cost = mistake.other_amount + (mistake.amount if mistake.fault == Fault.BOUGHT else 0)
        assert cost > mistake.worth
        assert str(cost) in " ".join(tell(mistake))
        assert ("trade could have won it" in tell(mistake)[1]) == mistake.fourth_card


def test_no_bluff_or_bargain_of_the_highlights_is_called_a_mistake():
    praised = set()
    for game, by_seat in coached():
        for moment in highlights(game):
            if moment.kind in (HighlightKind.BLUFF, HighlightKind.BARGAIN):
                praised.add(moment.kind)
                assert not [
                    each
                    for each in by_seat[moment.seat]
                    if moment.step - 1 <= each.step <= moment.step and each.animal == moment.animal
                ]
    assert len(praised) == 2


@pytest.mark.parametrize("fault", [Fault.PILE_TOO_BIG, Fault.PILE_BEYOND_WORTH, *TOO_LITTLE])
def test_a_bluff_that_worked_is_cleared_even_if_less_would_have_done(fault):
    mistake = Mistake(fault, 1, 1, Animal.HORSE, 1, amount=60, worth=20, other_amount=10)
    accepted = [events.PilesSwapped(0, 1, (10, 50), None), events.TradeWon(0, 1, Animal.HORSE, 1)]
    assert cleared(mistake, 0, accepted)


@pytest.mark.parametrize("fault", [Fault.BID_TOO_MUCH, Fault.BID_WITHOUT_CHANGE, Fault.BOUGHT])
@pytest.mark.parametrize(("paid", "bargain"), [(240, True), (250, False)])
def test_a_purchase_that_the_highlights_would_call_a_bargain_is_cleared(fault, paid, bargain):
    mistake = Mistake(fault, 1, 1, Animal.HORSE, 1, amount=paid, worth=100, other_amount=paid)
    assert cleared(mistake, 0, []) == bargain

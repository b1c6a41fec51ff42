"""A pedigree card's falling count, at a real table."""

import pytest

from kuhhandel import record, rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.pace import EACH_NUMBER, Pace
from kuhhandel.rules import Claim, Claiming, DecidingClaim, Pass
from tests.support.fake_table import Evening
from tests.support.playing import MASTER


def counting(*, confirming=False, **options):
    evening = Evening(variant=MASTER, cards=["pedigree_cow"], **options)
    guests = [evening.join(name, confirms_time_up=confirming) for name in ("Ann", "Boris", "Cleo")]
    guests[0].do(r.Start())
    guests[0].play(rules.Auction())
    evening.time.advance(guests[0].held.left / 1000 + 0.001)
    return evening, *guests


def count_down_to(number, evening, *confirming):
    while evening.table.match.game.phase.count > number:
        evening.time.advance(EACH_NUMBER + 0.001)
        confirm(*confirming)


def confirm(*guests):
    for guest, number in [(guest, guest.countdown.number) for guest in guests]:
        guest.do(r.TimeUp(number))


def recorded(evening):
    return record.read(evening.record_file).moves[1:]


def test_the_count_falls_from_ten_and_then_the_auctioneer_keeps_the_card():
    evening, ann, *_ = counting()
    seen = []
    while isinstance(ann.view.phase, Claiming):
        seen.append(ann.view.phase.count)
        evening.time.advance(EACH_NUMBER)
    assert (seen, recorded(evening)) == (list(range(10, 0, -1)), [(None, rules.Hammer())])


def test_the_count_waits_until_every_screen_has_shown_the_number():
    evening, ann, boris, cleo = counting(confirming=True)
    evening.time.advance(3)
    confirm(boris)
    assert ann.view.phase.count == 10
    confirm(cleo)
    assert ann.view.phase.count == 9


def test_a_higher_claim_that_arrives_later_still_wins_and_alone_is_recorded():
    evening, ann, boris, cleo = counting(confirming=True)
    count_down_to(5, evening, boris, cleo)
    boris.play(Claim(5))
    evening.time.advance(0.4)
    cleo.play(Claim(6))
    evening.time.advance(0)
    assert (ann.view.phase, recorded(evening)) == (DecidingClaim("cow", 6, 2), [(2, Claim(6))])


@pytest.mark.parametrize("first", [1, 2])
def test_of_equal_claims_the_earlier_wins(first):
    evening, *guests = counting(confirming=True)
    count_down_to(5, evening, *guests[1:])
    guests[first].play(Claim(5))
    guests[3 - first].play(Claim(5))
    evening.time.advance(0)
    assert recorded(evening) == [(first, Claim(5))]


def test_a_claim_stops_the_count_as_soon_as_the_other_screens_have_answered():
    evening, ann, boris, cleo = counting(confirming=True)
    count_down_to(5, evening, boris, cleo)
    boris.play(Claim(5))
    evening.time.advance(0)
    assert cleo.countdown.left == 0
    confirm(cleo)
    assert ann.view.phase.leader == 1


@pytest.mark.parametrize(("pressed", "winner"), [(False, 1), (True, 2)])
def test_a_number_named_ahead_counts_when_it_is_reached_and_yields_to_a_press(pressed, winner):
    evening, ann, boris, cleo = counting()
    boris.play(Claim(4))
    count_down_to(4, evening)
    if pressed:
        cleo.play(Claim(4))
    evening.time.advance(EACH_NUMBER)
    assert ann.view.phase == DecidingClaim("cow", 4, winner)


def test_with_no_clock_everyone_names_a_number_and_nobody_sees_a_losing_one():
    wires = []
    for losing in Claim(2), Pass():
        evening, ann, boris, cleo = counting(pace=Pace.UNTIMED, id="a")
        ann.wire.clear()
        cleo.play(losing)
        assert ann.view.phase == Claiming("cow", (1,))
        boris.play(Claim(3))
        assert recorded(evening) == [(1, Claim(3))]
        wires.append(ann.wire)
    assert wires[0] == wires[1]


def test_a_claim_that_is_sent_again_is_acknowledged_again_and_cannot_be_changed():
    _, _, boris, _ = counting(pace=Pace.UNTIMED)
    play = r.Play(boris.view.prompt_id, Claim(3), number=7)
    for _ in "ab":
        boris.do(play)
        assert boris.heard[-1].counted == (7,)
    assert boris.ask(boris.answer(Claim(4))) == "stale"


def test_the_clock_can_be_taken_away_and_given_back_in_mid_count():
    evening, ann, *_ = counting()
    count_down_to(6, evening)
    ann.do(r.SetPace(Pace.UNTIMED))
    evening.time.advance(20)
    assert (ann.view.phase.count, ann.countdown) == (None, None)
    ann.do(r.SetPace(Pace.FAST))
    assert ann.view.phase.count == 10


@pytest.mark.parametrize(
    ("players", "pace"), [(2, Pace.NORMAL), (3, Pace.NORMAL), (4, Pace.UNTIMED)]
)
def test_a_game_resumes_as_it_stood_in_every_phase(players, pace):
    evening = Evening(
        variant=rules.Variant(rules.SHORT_DECK, edition_name="master"), cards=(), pace=pace
    )
    guests, resumed_in = evening.start(players), set()
    while evening.table.match:
        if (phase := type(evening.table.match.game.phase)) not in {*resumed_in, rules.Over}:
            resumed_in.add(phase)
            views = [guest.view for guest in guests]
            evening.kill()
            evening = Evening.resumed()
            guests = [guest.come_back(evening) for guest in guests]
            assert [guest.view for guest in guests] == views
        evening.play_on(1)
    master = {rules.Laying, Claiming, DecidingClaim, rules.PayingClaim}
    assert resumed_in >= ({rules.Sharing} if players == 2 else master)


@pytest.mark.parametrize("players", [2, 3])
def test_bots_play_a_whole_game_for_people_who_run_out_of_time(players):
    evening = Evening(
        variant=MASTER, cards=(), pace=Pace.UNTIMED, house_rules=rules.HouseRules(time_limit=5)
    )
    ann, *_ = evening.start(players)
    while not ann.record:
        evening.time.ring_next()
    assert not ann.record.outcome().phase.early


def test_while_the_count_falls_no_view_tells_who_has_claimed():
    evening, ann, boris, cleo = counting(confirming=True)
    count_down_to(5, evening, boris, cleo)
    boris.play(Claim(5))
    assert [each.view.phase.silent for each in (ann, boris, cleo)] == [(1, 2), (2,), (1, 2)]

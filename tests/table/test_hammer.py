"""The hammer waits for a bidder's screen, but one bad link does not hold the table."""

import pytest

from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Happening
from kuhhandel.rules import Auction, Bid, Pass, Sell
from tests.support.fake_table import NAMES, Evening, assert_hammer_falls_in


def auction():
    evening = Evening(cards=["goat", "goat"])
    guests = [evening.join(name, confirms_time_up=True) for name in NAMES[:3]]
    guests[0].do(r.Start())
    guests[0].play(Auction())
    return guests


def confirm(*guests):
    for guest in guests:
        guest.do(r.TimeUp(guest.countdown.number))


def test_the_hammer_falls_as_soon_as_the_clock_has_run_out_for_every_bidder():
    ann, boris, cleo = auction()
    heard = len(ann.heard)
    ann.evening.time.advance(8.05)
    confirm(boris)
    assert ann.heard[heard:] == []
    confirm(cleo)
    assert not ann.bidding


def test_nobody_can_bring_the_hammer_down_early():
    ann, boris, cleo = auction()
    confirm(boris, cleo)
    assert_hammer_falls_in(8, ann)


def test_everyone_sees_whom_the_hammer_is_waiting_for_and_their_bid_counts():
    ann, boris, cleo = auction()
    ann.evening.time.advance(8.05)
    confirm(boris)
    ann.evening.time.advance(4)
    assert (ann.countdown.left, ann.countdown.running, ann.countdown.waiting_for) == (
        0,
        False,
        (2,),
    )
    cleo.play(Bid(10))
    assert (ann.countdown.left, ann.countdown.running, ann.countdown.waiting_for) == (
        5000,
        True,
        (),
    )


def test_a_confirmation_of_an_earlier_countdown_does_not_count():
    ann, boris, cleo = auction()
    earlier = r.TimeUp(cleo.countdown.number)
    boris.play(Bid(10))
    ann.evening.time.advance(8)
    confirm(boris)
    cleo.do(earlier)
    assert ann.bidding


def test_a_connected_bidder_who_never_confirms_is_waited_for_six_seconds():
    ann, _, _ = auction()
    assert_hammer_falls_in(8 + 6, ann)


def test_the_hammer_does_not_wait_for_a_seat_that_a_bot_plays():
    ann, boris, cleo = auction()
    boris.drop()
    ann.do(r.StandIn(boris.id))
    ann.evening.time.advance(3)
    while ann.countdown.running:
        ann.evening.time.ring_next()
    assert ann.countdown.waiting_for == (2,)
    confirm(cleo)
    assert not ann.bidding


@pytest.mark.parametrize(("up", "down"), [(1, 7), (3, 0.1), (0.1, 0.1), (7, 1), (1, 1000)])
@pytest.mark.parametrize("confirms", [False, True])
def test_one_players_link_adds_at_most_twenty_seconds_to_an_auction(up, down, confirms):
    evening = Evening()
    ann, _ = evening.seat(2)
    cleo, time = evening.join("Cleo", confirms_time_up=confirms), evening.time
    ann.do(r.Start())
    ann.play(Auction())
    while ann.bidding:
        time.advance(up)
        cleo.drop()
        time.advance(down)
        cleo = cleo.come_back()
    hammer = next(moment for moment, data in ann.wire if b"kept_free" in data)
    assert 8 < hammer <= 8 + 20


def test_the_twenty_seconds_last_through_a_second_round():
    ann, boris, cleo = Evening(cards=["goat", "goat"]).auction()
    boris.play(Bid(200))
    cleo.drop()
    assert_hammer_falls_in(19.5 + 8, ann)
    ann.play(Sell())
    assert_hammer_falls_in(3 + 8, ann)


def test_a_bidder_who_comes_back_at_the_last_second_has_time_to_bid():
    ann, boris, _ = Evening().auction()
    ann.evening.time.advance(7.5)
    boris.drop()
    ann.evening.time.advance(3)
    assert ann.countdown.waiting_for == (1,)
    boris.come_back()
    assert_hammer_falls_in(5, ann)


@pytest.mark.parametrize("act", [r.Sit(), Pass()], ids=["says so", "moves"])
def test_a_stand_in_that_the_owner_called_stays_until_its_person_acts(act):
    ann, boris, _ = Evening().auction()
    boris.drop()
    ann.do(r.StandIn(boris.id))
    for _ in range(3):
        boris.come_back().drop()
    boris = boris.come_back()
    assert ann.table.players[1].stand_in
    boris.do(act if isinstance(act, r.Sit) else boris.answer(act))
    assert not ann.table.players[1].stand_in
    assert [what for what, _ in ann.notices] == [Happening.AWAY, Happening.STAND_IN, Happening.BACK]


def test_a_program_that_reconnects_takes_its_seat_back_from_a_stand_in():
    evening = Evening()
    robot = evening.join("Robot", bot=True)
    ann, _ = evening.start(2)
    robot.drop()
    ann.do(r.StandIn(robot.id))
    assert not robot.come_back().table.players[0].stand_in

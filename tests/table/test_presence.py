"""A seat belongs to a person: waiting for the absent, and keeping their place."""

import pytest

from kuhhandel import record
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, Happening
from kuhhandel.protocol.news import Story
from kuhhandel.protocol.pace import Pace
from kuhhandel.record.standings import summarise
from kuhhandel.rules import Auction, Bid, Pass, Sell, events
from tests.support.fake_table import Evening, assert_hammer_falls_in

GOATS = ["goat"] * 4


def test_an_absence_is_waited_for_once_and_counted_down():
    ann, boris, cleo, dima = Evening(cards=GOATS).auction(4)
    dima.drop()
    wait = ann.countdown
    assert (wait.left, wait.running, wait.waiting_for, wait.number) == (19_500, True, (3,), 0)
    assert_hammer_falls_in(19.5 + 8, ann)
    for auctioneer in (boris, cleo):
        auctioneer.play(Auction())
        assert ann.countdown.waiting_for == ()
        assert_hammer_falls_in(8, ann)


@pytest.mark.parametrize("move", [Pass(), Bid(10)], ids=["has passed", "leads"])
def test_nobody_waits_for_an_absent_bidder_who(move):
    ann, _, cleo = Evening().auction()
    cleo.play(move)
    cleo.drop()
    assert_hammer_falls_in(8, ann)


@pytest.mark.parametrize(("seconds_back", "waited"), [(3, 0), (10, 19.5)])
def test_a_phone_that_only_wakes_for_a_moment_is_not_waited_for_again(seconds_back, waited):
    ann, boris, cleo = Evening(cards=GOATS).auction()
    cleo.drop()
    ann.evening.time.advance(30)
    cleo = cleo.come_back()
    ann.evening.time.advance(seconds_back)
    cleo.drop()
    boris.play(Auction())
    assert_hammer_falls_in(waited + 8, ann)


def test_whoever_is_back_and_bids_loses_nothing_by_the_next_stall():
    ann, boris, cleo = Evening(cards=GOATS).auction()
    cleo.drop()
    ann.evening.time.advance(30)
    boris.play(Auction())
    (cleo := cleo.come_back()).play(Bid(10))
    ann.play(Bid(20))
    cleo.drop()
    assert ann.countdown.waiting_for == (2,)


def test_without_a_clock_the_table_waits_once_too_and_then_passes_for_the_absent():
    ann, boris, cleo = Evening(cards=GOATS, pace=Pace.UNTIMED).auction()
    cleo.drop()
    ann.evening.time.advance(100)
    assert ann.countdown is None
    boris.play(Pass())
    assert ann.countdown.waiting_for == (2,)
    assert_hammer_falls_in(19.5, ann)
    boris.play(Auction())
    ann.play(Bid(10))
    assert (ann.events[-1], ann.view.awaited) == (events.Passed(2), [0])


def test_someone_still_in_the_last_review_is_waited_for_like_someone_away():
    ann, boris, _ = (evening := Evening()).seat()
    boris.do(r.Reading(True))
    assert [each.reading for each in ann.table.players] == [False, True, False]
    ann.do(r.Start())
    ann.play(Auction())
    evening.time.advance(15)
    assert ann.countdown.waiting_for == (1,)
    boris.do(r.Reading(False))
    assert_hammer_falls_in(8, ann)


def test_anyone_seated_can_call_a_stand_in_thirty_seconds_after_the_decision_is_needed():
    ann, boris, cleo = (evening := Evening()).auction()
    watcher = evening.join("Dima")
    boris.play(Bid(10))
    boris.drop()
    evening.time.advance(200)
    ann.play(Sell())
    evening.time.advance(29.9)
    assert cleo.ask(r.StandIn(boris.id)) == Denial.TOO_SOON
    evening.time.advance(0.2)
    assert watcher.ask(r.StandIn(boris.id)) == Denial.NOT_SEATED
    cleo.do(r.StandIn(boris.id))
    evening.time.advance(1)
    assert ann.view.herds[1] == {"goat": 1}


def test_whoever_comes_back_is_told_which_events_they_missed():
    ann, boris, cleo = (evening := Evening()).auction()
    cleo.play(Pass())
    evening.time.advance(1)
    cleo.drop()
    evening.time.advance(1)
    boris.play(Bid(10))
    evening.time.advance(5)
    [story] = [each for each in cleo.come_back().heard if isinstance(each, Story)]
    assert ann.events[-story.missed :] == [events.BidMade(1, 10), events.HammerFell(1, 10)]


def test_the_lobby_keeps_the_seat_the_order_the_head_start_and_the_ownership():
    ann, boris, _ = (evening := Evening()).seat()
    ann.do(r.SetHeadStart(ann.id, True))
    ann.do(r.MoveToSeat(ann.id, 1))
    ann.drop()
    evening.time.advance(36_000)
    assert boris.ask(r.HandOver(boris.id)) == Denial.NOT_OWNER
    table = ann.come_back().table
    assert (table.seat, table.variant.head_start, table.mine) == (1, (1,), True)


def test_a_program_that_has_gone_loses_its_place_in_the_lobby():
    [ann], robot = (evening := Evening()).seat(1), evening.join("Robot", bot=True)
    robot.drop()
    evening.time.advance(61)
    assert ann.names == ["Ann"]


def test_a_deputy_can_free_the_owners_seat_after_a_minute_but_not_lock_her_out():
    ann, boris, _ = (evening := Evening()).seat()
    ann.drop()
    assert boris.ask(r.Remove(ann.id)) == Denial.TOO_SOON
    evening.time.advance(60)
    boris.do(r.Remove(ann.id))
    assert ann.come_back().table.seat == 2


def test_a_table_does_not_start_by_itself_while_someone_reads():
    ann, _ = (evening := Evening(starts_at=3)).seat(2)
    ann.do(r.Reading(True))
    evening.join("Cleo")
    assert not ann.table.playing
    ann.do(r.Reading(False))
    assert ann.table.playing


def test_a_name_corrected_in_a_game_is_the_one_in_the_record_and_after_a_resume():
    ann, boris, _ = (evening := Evening()).auction()
    assert boris.ask(r.Rename("ANN")) == Denial.NAME_TAKEN
    boris.do(r.Rename("Borya"))
    assert (ann.names[1], ann.notices[-1]) == ("Borya", (Happening.RENAMED, "Borya"))
    assert summarise(record.read(evening.record_file)).players == ("Ann", "Borya", "Cleo")
    evening.kill()
    again = boris.come_back(Evening.resumed())
    assert (again.names[1], again.view.hand) == ("Borya", boris.view.hand)

import pytest
from msgspec.structs import replace

from kuhhandel import record
from kuhhandel.bots import LEVELS, Normal
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, Happening
from kuhhandel.protocol.news import Countdown, Hold
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Auction, Bid, Deciding, HouseRules, Pass, Reason, Sell
from tests.support.fake_table import Evening, assert_hammer_falls_in, instant

TIMED = pytest.mark.parametrize(
    ("pace", "unit"), [(Pace.NORMAL, 1), (Pace.RELAXED, 2), (Pace.FAST, 2 / 3)]
)
SLEEPS = pytest.mark.parametrize("steady_runs", [False, True])


@TIMED
def test_a_new_card_gets_eight_seconds(pace, unit):
    ann, _, _ = Evening(pace=pace).auction()
    assert ann.countdown == Countdown(round(8000 * unit), round(8000 * unit))
    assert_hammer_falls_in(8 * unit, ann)


@TIMED
@pytest.mark.parametrize(("after", "left"), [(1, 7), (7, 5)])
def test_each_bid_leaves_at_least_five_seconds(pace, unit, after, left):
    ann, boris, _ = Evening(pace=pace).auction()
    ann.evening.time.advance(after * unit)
    boris.play(Bid(10))
    assert_hammer_falls_in(left * unit, ann)


@TIMED
def test_when_all_but_the_leader_have_passed_there_is_a_last_call(pace, unit):
    ann, boris, cleo = Evening(pace=pace).auction()
    boris.play(Bid(10))
    cleo.play(Pass())
    assert_hammer_falls_in(3 * unit, ann)


def test_a_pass_stands_so_the_leaders_own_raise_gets_another_last_call():
    ann, boris, cleo = Evening().auction()
    cleo.play(Pass())
    boris.play(Bid(10))
    ann.evening.time.advance(2)
    boris.play(Bid(20))
    assert_hammer_falls_in(3, ann)


def test_a_bid_in_the_last_call_opens_the_bidding_again():
    ann, boris, cleo = Evening().auction()
    boris.play(Bid(10))
    cleo.play(Pass())
    cleo.play(Bid(20))
    assert_hammer_falls_in(5, ann)


@pytest.mark.parametrize("pace", [Pace.UNTIMED, Pace.INSTANT])
def test_without_a_clock_the_hammer_falls_when_all_have_passed_at_one_price(pace):
    ann, boris, cleo = Evening(pace=pace).auction()
    cleo.play(Pass())
    boris.play(Bid(10))
    boris.play(Pass())
    ann.evening.time.advance(50)
    assert (ann.countdown, ann.view.awaited) == (None, [2])
    cleo.play(Pass())
    assert isinstance(ann.view.phase, Deciding)


@pytest.mark.parametrize("pace", [Pace.NORMAL, Pace.UNTIMED])
def test_the_hammer_still_falls_when_everyone_is_barred(pace):
    ann, *bidders = Evening(pace=pace).auction()
    for bluffer in list(bidders):
        bluffer.play(Bid(200))
        for bidder in bidders:
            bidder.play(Pass())
        ann.evening.time.advance(3)
        ann.play(Sell())
        ann.evening.time.advance(3)
        bidders.remove(bluffer)
    ann.evening.time.advance(3)
    assert ann.view.herd == {"goat": 1}


def test_the_pace_can_change_in_the_middle_of_an_auction():
    ann, _, _ = Evening().auction()
    ann.do(r.SetPace(Pace.UNTIMED))
    ann.evening.time.advance(30)
    ann.do(r.SetPace(Pace.RELAXED))
    assert_hammer_falls_in(16, ann)


def test_decisions_other_than_bids_have_no_time_limit():
    ann, _, _ = Evening().start()
    ann.evening.time.advance(3600)
    assert (ann.events, ann.countdown) == ([], None)


def test_anyone_seated_can_pause_and_anyone_resume():
    ann, boris, cleo = Evening().auction()
    ann.evening.time.advance(7)
    boris.do(r.Pause(True))
    ann.evening.time.advance(3600)
    assert (ann.table.hold, ann.countdown.running) == (Hold.PAUSED, False)
    assert cleo.ask(cleo.answer(Bid(10))) == Denial.PAUSED
    cleo.do(r.Pause(False))
    assert ann.notices == [(Happening.PAUSED, "Boris"), (Happening.RESUMED, "Cleo")]
    assert_hammer_falls_in(5, ann)


def test_bots_rest_during_a_pause():
    [ann] = Evening().auction(1, bots=2)
    ann.do(r.Pause(True))
    ann.evening.time.advance(100)
    assert len(ann.events) == 1


def test_the_clock_stops_for_a_bidder_who_is_away():
    ann, boris, _ = Evening().auction()
    boris.drop()
    ann.evening.time.advance(19)
    assert (ann.table.players[1].away, ann.countdown.waiting_for) == (True, (1,))
    boris.come_back()
    assert_hammer_falls_in(8, ann)


@SLEEPS
def test_waking_from_a_closed_lid_does_not_drop_the_hammer(steady_runs):
    ann, _, _ = Evening().auction()
    ann.evening.time.advance(7.9)
    ann.evening.time.close_lid(600, steady_runs=steady_runs)
    ann.evening.time.ring_next()
    assert_hammer_falls_in(8, ann)


@SLEEPS
def test_a_move_made_just_after_waking_does_not_hide_the_sleep(steady_runs):
    ann, boris, cleo = Evening().auction()
    cleo.play(Pass())
    ann.evening.time.close_lid(600, steady_runs=steady_runs)
    boris.play(Bid(10))
    assert_hammer_falls_in(8, ann)


@SLEEPS
def test_sleep_uses_up_nobodys_time_limit(steady_runs):
    ann, _, _ = Evening(house_rules=HouseRules(time_limit=20)).start()
    ann.evening.time.close_lid(600, steady_runs=steady_runs)
    ann.evening.time.ring_next()
    assert (ann.told, ann.countdown.left) == ([], 20_000)


def test_house_rules_are_shown_to_everyone_enforced_and_kept_in_the_header():
    evening, house = Evening(), HouseRules(cash_bids=True, time_limit=30)
    ann, boris, _ = evening.seat()
    assert boris.table.house_rules == HouseRules(cash_bids=False, time_limit=None)
    ann.do(r.SetHouseRules(house))
    ann.do(r.Start())
    ann.play(Auction())
    assert boris.table.house_rules == record.read(evening.record_file).header.house_rules == house
    assert boris.ask(boris.answer(Bid(100))) == Reason.BEYOND_MEANS


def test_when_the_time_limit_runs_out_a_bot_makes_that_one_move():
    ann, _, _ = Evening(house_rules=HouseRules(time_limit=20)).start()
    ann.evening.time.advance(19)
    assert (ann.told, ann.countdown) == ([], Countdown(20_000, 20_000))
    ann.evening.time.advance(1)
    assert ann.notices == [(Happening.OUT_OF_TIME, "Ann")]
    assert ann.bidding
    assert not ann.table.players[0].stand_in


@pytest.mark.parametrize("by", ["pausing", "reconnecting"])
def test_a_time_limit_is_not_refilled(by):
    [ann] = Evening(house_rules=HouseRules(time_limit=20)).start(1, bots=2)
    ann.evening.time.advance(15)
    ann.do(r.Pause(True)) if by == "pausing" else ann.drop()
    ann.evening.time.advance(100)
    ann = ann.come_back()
    ann.do(r.Pause(False))
    assert ann.countdown == Countdown(5000, 20_000)
    ann.evening.time.advance(5)
    assert (Happening.OUT_OF_TIME, "Ann") in ann.notices


@pytest.mark.parametrize("pace", [Pace.NORMAL, Pace.UNTIMED])
def test_under_a_time_limit_a_game_ends_even_if_nobody_moves(pace):
    ann, _, _ = Evening(pace=pace, house_rules=HouseRules(time_limit=5)).start()
    ann.evening.time.advance(100_000)
    assert not ann.record.outcome().phase.early


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("deciding", [False, True])
def test_how_long_a_bot_thinks_does_not_depend_on_its_hand(level, deciding):
    def moment_of_speaking(hand):
        evening = Evening(cards=["horse"])
        ann, boris = evening.seat(2)
        ann.do(r.AddBot(level))
        ann.do(r.Start())
        match = evening.table.match
        match.game = replace(match.game, hands=(*match.game.hands[:2], hand))
        if deciding:
            match.game = replace(match.game, turn=2, phase=Deciding("horse", (0, 1), 20, 0))
            evening.table.refresh()
        else:
            ann.play(Auction())
        evening.time.ring_next()
        return boris.wire[-1][0]

    assert moment_of_speaking(()) == moment_of_speaking((10, 10, 50, 100)) > 0


def test_at_the_instant_pace_bots_take_no_time():
    evening = instant()
    [ann] = evening.start(1, bots=4)
    evening.play_on()
    assert (ann.view.deck, evening.time.now()) == (0, 0)


@pytest.mark.parametrize("method", ["observe", "decide"])
def test_a_broken_bot_stalls_nothing_and_logs_no_cards(monkeypatch, caplog, method):
    def fail(bot, *_):
        if method == "decide" or hasattr(bot, "has_moved"):
            raise ValueError("-".join(["my", "hand"]))

    def decide(bot, view):
        bot.has_moved = True
        return Normal.decide(bot, view)

    monkeypatch.setitem(
        LEVELS, "normal", type("Broken", (Normal,), {"decide": decide, method: fail})
    )
    evening = instant()
    [ann] = evening.start(1, bots=2)
    evening.play_on(50)
    assert ann.view.deck < 38
    assert "ValueError" in caplog.text
    assert "my-hand" not in caplog.text

import pytest

from kuhhandel import record
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, Happening
from kuhhandel.protocol.news import Hold, MemberKind
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Bid, Over, Pass
from tests.support.fake_table import Evening, instant


def notes(evening):
    entries = record.read(evening.record_file).entries.values()
    return [entry.fields for entry in entries if isinstance(entry, record.Note)]


def test_a_player_comes_back_to_their_hand_log_and_prompt():
    evening = instant()
    ann, boris, _ = evening.start()
    evening.play_on(80)
    boris.drop()
    again = boris.come_back()
    assert (again.view, again.events) == (boris.view, boris.events)
    assert ann.notices == [(Happening.AWAY, "Boris"), (Happening.BACK, "Boris")]


def test_while_a_person_can_decide_no_bot_stands_in_unasked():
    ann, boris, _ = Evening().auction()
    boris.drop()
    ann.evening.time.advance(3600)
    assert not ann.table.players[1].stand_in


def test_the_owner_lets_a_bot_stand_in_for_a_player_who_is_away():
    ann, boris, cleo = Evening(pace=Pace.UNTIMED).auction()
    assert ann.ask(r.StandIn(boris.id)) == Denial.STILL_PLAYING
    boris.drop()
    ann.do(r.StandIn(boris.id))
    ann.evening.time.advance(3)
    assert (Happening.STAND_IN, "Boris") in cleo.notices
    assert cleo.events[-1].seat == 1


def test_a_player_idle_for_a_minute_can_be_stood_in_for_and_take_the_seat_back():
    ann, boris, _ = Evening().auction()
    ann.evening.time.advance(8 + 59)
    assert ann.ask(r.StandIn(boris.id)) == Denial.STILL_PLAYING
    ann.evening.time.advance(1)
    assert [player.idle for player in ann.table.players] == [False, True, False]
    ann.do(r.StandIn(boris.id))
    boris.do(r.Sit())
    ann.evening.time.advance(30)
    assert (ann.view.awaited, ann.notices[-1]) == ([1], (Happening.BACK, "Boris"))


def test_an_idle_player_whose_client_reconnects_is_found_idle_again():
    ann, boris, _ = Evening().auction()
    ann.evening.time.advance(100)
    boris.come_back()
    assert not ann.table.players[1].idle
    ann.evening.time.advance(60)
    assert ann.table.players[1].idle


def test_the_top_bidder_is_not_idle_while_waiting_for_another_bidder():
    ann, boris, cleo = Evening(pace=Pace.UNTIMED).auction()
    boris.play(Bid(10))
    ann.evening.time.advance(60)
    assert [player.idle for player in ann.table.players] == [False, False, True]
    cleo.play(Pass())
    ann.evening.time.advance(60)
    assert [player.idle for player in ann.table.players] == [False, True, False]


def test_an_idle_owner_cannot_hold_up_the_table():
    ann, boris, _ = Evening().start()
    ann.evening.time.advance(60)
    boris.do(r.StandIn(ann.id))
    ann.evening.time.advance(5)
    assert boris.bidding


def test_with_no_person_left_to_decide_a_bot_stands_in_after_half_a_minute():
    evening = Evening(starts_at=3)
    ann, program, _ = evening.join("Ann"), evening.join("", bot=True), evening.join("", bot=True)
    ann.drop()
    evening.time.advance(29)
    assert not program.table.players[0].stand_in
    evening.time.advance(6)
    assert program.bidding


def test_with_no_player_connected_the_table_just_waits():
    evening = Evening()
    [ann], watcher = evening.auction(1, bots=2), evening.join("TV", watch=True)
    ann.drop()
    evening.time.advance(36_000)
    assert (watcher.table.hold, watcher.events) == (Hold.DESERTED, ann.events)
    assert ann.come_back().table.hold is None


def test_the_owner_gives_an_absent_seat_to_a_newcomer_after_a_minute():
    evening = instant()
    ann, boris, cleo = evening.start()
    evening.play_on(80)
    dima = evening.join("Dima")
    assert ann.ask(r.GiveSeat(boris.id, dima.id)) == Denial.STILL_PLAYING
    boris.drop()
    assert ann.ask(r.GiveSeat(boris.id, cleo.id)) == Denial.NO_SUCH_MEMBER
    assert ann.ask(r.GiveSeat(boris.id, dima.id)) == Denial.TOO_SOON
    ann.do(r.Pause(True))
    evening.time.advance(60)
    ann.do(r.GiveSeat(boris.id, dima.id))
    assert (dima.view, dima.events) == (boris.view, boris.events)
    assert cleo.notices[-1] == (Happening.SEAT_GIVEN, "Dima")
    assert notes(evening) == [{"note": "seat_given", "seat": 1, "name": "Dima"}]
    assert boris.come_back().view.seat is None


def test_a_player_who_leaves_watches_a_bot_take_the_seat():
    evening = instant()
    ann, boris, _ = evening.start()
    ann.do(r.Leave())
    assert (ann.view.seat, ann.table.players[0].kind, boris.table.mine) == (
        None,
        MemberKind.BOT,
        True,
    )
    assert ann.come_back().view.hand == ()
    evening.play_on()
    assert notes(evening) == [{"note": "bot_took_seat", "seat": 0}]
    assert isinstance(boris.view.phase, Over)


def test_the_last_person_to_leave_leaves_no_pause_behind():
    evening = instant()
    [ann] = evening.start(1, bots=2)
    ann.do(r.Pause(True))
    ann.do(r.Leave())
    evening.time.advance(1)
    assert isinstance(ann.view.phase, Over)


def test_after_the_game_a_leaver_takes_their_seat_back_from_the_bot():
    ann, boris = Evening().start(2, bots=3)
    ann.do(r.Leave())
    boris.do(r.EndNow())
    ann.do(r.Sit())
    assert (ann.table.seat, ann.names.count("Ann")) == (0, 1)


@pytest.mark.parametrize("restart", [False, True])
def test_a_leaver_who_reconnects_keeps_their_name_and_gets_the_seat_back_at_a_full_table(restart):
    ann, boris = Evening().start(2, bots=3)
    boris.do(r.Leave())
    boris.drop()
    if restart:
        ann.evening.kill()
        ann = ann.come_back(Evening.resumed())
    boris = boris.come_back(ann.evening)
    assert [each.name for each in ann.table.spectators] == ["Boris"]
    ann.do(r.EndNow())
    boris.do(r.Sit())
    assert (boris.table.seat, boris.names[1]) == (1, "Boris")


def test_a_stranger_of_the_same_name_does_not_get_a_leavers_seat():
    ann, boris = Evening().start(2, bots=4)
    boris.do(r.Leave())
    boris.drop()
    ann.do(r.EndNow())
    assert ann.evening.join("Boris").ask(r.Sit()) == Denial.TABLE_FULL


def test_a_leaver_given_another_seat_is_told_apart_from_their_bot():
    ann, boris, cleo = Evening().start()
    boris.do(r.Leave())
    cleo.drop()
    ann.do(r.Pause(True))
    ann.evening.time.advance(60)
    ann.do(r.GiveSeat(cleo.id, boris.id))
    assert ann.names == ["Ann", "Boris", "Boris 2"]


def test_whoever_was_away_at_the_end_is_shown_the_result():
    ann, boris, _ = Evening().auction()
    boris.drop()
    ann.do(r.EndNow())
    again = boris.come_back()
    assert again.view.phase == again.record.outcome().phase == ann.view.phase


def test_whoever_missed_the_end_gets_its_record_even_once_the_next_game_has_begun():
    ann, boris, _ = Evening().auction()
    boris.drop()
    ann.do(r.EndNow())
    ann.do(r.Start())
    again = boris.come_back()
    assert (again.record, again.view.deck) == (ann.record, 40)
    assert again.come_back().record is None


def test_a_television_at_the_host_does_not_keep_a_bot_from_standing_in():
    evening = Evening()
    [ann] = evening.seat(1, bots=1)
    evening.join("Robot", bot=True)
    ann.do(r.Start())
    television = evening.join("Television", local=True)
    ann.drop()
    evening.time.advance(61)
    assert (Happening.STAND_IN, "Ann") in television.notices

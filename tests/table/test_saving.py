import os

import pytest

from kuhhandel import record
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, GoodbyeReason, Happening
from kuhhandel.protocol.news import Countdown, Hold
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Bid, HouseRules, Pass
from kuhhandel.text.problems import Problem
from kuhhandel_server.storage.resuming import reopen, saved_games
from tests.support.disks import DISKS, bring_back, failing_disk
from tests.support.fake_table import Evening, instant


def test_a_host_killed_at_any_moment_loses_nothing_that_anyone_saw():
    guests, phases = instant().start(), set()
    # All but the end, and the rare one after a tie.
    while len(phases) < 5:
        guests[0].evening.play_on(1)
        guests[0].evening.kill()
        seen = [(guest.view, guest.events) for guest in guests]
        guests = bring_back(guests)
        assert [(guest.view, guest.events) for guest in guests] == seen
        phases.add(type(guests[0].view.phase))


def test_a_resumed_table_has_its_name_port_bots_owner_and_settings():
    evening = Evening(port=5846, house_rules=HouseRules(cash_bids=True), passcode="moo")
    ann, boris = (evening.join(name, passcode="moo") for name in ("Ann", "Boris"))
    for command in (r.AddBot("easy"), r.Start(), r.SetPace(Pace.FAST), r.HandOver(boris.id)):
        ann.do(command)
    evening.kill()
    again, _ = bring_back([ann, boris])
    assert again.table == ann.table
    assert again.evening.join("X").parted == GoodbyeReason.PASSCODE_NEEDED


def test_a_resumed_auction_waits_for_its_players_and_gets_a_fresh_clock():
    ann, boris, cleo = Evening().auction()
    ann.evening.time.advance(7)
    ann.evening.kill()
    ann, boris = bring_back([ann, boris])
    ann.evening.time.advance(3600)
    assert (ann.table.hold, boris.ask(boris.answer(Bid(10)))) == (Hold.GATHERING, Denial.PAUSED)
    cleo.come_back(ann.evening)
    assert (ann.table.hold, ann.countdown) == (None, Countdown(8000, 8000))


@pytest.mark.parametrize("command", [r.Pause(False), r.StandIn(2)])
def test_a_gathering_table_can_go_on_without_the_last_player(command):
    guests = Evening().start()
    guests[0].evening.kill()
    ann, _ = bring_back(guests[:2])
    ann.do(command)
    assert ann.table.hold is None


def test_a_pause_asked_for_while_gathering_outlasts_it():
    guests = Evening().start()
    guests[0].evening.kill()
    ann, _ = bring_back(guests[:2])
    ann.do(r.Pause(True))
    assert guests[2].come_back(ann.evening).table.hold == Hold.PAUSED


def test_a_move_resent_after_the_hosts_death_counts_once():
    guests = Evening().auction()
    guests[1].do(move := guests[1].answer(Pass()))
    guests[0].evening.kill()
    assert bring_back(guests)[1].ask(move) == Denial.STALE


@pytest.mark.parametrize("tail", [b'{"seat":1,"mo', b'{"note":"\xd0', b"\0" * 40])
def test_a_torn_last_line_is_dropped(tail):
    evening = Evening()
    guests = evening.auction()
    evening.kill()
    whole = evening.record_file.read_bytes()
    evening.record_file.write_bytes(whole + tail)
    bring_back(guests)[1].play(Pass())
    assert evening.record_file.read_bytes() == whole + b'{"seat":1,"move":"pass"}\n'


def test_a_game_that_ended_as_its_host_died_shows_everyone_the_result_once_more():
    evening = Evening()
    guests = evening.auction()
    evening.table.saver.append(record.Note({"note": record.ENDED_EARLY}))
    evening.kill()
    for guest in bring_back(guests):
        assert guest.view.phase == guest.record.outcome().phase
    assert saved_games() == ([], [])


def test_two_hosts_cannot_resume_one_game():
    evening = Evening()
    evening.start()
    evening.kill()
    first = Evening.resumed()
    with pytest.raises(Problem, match="already being hosted"):
        Evening.resumed()
    assert first.table.match


def test_a_copy_of_a_saved_table_is_no_way_round_the_lock(home):
    (evening := Evening()).start()
    [file] = home.glob("tables/*.json")
    file.with_stem("copy").write_bytes(file.read_bytes())
    assert len(saved_games()[0]) == 1
    with pytest.raises(Problem, match="already being hosted"):
        reopen(file.with_stem("copy"))
    assert evening.table.saver.game_saved


@pytest.mark.parametrize(
    ("folder", "old", "new", "cause"),
    [
        ("tables", b"{", b"", "missing or wrong"),
        ("tables", b'"record":"', b'"record":"../', "$.record"),
        ("tables", b'"passcode_digest":"', '"passcode_digest":"é'.encode(), "passcode_digest"),
        ("games", b'"Cleo"', b'"Cleo","Dima"', "seats do not match"),
        ("games", b"goat", b"gnu", "line 2"),
    ],
)
def test_a_damaged_save_is_named_and_left_alone(home, folder, old, new, cause):
    Evening().auction()
    [file] = home.glob(f"{folder}/*.json*")
    file.write_bytes(damaged := file.read_bytes().replace(old, new))
    games, [problem] = saved_games()
    assert (games, file.read_bytes()) == ([], damaged)
    assert cause in str(problem)


def test_a_game_whose_record_was_deleted_is_gone_without_complaint():
    evening = Evening()
    evening.auction()
    evening.kill()
    evening.record_file.unlink()
    assert saved_games() == ([], [])


def test_saved_games_are_listed_latest_first():
    evenings = [Evening() for _ in range(3)]
    for evening, moment in zip(evenings, (200, 300, 100), strict=True):
        evening.start()
        os.utime(evening.record_file, (moment, moment))
    assert [game.played for game in saved_games()[0]] == [300, 200, 100]


def test_stopping_for_tonight_tells_everyone_and_can_be_resumed():
    guests = Evening().auction()
    guests[0].do(r.Adjourn())
    assert {guest.parted for guest in guests} == {GoodbyeReason.ADJOURNED}
    assert guests[0].evening.time.pending == []
    assert bring_back(guests)[1].view == guests[1].view


def test_ending_now_scores_the_quartets_so_far_and_is_kept_as_ended_early():
    evening = instant()
    ann, _, _ = evening.start()
    while not any(ann.view.scores):
        evening.play_on(1)
    scores = ann.view.scores
    ann.do(r.EndNow())
    outcome = record.read(evening.record_file).outcome()
    assert (outcome.scores, outcome.phase.early) == (scores, True)
    assert [saved.game for saved in saved_games()[0]] == [None]


@DISKS
@pytest.mark.parametrize("moves_before", [None, 20], ids=["from the start", "mid-game"])
def test_on_a_failing_disk_the_owner_can_play_on_unsaved_until_it_is_mended(code, moves_before):
    evening = instant()
    guests = evening.seat()
    if moves_before:
        guests[0].do(r.Start())
        evening.play_on(moves_before)
    with failing_disk(code):
        guests[0].ask(r.Start())
        while not guests[0].table.hold:
            evening.play_on(1)
        guests[0].do(r.PlayUnsaved())
        evening.play_on(20)
        evening.table.retry_saving()
    assert [guest.table.saving for guest in guests] == [False] * 3
    evening.table.retry_saving()
    assert [what for what, _ in guests[1].notices] == [
        Happening.NOT_SAVING,
        Happening.PLAYING_UNSAVED,
        Happening.SAVING_AGAIN,
    ]
    evening.play_on(5)
    evening.kill()
    assert bring_back(guests)[1].view == guests[1].view


def test_a_record_deleted_in_mid_game_is_written_again():
    evening = Evening()
    _, boris, _ = evening.auction()
    evening.record_file.unlink()
    boris.play(Bid(10))
    evening.table.retry_saving()
    assert record.read(evening.record_file).outcome() == evening.table.match.game


def test_a_game_that_is_not_saved_cannot_be_stopped_for_tonight():
    ann, boris, _ = Evening().auction()
    with failing_disk():
        boris.play(Bid(10))
        assert ann.ask(r.Adjourn()) == Denial.NOT_SAVED
    ann.do(r.Adjourn())
    assert saved_games()[0][0].game.phase.price == 10


@pytest.mark.parametrize("then", ["retry_saving", "close"])
def test_a_game_that_ended_unsaved_is_written_even_after_the_next_has_begun(then):
    evening = Evening()
    ann, _, _ = evening.auction()
    first = evening.record_file
    with failing_disk():
        ann.do(r.EndNow())
        ann.do(r.Start())
    evening.table.retry_saving() if then == "retry_saving" else evening.table.close(None)
    assert record.read(first).outcome().phase.early
    assert [game.table.record for game in saved_games()[0]] == [evening.record_file.name]


def test_a_host_that_could_take_no_lock_never_overwrites_one_that_did():
    guests = Evening().auction()
    guests[0].evening.kill()
    with failing_disk():
        unlocked = Evening.resumed()
    _, boris, _ = bring_back(guests)
    boris.play(Bid(10))
    unlocked.table.retry_saving()
    assert record.read(unlocked.record_file).outcome().phase.price == 10

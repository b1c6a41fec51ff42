"""What was seen is saved, however slow or full the disks are."""

import os
from pathlib import Path

import pytest

from kuhhandel import record, rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import Denial, GoodbyeReason, Happening
from kuhhandel.protocol.news import Hold, Notice
from kuhhandel.rules import Auction, Bid, Pass
from kuhhandel.system.files import spare_home
from kuhhandel_server.storage.resuming import saved_games
from tests.support.disks import DISKS, bring_back, failing_disk
from tests.support.fake_table import Evening, instant


def slow_disk(evening):
    """The syncs that have begun. Calling one lets it finish."""
    syncs = []
    evening.time.in_thread = lambda work, then: syncs.append(lambda: then(work()))
    return syncs


def test_nobody_hears_of_a_move_until_it_is_synced_not_even_by_reconnecting():
    ann, boris, cleo = Evening().start()
    syncs, overheard = slow_disk(ann.evening), []
    ann.evening.table.broadcaster.listeners.append(overheard.append)
    ann.do(move := r.Play(0, Auction(), number=7))
    ann.do(move)
    assert overheard == []
    cleo = cleo.come_back()
    assert [(each.events, each.bidding) for each in (ann, boris, cleo)] == [([], False)] * 3
    syncs.pop()()
    assert [len(each.events) for each in (ann, boris, cleo)] == [1] * 3
    assert (7 in ann.heard[-1].counted, syncs) == (True, [])


def test_a_bid_and_a_pass_wait_for_no_sync():
    ann, boris, cleo = Evening().auction()
    syncs = slow_disk(ann.evening)
    boris.play(Bid(10))
    cleo.play(Pass())
    assert (len(ann.events), syncs) == (3, [])


def test_a_bid_cannot_slip_in_behind_a_hammer_that_is_being_synced():
    ann, boris, cleo = Evening().auction()
    boris.play(Bid(10))
    syncs = slow_disk(ann.evening)
    ann.evening.time.advance(20)
    cleo.play(Bid(20))
    syncs.pop()()
    assert (type(ann.view.phase), ann.view.phase.price) == (rules.Deciding, 10)
    assert any(getattr(news, "reason", None) == Denial.STALE for news in cleo.heard)


def test_a_failed_sync_is_a_failed_save(monkeypatch):
    def fail(_):
        raise OSError("input/output error")

    ann, boris, _ = Evening().start()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        ann.play(Auction())
    assert (boris.table.hold, boris.events) == (Hold.NO_ROOM, [])
    ann.evening.table.retry_saving()
    assert (boris.table.hold, boris.bidding) == (None, True)


@DISKS
@pytest.mark.parametrize("moves_before", [0, 20])
def test_play_goes_on_in_the_spare_folder_and_resumes_from_there(home, code, moves_before):
    guests = (evening := instant()).seat()
    if moves_before:
        guests[0].do(r.Start())
        evening.play_on(moves_before)
    with failing_disk(code, only=home):
        guests[0].ask(r.Start())
        evening.play_on(20)
        evening.kill()
        back = bring_back(guests)
        assert (back[1].view, back[1].table.saving) == (guests[1].view, True)
    back[0].evening.table.retry_saving()
    assert record.read(evening.record_file).outcome() == evening.table.match.game
    assert list(spare_home().glob("*/*.json*")) == []


def test_with_no_room_anywhere_the_table_holds_and_a_kill_loses_nothing_seen():
    ann, boris, cleo = guests = Evening().auction()
    with failing_disk():
        boris.play(Bid(10))
        ann.evening.time.advance(3600)
    assert (cleo.table.hold, cleo.table.saving, cleo.view.phase.price) == (Hold.NO_ROOM, False, 0)
    ann.evening.kill()
    assert bring_back(guests)[2].view == cleo.view


def test_the_move_that_found_no_room_counts_once_there_is_some():
    ann, boris, cleo = Evening().auction()
    with failing_disk():
        boris.play(Bid(10))
    ann.evening.table.retry_saving()
    assert (cleo.table.hold, cleo.view.phase.price, cleo.countdown.running) == (None, 10, True)


def test_after_playing_unsaved_everyone_is_told_how_far_the_game_went_back():
    ann, boris, cleo = guests = Evening().auction()
    with failing_disk():
        boris.play(Bid(10))
        ann.do(r.PlayUnsaved())
        cleo.play(Bid(20))
    assert (cleo.table.hold, cleo.table.saving) == (None, False)
    ann.evening.kill()
    ann, boris = bring_back(guests[:2])
    for guest in (ann, boris):
        guest.do(r.SawFurther(3))
    late = cleo.come_back(ann.evening)
    assert [told for told in late.told if getattr(told, "moves", 0)] == [
        Notice(Happening.WENT_BACK, "Ann", moves=2)
    ]


def test_nobody_can_say_that_a_game_went_back_which_was_never_resumed():
    ann, boris, _ = Evening().auction()
    boris.do(r.SawFurther(99))
    assert ann.notices == []


def test_guests_get_a_goodbye_from_a_game_that_cannot_be_resumed():
    with failing_disk():
        ann, _, _ = Evening().start()
        ann.evening.table.close(None)
    assert ann.parted == GoodbyeReason.CLOSED


def test_a_game_that_ended_in_the_spare_folder_does_not_come_back_from_a_read_only_home(home):
    def unlink(file, real=Path.unlink, **options):
        if file.is_relative_to(home):
            raise PermissionError(file)
        real(file, **options)

    ann, _, _ = Evening().auction()
    with failing_disk(only=home), pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "unlink", unlink)
        ann.do(r.EndNow())
        ann.evening.table.close(GoodbyeReason.CLOSED)
        assert saved_games() == ([], [])
        assert len(list(home.glob("tables/*.json"))) == 1

"""Tonight's score outlasts its host."""

import os

import pytest

from kuhhandel.protocol import requests as r
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.rules import Animal, Variant
from kuhhandel_server.storage.resuming import saved_games
from tests.support.disks import bring_back
from tests.support.fake_table import instant


def after_a_game(**options):
    evening = instant(variant=Variant((Animal.COW, Animal.PIG, Animal.DONKEY)), cards=(), **options)
    guests = evening.start(3, bots=1)
    evening.play_on()
    assert (guests[0].table.games_played, any(p.wins for p in guests[0].table.players)) == (1, True)
    return guests


@pytest.mark.parametrize("playing", [False, True], ids=["between games", "in the next game"])
def test_a_killed_host_comes_back_as_the_same_table(playing):
    ann, boris, cleo = guests = after_a_game()
    for command in (r.SetHeadStart(cleo.id, True), r.MoveToSeat(cleo.id, 0), r.HandOver(boris.id)):
        ann.do(command)
    if playing:
        boris.do(r.Start())
    ann.evening.kill()

    def seen(table):
        scores = [(each.name, each.wins, each.points) for each in table.players]
        return table.id, table.playing, table.games_played, table.variant, table.mine, scores

    assert seen(bring_back(guests)[1].table) == seen(boris.table)


def test_whoever_sits_a_game_out_keeps_their_score_through_a_resume():
    guests = after_a_game()
    best = max(guests, key=lambda guest: guest.table.players[guest.table.seat].points)
    points = best.table.players[best.table.seat].points
    best.do(r.Leave())
    best.evening.kill()
    [back] = bring_back([best])
    assert back.table.players[back.table.seat].points == points > 0


def test_a_table_that_starts_by_itself_does_not_on_being_resumed_between_games():
    ann, _, _ = guests = after_a_game()
    ann.evening.table.settings.starts_at = 4
    ann.evening.table.refresh()
    ann.evening.kill()
    assert not bring_back(guests)[0].table.playing


def test_a_table_that_was_closed_between_games_leaves_nothing_to_continue(home):
    after_a_game()[0].evening.table.close(GoodbyeReason.CLOSED)
    assert list(home.glob("tables/*")) == []


def test_yesterdays_lobby_is_not_offered(home):
    after_a_game()[0].evening.kill()
    [saved], _ = saved_games()
    os.utime(saved.file, (0, saved.played - 13 * 3600))
    assert (saved_games(), saved.file.exists()) == (([], []), False)

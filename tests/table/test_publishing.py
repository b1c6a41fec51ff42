"""However much a request sets off, each client is sent the outcome once."""

from random import Random

import pytest

from kuhhandel.protocol import requests as r
from kuhhandel.protocol.news import Story, TableState, Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Bid, Pass
from tests.support.any_request import any_request
from tests.support.fake_table import Evening, instant


def sent_to(guest, action):
    start = len(guest.heard)
    action()
    return [type(message).__name__ for message in guest.heard[start:]]


def test_starting_sends_the_story_the_table_and_the_view_once_each():
    ann, boris, _ = Evening().seat()
    assert sent_to(boris, lambda: ann.do(r.Start())) == ["Story", "TableState", "Update"]


def test_a_game_that_starts_by_itself_is_sent_once_too():
    evening = Evening(starts_at=3)
    ann, _ = evening.seat(2)
    assert sent_to(ann, lambda: evening.join("Cleo")) == ["Notice", "Story", "TableState", "Update"]


def test_a_bid_sends_one_update():
    ann, boris, _ = Evening().auction()
    assert sent_to(ann, lambda: boris.play(Bid(10))) == ["Update"]


def test_a_table_that_a_listener_closes_is_left_with_no_timer():
    evening = instant()
    _, boris, _ = evening.auction()
    evening.table.broadcaster.listeners.append(lambda _: evening.table.close(None))
    boris.play(Bid(10))
    assert (evening.table.closed, evening.time.pending) == (True, [])


def test_the_last_pass_and_the_hammer_are_one_update():
    ann, boris, cleo = instant().auction()
    boris.play(Pass())
    assert sent_to(ann, lambda: cleo.play(Pass())) == ["Update"]
    assert not ann.bidding


def test_a_request_that_changes_nothing_sends_nothing():
    ann, boris, _ = Evening().auction()
    assert sent_to(boris, lambda: ann.do(r.SetPace(Pace.NORMAL))) == []


@pytest.mark.parametrize("seed", range(4))
def test_no_request_sends_the_table_or_the_view_twice(seed):
    evening, random = Evening(seed=seed), Random(seed)
    guests = evening.start()
    for _ in range(300):
        guests = [each if each.parted is False else evening.join("New") for each in guests]
        before = [len(each.heard) for each in guests]
        guest = random.choice(guests)
        guest.ask(any_request(guest, random))
        for each, start in zip(guests, before, strict=True):
            kinds = [type(message) for message in each.heard[start:]]
            # Whoever is given a seat is first told all that they have missed.
            assert max(kinds.count(TableState), kinds.count(Update)) <= 1 + (Story in kinds)

"""Whatever people send, whenever, the table neither crashes nor gets stuck."""

from random import Random

import pytest

from kuhhandel import record, rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.pace import Pace
from kuhhandel.text import likeness
from tests.support.fake_table import NAMES, Evening
from tests.support.playing import random_move, random_variant


def any_request(guest, random):
    pick = random.choice
    members = [each.id for each in guest.table.players + guest.table.spectators] + [999]
    cards = tuple(random.choices((0, 10, 50, 7, 500), k=random.randrange(3)))
    move = pick(
        [
            *(
                kind()
                for kind in (rules.Auction, rules.Pass, rules.Hammer, rules.Sell, rules.Accept)
            ),
            *(kind(cards) for kind in (rules.Buy, rules.Pay, rules.Counter, rules.Reoffer)),
            rules.Bid(random.randrange(0, 400, 5)),
            rules.Challenge(random.randrange(5), pick(list(rules.Animal)), cards),
        ]
    )
    if guest.view and random.random() < 0.6:
        sensible = guest.view.prompt and random.random() < 0.7
        return guest.answer(random_move(guest.view, random) if sensible else move)
    return pick(
        [
            *(r.Beat(), r.Peek(), guest.hello, r.Sit(), r.Sit(), r.Leave(), r.Start(), r.Start()),
            *(r.Say("hi"), r.Taunt(1), r.Pause(True), r.Pause(False), r.Pause(False), r.EndNow()),
            *(kind(pick(members)) for kind in (r.Remove, r.LetBack, r.HandOver, r.StandIn)),
            r.Play(random.randrange(9), move),
            r.GiveSeat(pick(members), pick(members)),
            r.AddBot(pick(["easy", "wizard"])),
            r.SetPace(pick(list(Pace))),
            r.SetHouseRules(rules.HouseRules(pick([True, False]), pick([None, 5]))),
            r.SetVariant(random_variant(6, random)),
            r.SetHeadStart(pick(members), pick([True, False])),
            r.MoveToSeat(pick(members), random.randrange(6)),
            *(r.SetWeb(True), r.SkipMoment(), r.TimeUp(random.randrange(9))),
        ]
    )


def stir(evening, random):
    here = [guest for guest in evening.guests if guest.parted is False]
    luck = random.random()
    if luck < 0.03 or not here:
        how = {"watch": luck < 0.005, "bot": luck > 0.025, "local": luck < 0.01}
        evening.join(random.choice(NAMES), **how)
    elif luck < 0.06:
        random.choice(here).drop()
    elif luck < 0.1:
        random.choice(evening.guests).come_back()
    elif luck < 0.17:
        evening.time.advance(random.choice([0, 1, 3, 3, 61]))
    else:
        guest = random.choice(here)
        guest.ask(any_request(guest, random))


@pytest.mark.parametrize("seed", range(12))
def test_any_requests_leave_a_table_that_is_whole_and_can_finish_its_game(seed):
    evening, random = Evening(seed=seed, starts_at=3 if seed % 4 == 0 else None), Random(seed)
    table = evening.table
    evening.seat()[0].ask(r.Start())
    for _ in range(400):
        stir(evening, random)
        players = table.seating.players
        assert len({likeness(each.name) for each in players}) == len(players) <= rules.MOST_PLAYERS
        present = any(p.link and p.kind == MemberKind.PERSON for p in players)
        assert (table.seating.owner in players) == present
    match = table.match or table.finished
    assert record.read(evening.record_file).outcome() == match.game
    # Everyone hands their seat to a bot, which must be enough to reach the end.
    for guest in list(evening.guests):
        guest.come_back().ask(r.Leave())
    evening.time.advance(100_000)
    assert match.over

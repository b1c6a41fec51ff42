"""Requests at random, sensible or not."""

from msgspec.structs import astuple

from kuhhandel import rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.pace import Pace
from tests.support.playing import random_move, random_variant


def any_request(guest, random):
    pick = random.choice
    members = [each.id for each in guest.table.players + guest.table.spectators] + [999]
    claims = guest.table.claims * 9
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
            *(r.ClaimSeat(pick(members)), r.ClaimSeat(pick(members)), r.ClaimSeat()),
            *(r.AnswerClaim(*astuple(each)[:2], pick([True, True, False])) for each in claims),
            *(r.Rename(pick(["Ann", "Zoe", ""])), r.Reading(pick([True, False]))),
            r.AddBot(pick(["easy", "wizard"])),
            r.SetPace(pick(list(Pace))),
            r.SetHouseRules(rules.HouseRules(pick([True, False]), pick([None, 5]))),
            r.SetVariant(random_variant(6, random)),
            r.SetHeadStart(pick(members), pick([True, False])),
            r.SetHints(pick(members), pick([True, False])),
            r.MoveToSeat(pick(members), random.randrange(6)),
            *(r.SetWeb(True), r.SkipMoment(), r.TimeUp(random.randrange(9))),
        ]
    )

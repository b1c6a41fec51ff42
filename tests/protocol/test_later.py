"""A client skips a later host's decoration, and stops at what it would get wrong."""

import msgpack
import msgspec
import pytest

from kuhhandel import rules
from kuhhandel.protocol.codec import news_reader
from kuhhandel.protocol.codes import Parting
from kuhhandel.protocol.news import (
    Goodbye,
    Hold,
    MemberKind,
    Profile,
    Said,
    Story,
    TableState,
    Update,
)
from kuhhandel.rules.events import Passed

HELLO = Said("Ann", 0, "hello")
TABLE = TableState("t", "Kitchen", 0, 0, (Profile(0, "Ann"),))
VIEW = rules.view_for(rules.new_game(3), 0)
DECORATION = [
    {"type": "fanfare", "notes": [1, 2]},
    {"type": "notice", "what": "sneezed", "name": "Ann"},
    {"type": "said", "name": "Ann", "seat": 0, "taunt": 99},
]


def read(*messages):
    return list(news_reader().feed(b"".join(map(msgspec.msgpack.encode, messages))))


def changed(message, **fields):
    return msgpack.unpackb(msgspec.msgpack.encode(message), strict_map_key=False) | fields


@pytest.mark.parametrize("unknown", DECORATION, ids=str)
def test_unknown_decoration_is_skipped_wherever_it_stands(unknown):
    assert read(unknown, HELLO) == [HELLO]
    assert read(Story("g", (unknown, HELLO))) == [Story("g", (HELLO,))]
    assert read(Update(VIEW, (unknown, Passed(1)))) == [Update(VIEW, (Passed(1),))]


def test_an_unknown_taunt_shows_its_text():
    assert read(changed(HELLO, taunt=99)) == [HELLO]


def test_an_unknown_hold_still_holds_and_an_unknown_kind_of_player_is_a_program():
    players = [changed(TABLE.players[0], kind="ghost")]
    [table] = read(changed(TABLE, hold="tea_break", players=players))
    assert (table.hold, table.players[0].kind) == (Hold.PAUSED, MemberKind.PROGRAM)


ESSENTIAL = {
    "goodbye": {"type": "goodbye", "reason": "flooded"},
    "phase": Update(changed(VIEW, phase={"type": "napping"})),
    "prompt": Update(changed(VIEW, prompt={"type": "may_nap"})),
    "animal": Update(changed(VIEW, herds=[{"yak": 1}, {}, {}])),
    "house rule": changed(TABLE, house_rules={"no_bluffs": True}),
    "variant": changed(TABLE, variant={"jokers": 2}),
    "pace": changed(TABLE, pace="glacial"),
    "marked message": DECORATION[0] | {"essential": True},
    "marked notice": Story("g", (DECORATION[1] | {"essential": True},)),
}


@pytest.mark.parametrize("unknown", ESSENTIAL.values(), ids=ESSENTIAL)
def test_what_cannot_be_skipped_asks_for_an_upgrade(unknown):
    assert read(unknown) == [Goodbye(Parting.OLDER_CLIENT)]

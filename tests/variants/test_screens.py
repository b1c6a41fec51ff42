"""Snapshots of choosing a game, with six long names."""

import pytest

from kuhhandel import rules
from kuhhandel.protocol.news import MemberKind, Profile
from kuhhandel.protocol.pace import Pace
from kuhhandel_client import i18n
from tests.support.languages import ON_SCREEN
from tests.support.screens.puppets import LONG_NAMES
from tests.support.screens.terminal_puppets import seated

NAMES = (*LONG_NAMES[:5], "Wilhelmine Sonnensch")
EVERY_RULE = {
    "variant": rules.Variant(rules.SHORT_DECK, "once", True, (2, 5)),
    "house_rules": rules.HouseRules(True, 120),
    "pace": Pace.RELAXED,
    "games_played": 3,
    "players": (
        *(Profile(n, name, wins=n % 2, points=2610 * n) for n, name in enumerate(NAMES[:5])),
        Profile(5, NAMES[5], MemberKind.BOT, "normal", wins=1, points=900),
    ),
}
TWO = {
    "variant": rules.CLASSIC,
    "games_played": 0,
    "players": (Profile(0, NAMES[0]), Profile(1, NAMES[1])),
}
STEPS = {
    "every rule": (EVERY_RULE, ()),
    "all the rules": ({}, ("r",)),
    "head start": ({}, ("r", "v")),
    "seat order": ({}, ("m",)),
    "rules page": ({}, ("?",)),
    "two people": (TWO, ()),
}


@pytest.mark.parametrize("language", ON_SCREEN)
async def test_in_the_lobby(home, snapshot, language):
    i18n.speak(language)
    async with seated(home, None, NAMES) as (me, table):
        for name, (changes, keys) in STEPS.items():
            await table.change(**changes)
            await me.press(*keys)
            assert me.overflowing() == []
            assert me.text == snapshot(name=name)
            await me.press(*["escape"] * bool(keys))

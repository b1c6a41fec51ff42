"""Whatever people send, whenever, the table neither crashes nor gets stuck."""

from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import record, rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.news import MemberKind
from kuhhandel.text import likeness
from tests.support.any_request import any_request
from tests.support.fake_table import NAMES, Evening


def stir(evening, random):
    here = [guest for guest in evening.guests if guest.parted is False]
    luck = random.random()
    if luck < 0.03 or not here:
        how = {"watch": luck < 0.005, "bot": 0.025 < luck < 0.03, "local": luck < 0.01}
        evening.join(random.choice(NAMES), **how)
    elif luck < 0.06:
        random.choice(here).drop()
    elif luck < 0.1:
        guest = random.choice(evening.guests)
        hello = replace(guest.hello, take_back=luck < 0.07, returning=luck > 0.09)
        evening.knock(hello, guest.origin, guest.local)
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
        links = [each.link for each in table.seating.members if each.link]
        assert len(links) == len(set(links))
        for guest in (each for each in links if each.view and table.match):
            assert guest.view.seat == table.seating.seat_of(table.seating.by_link(guest))
    match = table.match or table.finished
    assert record.read(evening.record_file).outcome() == match.game
    # Everyone hands their seat to a bot, which must be enough to reach the end.
    for guest in {each.hello.token: each for each in evening.guests}.values():
        evening.knock(replace(guest.hello, take_back=True), guest.origin).ask(r.Leave())
    evening.time.advance(100_000)
    assert match.over

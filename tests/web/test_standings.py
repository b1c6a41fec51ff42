"""A guest sees the standings of those at the table, and nothing of other people's games."""

import json
from datetime import date

from kuhhandel.protocol.requests import EndNow, Start
from kuhhandel.record.standings import summarise
from kuhhandel_client.play.visit.table_standings import standings_after
from kuhhandel_client.storage.merged_names import merge
from tests.support.browser.kit import seated
from tests.support.records import game, keep, text, whole

TODAY = str(date.today())


def played(*names, seed=0, day=TODAY):
    key = f"{' '.join(names)} {day}"
    keep(key, text(whole(seed), names, id=key, date=day, table="Secret garden"))


def test_games_in_which_no_two_of_them_met_change_nothing():
    tonight = summarise(game(whole(), id="tonight", date=TODAY))
    played("Zelda", "Boris", "Ann", seed=1)
    before = standings_after(tonight)
    assert {each.name: each.games for each in before.totals} == {"Ann": 2, "Boris": 2, "Cleo": 1}
    played("Zelda", "Yuri", "Xavier", day=f"{TODAY[:4]}-01-01")
    played("Ann", "Zelda", "Yuri")
    played("Ann", "Boris", "Cleo", day="2019-01-01")
    assert standings_after(tonight) == before


def test_a_merged_name_counts_but_only_tonights_is_shown():
    played("Ann", "Boris", "Cleopatra Smith")
    merge("Cleo", "Cleopatra Smith")
    found = standings_after(summarise(game(whole(), id="tonight", date=TODAY))).totals
    assert {each.name: each.games for each in found} == {"Ann": 2, "Boris": 2, "Cleo": 2}


async def test_a_phone_and_the_television_are_sent_those_at_the_table_alone(evening):
    played("Ann", "Boris", "Zelda")
    played("Ann", "Zelda", "Yuri")
    host = await evening.host(bots=1)
    ann = await evening.player(host, "Ann")
    phone, television = await evening.tab("Boris"), await evening.tab(television=True)
    await seated(host, "Boris")
    await television.sees("Boris")
    ann.send(Start())
    await ann.until(lambda: ann.view)
    ann.send(EndNow())
    for tab in phone, television:
        await tab.sees("Standings after 1 game together")
        assert {row["name"] for row in tab.view["standings"]["rows"]} == {"Ann", "Boris"}
        sent = json.dumps(tab.heard)
        assert [word for word in ("Zelda", "Yuri", "Secret garden") if word in sent] == []

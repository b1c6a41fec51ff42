import pytest
from click.testing import CliRunner

from kuhhandel.record import GameKind
from kuhhandel.record.standings import Spellings, Summary
from kuhhandel_client.cli import solo
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.play.home import starting
from kuhhandel_client.play.setup.levels import level_choices, suggest
from kuhhandel_client.storage.history import History, PastGame
from tests.support.screens.key_check import misleading_keys
from tests.support.screens.pages import reader


def game(levels, won, name="Ann", kind=GameKind.SOLO, early=False):
    players, winners = ("Berta", "Otto", name), (2 if won else 0,)
    return Summary("", "", "", players, (0, 0, 0), winners, True, early, kind, (*levels, None), 10)


def games(level, results):
    return [game((level, level), won=result == "+") for result in results]


@pytest.mark.parametrize(
    ("past", "suggested"),
    [
        ([], None),
        (games("normal", "+"), None),
        (games("normal", "++"), "clever"),
        (games("normal", "-++"), "clever"),
        (games("normal", "--+++"), None),
        (games("cunning", "---+"), "clever"),
        (games("hard", "+++"), None),
        (games("easy", "---"), None),
        (games("clever", "-") + games("normal", "+++"), None),
        ([game(("easy", "cunning"), won=True)] * 2, "hard"),
    ],
)
def test_two_wins_in_three_suggest_a_level_up_and_three_losses_one_down(past, suggested):
    found = suggest(past, "ann")
    assert (found and found.level) == suggested


@pytest.mark.parametrize(
    "other", [{"name": "Boris"}, {"kind": GameKind.LESSON}, {"early": True}], ids=str
)
def test_only_the_players_own_whole_solo_games_count(other):
    assert suggest([game(("easy", "easy"), won=True, **other)] * 3, "Ann") is None


def test_each_level_has_its_stars_for_a_key():
    levels = level_choices(print)
    assert [(each.key, each.detail) for each in levels] == [(str(n), "★" * n) for n in range(1, 6)]


async def test_solo_mixes_levels_and_offers_the_next_one_up(tmp_path, monkeypatch):
    past = History([PastGame(tmp_path, each) for each in games("normal", "++")], Spellings(), [])
    monkeypatch.setattr(starting.Archive, "history", lambda self: past)
    async with reader(tmp_path) as me:
        starting.plan_solo(me.entrance, OwnTables())
        await me.sees("Try ★★★ Won lately at ★★: 2 of 2")
        assert not misleading_keys(me.page)
        await me.press("n", "m", "2", "escape")
        await me.sees("Their level mixed")
        await me.press("s")
        await me.until(lambda: me.visitor.visit and me.session.view)
        assert [each.level for each in me.session.table.players] == ["clever", "cunning", None]
        assert me.visitor.settings.solo_levels == ("clever", "cunning")


@pytest.mark.parametrize(
    ("stored", "shown"),
    [(("hard",) * 3, "hard ★★★★★"), (("hard",) * 6, "normal ★★"), (("wise", "wise"), "normal ★★")],
)
async def test_solo_remembers_its_last_bots_if_they_can_still_play(tmp_path, stored, shown):
    async with reader(tmp_path, solo_levels=stored) as me:
        starting.plan_solo(me.entrance, OwnTables())
        assert me.choice("Their level").detail == shown


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--level easy,wise", "'wise' is not one of"),
        ("--level easy,easy,easy,easy,easy,easy", "at most 5"),
        ("--bots 2 --level easy,easy,hard", "more levels than"),
    ],
)
def test_a_wrong_mix_of_levels_is_explained(flags, told):
    result = CliRunner().invoke(solo.solo, flags.split())
    assert result.exit_code == 2
    assert told in result.output

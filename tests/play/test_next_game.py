"""A player who was cut off at the end of one game, and is back during the next."""

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Hold, Notice, Profile, Said, Story, Update
from kuhhandel.rules.events import GameOver
from tests.support.screens.pages import seated
from tests.support.screens.puppets import position


async def find_the_next_game(table, players, **changes):
    table.game, table.table = position(players=len(players)), replace(table.table, **changes)
    await table.tell(Story("next", ()))
    await table.change(players=players)


async def test_the_old_table_can_still_be_drawn_while_a_larger_one_waits_for_its_players(home):
    async with seated(home, position()) as (me, table):
        four = (*table.table.players, Profile(3, "Dima", away=True))
        await find_the_next_game(table, four, hold=Hold.GATHERING)
        assert "Waiting for players to return" in me.text
        await table.tell(Update(rules.view_for(table.game, 0)))
        assert "Away: Dima" in me.text


async def test_a_question_about_ending_one_game_cannot_end_the_next(home):
    async with seated(home, position()) as (me, table):
        await me.press("m", "n")
        assert "The game ends for good" in me.text
        await find_the_next_game(table, table.table.players)
        await table.tell(Update(rules.view_for(table.game, 0)))
        await me.press("y")
        assert table.sent == []


async def test_the_lobby_keeps_the_last_games_talk_but_not_its_notices(home):
    async with seated(home, None) as (me, table):
        during = Notice(Happening.PAUSED, "Boris"), Said("Cleo", 2, "Well played")
        since = Notice(Happening.JOINED, "Dima")
        await table.tell(Story("last", (*during, GameOver((10, 0, 0), (0,), early=False), since)))
        assert me.view.log.told == [during[1], since]

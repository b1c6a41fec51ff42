"""The three cards that greet a newcomer in the lobby."""

from contextlib import asynccontextmanager

import pytest

from kuhhandel import rules
from kuhhandel.protocol.news import Update
from kuhhandel_client.play.lobby.page import LobbyPage
from kuhhandel_client.play.table.page import TablePage
from kuhhandel_client.storage.tickets import Ticket, new_token
from tests.support.screens.key_check import misleading_keys
from tests.support.screens.pages import reader
from tests.support.screens.puppets import NAMES, Puppets, position


@asynccontextmanager
async def lobby(home, watch=False, **settings):
    async with reader(home, "Boris", **settings) as me:
        me.entrance.watch = watch
        me.host = Puppets(None, NAMES, 1)
        me.host.watcher = me
        me.entrance.enter(me.host, Ticket(new_token(), "Boris"))
        await me.until(lambda: me.visitor.pages)
        yield me


async def test_a_newcomer_is_shown_three_cards_once_and_can_ask_for_them_again(home):
    async with lobby(home, tips=True) as me:
        for picture, words in (("cow", "multiplied"), ("hammer", "change"), ("palm", "Zeros")):
            assert (me.view.picture, words in me.view.text) == (picture, True)
            await me.press("enter")
        assert isinstance(me.page, LobbyPage)
    async with lobby(home, tips=True) as me:
        assert isinstance(me.page, LobbyPage)
        assert not misleading_keys(me.page)
        await me.press("d")
        assert me.view.menu.title == "1/3 · Collect quartets"


@pytest.mark.parametrize("settings", [{"tips": False}, {"tips": True, "tips_seen": ("bid",)}])
async def test_whoever_has_played_or_wants_no_tips_goes_straight_to_the_lobby(home, settings):
    async with lobby(home, **settings) as me:
        assert isinstance(me.page, LobbyPage)


async def test_a_screen_that_only_watches_is_not_covered_by_the_cards(home):
    async with lobby(home, watch=True, tips=True) as me:
        assert isinstance(me.page, LobbyPage)


async def test_the_start_of_the_game_takes_the_cards_away(home):
    async with lobby(home, tips=True) as me:
        await me.host.change(playing=True)
        await me.host.tell(Update(rules.view_for(position(), 1)))
        assert list(map(type, me.visitor.pages)) == [TablePage]

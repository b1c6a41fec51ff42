import gc
import weakref
from unittest.mock import Mock

import pytest
from rich.cells import cell_len

from kuhhandel.protocol import requests
from kuhhandel.protocol.news import Hold, Profile, Said
from kuhhandel.rules import Animal, Auction, Bid, Challenge, Counter, Hammer, Pass
from tests.support.screens.terminal_puppets import position, seated

COWS = [{"cow": 1}, {"cow": 1}]


async def test_one_key_hides_every_trace_of_your_money(home):
    game = position(turn=0, herds=COWS, hands=[(200, 500), (100,)])
    async with seated(home, game) as (ann, table):
        await table.play(0, Challenge(1, Animal.COW, (200, 500)))
        await table.play(1, Counter((100,)))
        assert "(private) You give 700" in ann.text
        await ann.press("*")
        assert not any(secret in ann.text for secret in ("700", "200", "100 ", "private"))
        await ann.press("l")
        assert "700" not in ann.text
        await ann.press("escape", "*")
        assert "Your money: 100" in ann.text


async def test_a_spectator_sees_no_money_and_has_no_moves(home):
    async with seated(home, position(), seat=None) as (eva, table):
        await table.play(1, Auction(Animal.COW))
        await eva.press("space", "p")
        assert "You are watching" in eva.text
        assert "money" not in eva.text
        assert table.sent == []


async def test_a_player_with_nothing_to_trade_is_told_why_they_are_skipped(home):
    game = position(herds=[{"pig": 4}, {"cow": 2}, {"cow": 2}], deck={})
    async with seated(home, game) as (ann, _):
        assert "nothing left to trade, so your turns are skipped" in ann.text


async def test_the_log_scrolls_back_to_the_start_and_stays_there(home):
    async with seated(home, position()) as (ann, table):
        for number in range(40):
            table.on_news(Said("Boris", 1, f"line {number}."))
        await ann.press("home")
        await table.tell(Said("Boris", 1, "the latest"))
        assert "line 0." in ann.text
        seen = ""
        for _ in range(40):
            seen += ann.text
            await ann.press("pagedown")
        assert all(f"line {number}." in seen for number in range(40))
        assert "the latest" in ann.text


@pytest.mark.parametrize("playing", [True, False])
async def test_what_people_type_stays_text_and_keeps_the_grid(home, playing):
    names = ("a[/x]b", "[b]B\x1b[2J\u202e\\", "山田🐄Ж{0}")
    game = position() if playing else None
    async with seated(home, game, names, table={"name": "[red]T[/"}) as (ann, table):
        await table.tell(Said(names[1], 1, "[@click=app.quit]{x}\x9b"))
        assert "[@click=app.quit]{x}" in ann.text
        assert "山田🐄Ж{0}" in ann.text
        assert not {"\x1b", "\x9b", "\u202e"} & set(ann.text)
        assert {cell_len(strip.text) for strip in ann.strips} == {80}
        await ann.press(*("m", "w") if playing else ("p",), "enter")
        assert "[b]B[2J\\" in ann.text


async def test_whoever_the_game_waits_for_is_the_first_to_be_stood_in_for(home):
    async with seated(home, position(turn=2)) as (ann, table):
        await table.change_player(1, away=True)
        await table.change_player(2, idle=True)
        assert "Cleo seems to be asleep." in ann.text
        await ann.press("m")
        assert "A bot plays until Boris is back" in ann.text
        await ann.press("b")
        assert table.sent == [requests.StandIn(2)]


async def test_the_owner_can_let_a_bot_stand_in_or_give_the_seat_away(home):
    async with seated(home, position(), table={"spectators": (Profile(7, "Eva"),)}) as (ann, table):
        await table.change_player(1, away=True, long_away=True)
        assert "Boris is away. After 30 seconds a bot can stand in." in ann.text
        await ann.press("m", "b", "m", "w", "enter")
        await ann.click("Eva takes this seat")
        assert table.sent == [requests.StandIn(1)]
        await ann.press("y")
        assert table.sent == [requests.StandIn(1), requests.GiveSeat(1, 7)]


async def test_anyone_seated_can_pause_and_resume(home):
    async with seated(home, position(), seat=2) as (cleo, table):
        await table.play(1, Auction(Animal.COW))
        await cleo.press("m")
        assert "End now" not in cleo.text
        await cleo.press("p")
        await table.change(hold=Hold.PAUSED)
        await cleo.press("space", "r")
        assert table.sent == [requests.Pause(True), requests.Pause(False)]


async def test_ending_and_adjourning_ask_first(home):
    async with seated(home, position()) as (ann, table):
        await ann.press("m", "n", "enter", "m", "s", "escape")
        assert table.sent == []
        await ann.press("m", "n", "y", "m", "s", "y")
        assert table.sent == [requests.EndNow(), requests.Adjourn()]


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+й"])
async def test_quitting_a_running_game_asks_first(home, key):
    async with seated(home, position()) as (ann, table):
        await ann.press(key, key)
        assert "The game is still on" in ann.text
        await ann.press("enter")
        assert "The game is still on" not in ann.text
        assert ann.app.is_running
        assert table.sent == []


async def test_a_lost_connection_is_explained(home):
    async with seated(home, position()) as (ann, table):
        table.close()
        await ann.sees("The connection is lost")
        assert "Your money: 90" in ann.text


async def test_a_tip_comes_with_each_new_kind_of_decision_and_only_once(home):
    async with seated(home, position(), settings={"tips": True}) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        assert "Want this animal?" in ann.text
        await ann.press("p")
        await table.play(None, Hammer())
        await table.play(2, Auction(Animal.PIG))
        assert table.moves == [Pass()]
        assert "Want this animal?" not in ann.text


@pytest.mark.parametrize("bell", [True, False])
async def test_the_title_and_the_optional_bell_call_a_player(home, bell):
    async with seated(home, position(), settings={"bell": bell}) as (ann, table):
        assert "Your move" not in ann.app._window_title
        await table.play(1, Auction(Animal.COW))
        await table.play(2, Bid(10))
        assert "Your move" in ann.app._window_title
        assert ann.app.bells == bell


@pytest.mark.parametrize("animations", [True, False])
async def test_drama_is_never_in_the_way_of_a_key_and_can_be_switched_off(home, animations):
    async with seated(home, position(), settings={"animations": animations}) as (ann, table):
        await table.play(1, Auction(Animal.DONKEY))
        await ann.press("space")
        assert table.moves == [Bid(10)]
        assert bool(ann.app.screen.page.view().show.motions) == animations


async def test_settings_take_effect_on_the_table_at_once(home):
    def papers():
        return {segment.style.bgcolor for strip in ann.strips for segment in strip}

    async with seated(home, position()) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        dark = ann.strips[4]._segments[1].style.bgcolor
        await ann.press("m", "o", "t", "p", "l", "escape")
        await ann.sees("Pferd")
        await ann.until(lambda: dark not in papers())
        assert all(character.isascii() or character.isalpha() for character in ann.text)
        assert "turns up" not in ann.text


async def test_a_closed_screen_is_not_kept_in_memory(home):
    async with seated(home, position()) as (ann, _table):
        await ann.press("l")
        picture = weakref.ref(ann.app.screen._styles_cache)
        await ann.press("escape", "m", "escape")
        gc.collect()
        assert picture() is None


async def test_a_screen_whose_page_has_closed_draws_no_more(home):
    async with seated(home, None) as (ann, table):
        lobby = ann.app.screen
        table.game = position()
        await table.change(playing=True)
        await table.play(1, Auction(Animal.COW))
        lobby.redraw = redraw = Mock()
        lobby.on_resize()
        lobby.on_screen_resume()
        redraw.assert_not_called()

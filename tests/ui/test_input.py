"""Keys and clicks on their way through the terminal. What they then do is in tests/play."""

import pytest
from textual.events import Paste

from kuhhandel.protocol.requests import EndNow, Say, Taunt
from kuhhandel.rules import Animal, Auction, Bid, Challenge, Hammer, Sell
from tests.support.screens.terminal_puppets import RICH, position, seated

COWS = [{"cow": 2, "dog": 1}, {"cow": 2}, {"dog": 1}]


def auction(home, hand=RICH, **options):
    """Boris is about to sell; Ann and Cleo may bid."""
    return seated(home, position(hands=[hand]), **options)


async def turn_up(table):
    await table.play(1, Auction(Animal.COW))


@pytest.mark.parametrize(
    ("keys", "amount"),
    [(["J"], 50), (["Л"], 100), (["kp_2", "kp_4", "kp_0", "enter"], 240), (["add"], 10)],
)
async def test_caps_lock_a_russian_layout_and_the_number_pad_bid_too(home, keys, amount):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.press(*keys)
        assert table.moves == [Bid(amount)]


async def test_bidding_by_mouse(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.click("Bid 10")
        await table.play(0, Bid(10))
        await table.play(2, Bid(20))
        for button in ("Amount…", "+100", "Bid 130"):
            await ann.click(button)
        assert table.moves == [Bid(10), Bid(130)]


async def test_typing_never_bids_and_never_hides_the_auction(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.type("tjk 50 pq")
        await table.play(2, Bid(70))
        assert "Cleo bids 70" in ann.text
        assert "jk 50 pq" in ann.text
        await ann.press("up", "down", "enter", "t", "up", "up", "enter")
        await table.until(lambda: len(table.sent) == 2)
        assert table.sent == [Say("jk 50 pq"), Taunt(1)]


async def test_keys_typed_ahead_reach_the_screen_that_the_last_one_opened(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        ann.hammer("m", "n", "y", "t", "j", "k", "enter")
        await table.until(lambda: len(table.sent) == 2)
        assert table.sent == [EndNow(), Say("jk")]


async def test_an_auction_survives_resizing(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.press("1", "2")
        await ann.pilot.resize_terminal(50, 12)
        await ann.sees("too small")
        await ann.pilot.resize_terminal(150, 45)
        await ann.sees("Your bid: 12_")
        await ann.press("0", "enter")
        assert table.moves == [Bid(120)]


async def test_a_whole_trade_by_mouse(home):
    async with seated(home, position(turn=0, herds=COWS, hands=[RICH])) as (ann, table):
        await ann.click("Dog", across=36)
        for words in ("This one", "200", "Ready", "Send"):
            await ann.click(words)
        assert table.moves == [Challenge(2, Animal.DOG, (200,))]


@pytest.mark.parametrize("detour", [("t", "x"), ("m",)], ids=["chat", "menu"])
async def test_a_repeated_enter_does_not_fall_through_what_it_closes(home, fingers, detour):
    async with seated(home, position()) as (ann, table):
        await table.play(1, Auction(Animal.PIG))
        for seat, move in (0, Bid(50)), (None, Hammer()), (1, Sell()):
            await table.play(seat, move)
        await ann.press(*detour)
        fingers.freeze()
        for _ in range(3):
            await ann.press("enter")
            fingers.wait(0.2)
        assert table.moves == []


async def test_the_buttons_of_an_auction_keep_their_places(home):
    def places():
        return [
            ann.text.split("\n")[22].index(key) for key in ("space", " j ", " k ", "0-9", " p ")
        ]

    async with auction(home) as (ann, table):
        await turn_up(table)
        at_first = places()
        await table.play(2, Bid(1230))
        assert places() == at_first


@pytest.mark.parametrize(("keys", "words"), [((), "Bid 10"), (("m",), "Pause")])
async def test_a_right_click_is_no_press(home, keys, words):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.press(*keys)
        y, row = next((y, row) for y, row in enumerate(ann.text.split("\n")) if words in row)
        await ann.pilot.click(offset=(row.index(words), y), button=3)
        await ann.settle()
        assert table.sent == []
        await ann.click(words)
        assert len(table.sent) == 1


async def test_no_key_acts_behind_a_window_that_is_too_small_but_quitting_works(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.pilot.resize_terminal(60, 20)
        await ann.sees("too small")
        await ann.press("j", "ctrl+c")
        assert table.moves == []
        assert "Go, but keep my seat" in ann.text


async def test_a_long_paste_is_cut_to_fit_the_chat(home):
    async with auction(home) as (ann, table):
        await ann.press("t", "a")
        ann.app.post_message(Paste("one\ntwo " + "x" * 300))
        await ann.settle()
        await ann.press("enter")
        assert table.sent == [Say("aone two " + "x" * 191)]

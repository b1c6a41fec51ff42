from unittest.mock import ANY

import pytest
from msgspec.structs import replace

from kuhhandel.protocol.news import Hold
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Pause, Play, Taunt
from kuhhandel.rules import Animal, Auction, Bid, Hammer, HouseRules, Pass, Sell
from tests.support.screens.pages import seated
from tests.support.screens.puppets import RICH, position


def auction(home, hand=RICH, **options):
    """Boris is about to sell; Ann and Cleo may bid."""
    return seated(home, position(hands=[hand]), **options)


async def turn_up(table):
    await table.play(1, Auction(Animal.COW))


@pytest.mark.parametrize(
    ("keys", "amount"),
    [
        (["space"], 60),
        (["j"], 100),
        (["k"], 150),
        (["2", "4", "0", "enter"], 240),
        (["plus"], 60),
        (["up", "up", "right", "down", "enter"], 160),
        (["9", "backspace", "7", "0", "enter"], 70),
    ],
)
async def test_ways_to_bid(home, keys, amount):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await table.play(2, Bid(50))
        await ann.press(*keys)
        assert table.moves == [Bid(amount)]


async def test_holding_the_key_cannot_outbid_yourself(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.press("space", "space", "k")
        await table.play(0, Bid(10))
        await ann.press("space", "j", "k", "5", "0", "enter", "escape")
        assert table.moves == [Bid(10)]
        await ann.press("r")
        assert table.moves == [Bid(10), Bid(20)]


async def test_a_price_too_new_to_have_been_seen_is_not_topped(home, fingers):
    async with auction(home) as (ann, table):
        await turn_up(table)
        fingers.freeze()
        await table.play(2, Bid(400))
        fingers.wait(0.1)
        await ann.press("space")
        assert table.moves == []
        assert "Cleo is quicker with 400" in ann.text
        fingers.wait(0.5)
        await ann.press("space")
        assert table.moves == [Bid(410)]


async def test_being_beaten_to_a_bid_says_so_and_bids_no_more(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.press("space")
        await table.play(2, Bid(10))
        await table.refuse("too_low", 10)
        assert "Cleo is quicker with 10" in ann.text
        assert table.moves == [Bid(10)]


async def test_a_bid_above_your_money_takes_another_key(home):
    async with auction(home, hand=(0, 10)) as (ann, table):
        await turn_up(table)
        await ann.press("j", "j", "space", "enter")
        assert "50 is more than you hold" in ann.text
        assert table.moves == []
        await ann.press("y")
        assert table.moves == [Bid(50)]


async def test_an_unconfirmed_bluff_that_is_overtaken_is_dropped(home):
    async with auction(home, hand=(0, 10)) as (ann, table):
        await turn_up(table)
        await ann.press("j")
        await table.play(2, Bid(90))
        await ann.press("y")
        assert table.moves == []


@pytest.mark.parametrize(
    ("typed", "why"), [("125", "multiple of 10"), ("50", "must top 50"), ("9000", "at most 4700")]
)
async def test_a_typed_bid_is_never_corrected(home, typed, why):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await table.play(2, Bid(50))
        await ann.press(*typed, "enter")
        assert why in ann.text
        assert table.moves == []


async def test_a_pass_names_the_price_it_answers(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await table.play(2, Bid(50))
        await ann.press("p")
        assert table.sent == [Play(table.game.prompt_id, Pass(), 50, ANY)]


async def test_a_sentence_typed_without_opening_the_chat_does_nothing(home, fingers):
    async with auction(home) as (ann, table):
        await turn_up(table)
        fingers.freeze()
        await ann.type("ok wait, just a sec")
        assert "To say something, press t first" in ann.text
        fingers.wait(1)
        await ann.press("space")
        assert table.moves == [Bid(10)]


async def test_no_letter_that_the_table_does_not_show_says_anything(home, fingers):
    async with auction(home) as (ann, table):
        for key in "zxvwud":
            assert not ann.page.take_key(key)
        ann.page.say("What a bargain!")
        assert table.sent == [Taunt(4)]


async def test_what_the_table_does_not_show_is_in_its_menu_and_keeps_its_key(home):
    async with auction(home) as (ann, _):
        assert [each.key for each in ann.view.commands] == ["t", "*", "m", "?"]
        await ann.press("=", "m")
        assert {"The whole log", "Sound on", "Quit"} < {c.label for c in ann.choices}


async def test_with_no_clock_the_leader_is_told_to_finish(home):
    async with auction(home, table={"pace": Pace.UNTIMED}) as (ann, table):
        await turn_up(table)
        await table.play(0, Bid(10))
        await table.play(2, Pass())
        assert "Nobody tops your 10" in ann.text
        await ann.press("enter")
        assert table.moves == [Pass()]


async def test_a_pass_does_not_let_you_outbid_a_bid_of_yours_that_is_still_on_its_way(home):
    async with auction(home) as (ann, table):
        await turn_up(table)
        await ann.press("space", "p", "j")
        assert table.moves == [Bid(10), Pass()]
        await table.play(2, Bid(10))
        await ann.press("j")
        assert table.moves[2:] == [Bid(60)]


async def test_the_key_that_ends_a_pause_does_not_go_on_to_raise_your_own_bid(home, fingers):
    async with seated(home, position(hands=[RICH])) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        await table.play(0, Bid(50))
        await table.change(hold=Hold.PAUSED)
        fingers.freeze()
        await ann.press("r")
        await table.change(hold=None)
        fingers.wait(0.2)
        await ann.press("r")
        assert table.sent == [Pause(False)]
        fingers.wait(1)
        await ann.press("r")
        assert table.moves == [Bid(60)]


async def test_hidden_money_shows_in_no_warning_or_button(home):
    game = replace(position(hands=[(10, 500)]), house=HouseRules(cash_bids=True))
    async with seated(home, game) as (ann, table):
        await ann.press("*")
        await table.play(1, Auction(Animal.COW))
        await ann.press("9", "9", "0", "enter")
        assert "You cannot bid that much" in ann.text
        for seat, move in (0, Bid(20)), (None, Hammer()), (1, Sell()):
            await table.play(seat, move)
        assert "Add …" in ann.text


async def test_a_yes_that_comes_too_late_does_not_block_the_next_bid(home, fingers):
    async with seated(home, position()) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        await ann.press(*"100", "enter")
        await table.play(2, Bid(100))
        fingers.freeze()
        await ann.press("y")
        assert "Cleo is quicker with 100" in ann.text
        fingers.wait(0.3)
        await ann.press("space")
        assert "110 is more than you hold" in ann.text


async def test_an_amount_that_a_rival_has_topped_no_longer_looks_like_a_bid(home):
    async with auction(home) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        await ann.press("5", "0")
        assert ann.choice("Bid 50").primary
        await table.play(2, Bid(60))
        assert not ann.choice("Bid 50").primary
        assert "A bid must top 60" in ann.text
        await ann.click("+10")
        assert ann.choice("Bid 70").primary

"""A slip must not spend money, and whoever means it must get through."""

import pytest

from kuhhandel.protocol import requests
from kuhhandel.protocol.news import Countdown, MemberKind, Profile, Said, Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Animal, Auction, Bid, Hammer, Pass, Pay, Sell, view_for
from kuhhandel_client.play.core.settings import greet
from kuhhandel_client.play.core.text import plain
from tests.support.screens.pages import seated
from tests.support.screens.puppets import RICH, position


async def win_an_auction(table):
    for seat, move in (1, Auction(Animal.PIG)), (0, Bid(50)), (None, Hammer()), (1, Sell()):
        await table.play(seat, move)


@pytest.mark.parametrize("gap", [0.45, 0.6])
async def test_pressing_again_as_advised_gets_through(home, fingers, gap):
    async with seated(home, position()) as (ann, table):
        fingers.freeze()
        await ann.press("enter")
        fingers.wait(0.01)
        await win_an_auction(table)
        fingers.wait(gap)
        await ann.press("enter")
        assert table.moves == []
        assert "press again" in ann.text
        fingers.wait(gap)
        await ann.press("enter")
        assert table.moves == [Pay((50,))]


async def test_someone_hammering_a_key_is_told_to_let_go(home, fingers):
    async with seated(home, position()) as (ann, table):
        fingers.freeze()
        await ann.press("enter")
        fingers.wait(0.01)
        await win_an_auction(table)
        fingers.wait(0.2)
        await ann.press("enter")
        assert "Let go for a second" in ann.text


async def test_a_key_carried_over_from_a_dialog_is_not_ignored_for_ever(home, fingers):
    async with seated(home, position()) as (ann, table):
        await win_an_auction(table)
        await ann.press("?")
        fingers.freeze()
        for _ in range(2):
            await ann.press("enter")
            fingers.wait(0.6)
        assert table.moves == []
        await ann.press("enter")
        assert table.moves == [Pay((50,))]


@pytest.mark.parametrize("pace", [Pace.NORMAL, Pace.UNTIMED])
@pytest.mark.parametrize("hand", [RICH, ()], ids=["rich", "bluffing"])
@pytest.mark.parametrize("place", range(4))
async def test_clicking_one_place_again_and_again_bids_at_most_once(home, place, hand, pace):
    async with seated(home, position(hands=[hand]), table={"pace": pace}) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        for _ in range(5):
            made = len(table.moves)
            for choice in ann.view.choices:
                if choice.place == place:
                    ann.page.take_click(choice)
            for move in table.moves[made:]:
                await table.play(0, move)
        assert len(table.moves) == (hand == RICH and place < 3)


async def test_a_double_click_is_one_press_but_quick_clicks_on_a_card_each_count(home, fingers):
    async with seated(home, position(hands=[(10, 10, 10, 50)])) as (ann, table):
        await win_an_auction(table)
        fingers.freeze()
        for _ in range(2):
            ann.page.click_card(10)
            fingers.wait(0.2)
        assert "You pay 70" in ann.text
        await ann.click("hide money")
        fingers.wait(0.36)
        await ann.click("show money")
        assert ann.visitor.hiding_money


async def test_a_click_beside_a_dialog_closes_it_unless_it_needs_an_answer(home):
    async with seated(home, position()) as (ann, _table):
        await ann.press("m")
        ann.page.click_beside()
        assert len(ann.visitor.pages) == 1
        greet(ann.visitor, then=ann.end, cancelled=ann.end)
        ann.page.click_beside()
        assert (len(ann.visitor.pages), ann.ended) == (2, False)


async def test_making_someone_the_owner_asks_first(home):
    async with seated(home, position()) as (ann, table):
        await ann.press("m", "w", "enter", "o", "enter")
        assert table.sent == []
        await ann.press("m", "w", "enter", "o", "y")
        assert table.sent == [requests.HandOver(1)]


async def test_the_owner_can_let_someone_back_in(home):
    async with seated(home, position(), table={"removed": (Profile(7, "Eva"),)}) as (ann, table):
        await ann.press("m", "w")
        await ann.click("Let Eva back in")
        assert table.sent == [requests.LetBack(7)]
        assert ann.toasts == ["Tell Eva to join again."]


async def test_a_bid_that_arrives_after_the_hammer_is_explained_beyond_the_next_move(home):
    async with seated(home, position()) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        await ann.press("space")
        await table.play(None, Hammer())
        await table.refuse("stale")
        await table.play(2, Auction(Animal.PIG))
        await table.play(1, Pass())
        assert "Your bid of 10 arrived after the hammer" in ann.text


async def test_the_clock_names_the_bidder_whom_the_hammer_waits_for(home):
    async with seated(home, position()) as (ann, table):
        await table.play(1, Auction(Animal.COW))
        waiting = Countdown(0, 5000, running=False, waiting_for=(2,))
        await table.tell(Update(view_for(table.game, 0), countdown=waiting))
        assert "Waiting: Cleo" in ann.text


async def test_a_player_is_told_how_to_take_over_from_a_stand_in(home):
    async with seated(home, position(), seat=2) as (cleo, table):
        await table.change_player(2, stand_in=True)
        assert "Press r to play yourself again." in cleo.text
        await cleo.press("r")
        assert table.sent == [requests.Sit()]


async def test_a_latecomer_is_told_that_a_bots_seat_can_be_theirs_now(home):
    async with seated(home, position(), seat=None) as (eva, table):
        assert "for the next game" in eva.text
        await table.change_player(1, kind=MemberKind.BOT, level="easy")
        assert "The owner can give you" in eva.text


async def test_chat_is_seen_while_a_tip_covers_the_log(home):
    async with seated(home, position(turn=0), settings={"tips": True}) as (ann, table):
        await table.tell(Said("Boris", 1, "Take the cow"))
        assert ann.view.tip
        assert plain(ann.view.status[-1]) == "Boris: Take the cow"

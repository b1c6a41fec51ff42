"""Master and the duel, from a player's seat."""

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.bots.coach.advice import advise
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Animal, Auction, Caught, Claim, HouseRules, Lay, Variant
from kuhhandel_client.play.core.text import plain
from tests.support.playing import MASTER
from tests.support.screens.pages import seated
from tests.support.screens.puppets import NAMES, RICH


def turned_up(card, hand=RICH):
    """By Cleo, so that Ann is asked first."""
    game = rules.new_game(3, 2, variant=MASTER)
    return rules.play(replace(game, hands=(hand, RICH, RICH)), 2, Auction(card))[0]


async def test_a_card_that_is_taken_back_is_not_laid_on_the_rat(home):
    async with seated(home, turned_up(Animal.RAT)) as (me, table):
        me.page.click_card(50, 1)
        me.page.click_card(50, -1)
        await me.press("enter")
        assert (table.moves, plain(me.view.status[-1])) == ([], "Pick exactly 1 card.")
        me.page.click_card(10, 1)
        await me.press("enter")
        assert table.moves == [Lay((10,))]


@pytest.mark.parametrize("hand", [RICH, (0, 10, 500), ()])
async def test_the_simple_view_s_claim_does_not_count_hidden_cards(home, hand):
    game, untimed = turned_up("pedigree_cow", hand), {"pace": Pace.UNTIMED}
    async with seated(home, game, settings={"simple_view": True}, table=untimed) as (me, _):
        await me.press("*")
        assert me.view.choices[0].label == "Claim: 1 card"


@pytest.mark.parametrize(("card", "key"), [("pedigree_cow", "up"), (Animal.RAT, "left")])
async def test_after_a_hint_in_the_simple_view_enter_makes_that_move(home, card, key):
    options = {"settings": {"simple_view": True}, "table": {"pace": Pace.UNTIMED}}
    game = replace(turned_up(card), herds=({Animal.RAT: 3}, {}, {}))
    async with seated(home, game, **options) as (me, table):
        await table.change_player(0, hints=True)
        await me.press(key, key, "!", "enter")
        assert table.moves == [advise(me.session.view, me.session.events).move]


async def test_a_claim_that_a_restarted_host_has_forgotten_is_not_said_to_be_beaten(home):
    game = turned_up("pedigree_cow")
    async with seated(home, game, table={"pace": Pace.UNTIMED}) as (me, table):
        await me.press("5", "enter")
        for table.game in rules.name_claim(game, 0, Claim(5)), game:
            await table.release()
        await table.play(1, Claim(3))
        assert "3 too" not in me.text


async def test_a_duel_has_no_auction_words_whatever_the_table_has_chosen(home):
    variant, house = Variant(caught=Caught.CAPPED), HouseRules(cash_bids=True)
    game = rules.new_game(2, house=house, variant=variant)
    chosen = {"variant": variant, "house_rules": house}
    async with seated(home, game, NAMES[:2], table=chosen) as (me, _):
        for keys in (), ("m",), ("escape", "?"):
            await me.press(*keys)
            assert not [w for w in ("auction", "bid", "second chance") if w in me.text.lower()]

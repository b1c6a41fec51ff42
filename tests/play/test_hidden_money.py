"""While money is hidden, a neighbour sees the same screen whatever the hand holds."""

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Animal, Auction, Bid, Challenge, Hammer, HouseRules, Sell, Variant
from kuhhandel_client.play.core.text import plain
from tests.support.screens.pages import seated
from tests.support.screens.puppets import RICH, position

COWS = [{"cow": 2}, {"cow": 2}]
CASH_BIDS = replace(position(), house=HouseRules(cash_bids=True))
MASTER = rules.new_game(3, 2, variant=Variant(edition_name="master"))
HANDS = (), (0,), (0, 10), (100,), RICH
# A game, and then moves and Ann's keys.
QUESTIONS = {
    "cash bid": (CASH_BIDS, (1, Auction(Animal.COW))),
    "outbid": (CASH_BIDS, (1, Auction(Animal.COW)), (2, Bid(10))),
    "amount": (CASH_BIDS, (1, Auction(Animal.COW)), "up", "right"),
    "sell": (position(turn=0), (0, Auction(Animal.COW)), (1, Bid(10)), (None, Hammer())),
    "offer": (position(turn=0, herds=COWS), "c", "enter"),
    "counter": (position(herds=COWS), (1, Challenge(0, Animal.COW, (10,))), "c"),
    "hint": (position(herds=COWS), (1, Challenge(0, Animal.COW, (10,))), "!"),
    "rat": (MASTER, (2, Auction(Animal.RAT))),
    "claim": (MASTER, (2, Auction("pedigree_cow"))),
}


async def seen_by_a_neighbour(home, hand, game, *script, simple):
    game = replace(game, hands=(hand, RICH, RICH))
    options = {"settings": {"simple_view": simple}, "table": {"pace": Pace.UNTIMED}}
    async with seated(home, game, **options) as (me, table):
        await table.change_player(0, hints=True)
        await me.press("*")
        for line in script:
            await (me.press(line) if isinstance(line, str) else table.play(*line))
        view = me.view
        assert view.awaited
        buttons = tuple((each.label, each.enabled) for each in view.choices)
        return tuple(map(plain, view.status)), buttons, view.money.picking, view.money.face_down


@pytest.mark.parametrize("simple", [False, True], ids=["full", "simple"])
@pytest.mark.parametrize("question", QUESTIONS)
async def test_a_question_looks_the_same_for_every_hand(home, question, simple):
    seen = [await seen_by_a_neighbour(home, h, *QUESTIONS[question], simple=simple) for h in HANDS]
    assert len({each[:3] for each in seen}) == 1
    # Everyone will see how many cards are put down, but never that there are none.
    assert len({each[3] > 0 for each in seen}) == 1


@pytest.mark.parametrize("hand", [(10,), (0, 100)])
async def test_the_simple_view_names_the_price_and_warns_whether_or_not_it_is_overpaid(home, hand):
    sale = (1, Auction(Animal.COW)), (0, Bid(10)), (None, Hammer()), (1, Sell())
    status, *_ = await seen_by_a_neighbour(home, hand, position(), *sale, simple=True)
    assert status == ("Pay 10 for a cow. No change is given.",)


@pytest.mark.parametrize("key", ["space", "k"])
async def test_a_cash_bid_that_is_too_high_is_refused_once_it_is_pressed(home, key):
    async with seated(home, replace(CASH_BIDS, hands=((0,), RICH, RICH))) as (me, table):
        await table.play(1, Auction(Animal.COW))
        await me.press("*", key)
        assert (table.moves, plain(me.view.status[-1])) == ([], "You cannot bid that much")


async def test_hiding_from_the_menu_hides_the_offer_at_once(home):
    game = position(turn=0, herds=COWS, hands=[RICH])
    async with seated(home, game, settings={"simple_view": True}) as (me, _):
        await me.press("c", "enter", "m", "*")
        assert plain(me.view.status[0]) == "Offer … for two cows?"


async def test_cards_come_back_from_a_covered_pile_in_the_order_they_were_put_down(home):
    async with seated(home, position(turn=0, herds=COWS, hands=[RICH])) as (me, _):
        await me.press("*", "c", "enter")
        for card in (put_down := [10, 500, 0, 10]):
            me.page.click_card(card, 1)
        for card in reversed(put_down):
            assert me.view.money.on_top == card
            me.page.click_card(card, -1)
        assert me.view.money.face_down == 0

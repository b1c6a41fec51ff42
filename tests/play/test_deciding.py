import pytest
from msgspec.structs import replace

from kuhhandel.rules import (
    Accept,
    Animal,
    Auction,
    Bid,
    Buy,
    Challenge,
    Counter,
    Hammer,
    Pay,
    Reoffer,
    Sell,
)
from tests.support.screens.pages import seated
from tests.support.screens.puppets import RICH, position

COWS = [{"cow": 2, "dog": 1}, {"cow": 2}, {"dog": 1}]


async def hammer_falls(table, leader, price):
    await table.play(table.game.turn, Auction(Animal.PIG))
    await table.play(leader, Bid(price))
    await table.play(None, Hammer())


async def test_the_auctioneer_is_told_what_each_choice_would_do(home):
    game = position(turn=0, herds=[{"pig": 2}], hands=[(50, 100)])
    async with seated(home, game) as (ann, table):
        await hammer_falls(table, 1, 120)
        assert "Sell: you get 120 · Buy: you pay 150, no change, and hold 3 of 4" in ann.text
        await ann.press("b", "escape", "b", "enter")
        assert table.moves == [Buy((50, 100))]


async def test_paying_preselects_the_cheapest_cards_and_shows_the_overpayment(home):
    async with seated(home, position(hands=[(0, 10, 50, 100, 200)])) as (ann, table):
        await hammer_falls(table, 0, 120)
        await table.play(1, Sell())
        assert "You pay 150 (100+50): 30 too much" in ann.text
        await ann.press("down", "enter")
        assert "20 too little" in ann.text
        assert table.moves == []
        await ann.press(*"200", "enter")
        assert table.moves == [Pay((200,))]


async def test_an_offer_is_built_card_by_card_and_shown_whole_before_it_is_sent(home):
    async with seated(home, position(turn=0, herds=COWS, hands=[RICH])) as (ann, table):
        await ann.press("c", "enter", "up", "left", "up", "up", "enter")
        assert "Send this offer for two cows? Boris gets the money" in ann.text
        assert "You offer 10 (10+2×0): 3 cards." in ann.text
        await ann.press("escape", "down", "enter")
        assert table.moves == []
        await ann.press("enter")
        assert table.moves == [Challenge(1, Animal.COW, (0, 10))]


async def test_a_typed_offer_is_never_rounded(home):
    async with seated(home, position(turn=0, herds=COWS, hands=[(0, 50, 100)])) as (ann, table):
        await ann.press("c", "down", "enter", "left", "up", *"70", "enter", "enter")
        assert "cannot make 70_ exactly: 50 or 100" in ann.text
        assert table.moves == []
        await ann.press("backspace", "backspace", *"150", "enter", "enter")
        assert table.moves == [Challenge(2, Animal.DOG, (0, 50, 100))]


async def test_a_tie_asks_the_challenger_for_a_new_offer_which_may_be_empty(home):
    async with seated(home, position(turn=0, herds=COWS)) as (ann, table):
        await table.play(0, Challenge(1, Animal.COW, (10,)))
        await table.play(1, Counter((10,)))
        await ann.press("enter")
        assert "an empty palm, which looks like one card" in ann.text
        await ann.press("enter")
        assert table.moves == [Reoffer(())]


async def asked_to_sell(table):
    await hammer_falls(table, 1, 50)


async def asked_to_pay(table):
    await hammer_falls(table, 0, 50)
    await table.play(1, Sell())


async def asked_to_answer(table):
    await table.play(1, Challenge(0, Animal.COW, ()))


@pytest.mark.parametrize("gap", [0.03, 0.2, 0.35])
@pytest.mark.parametrize(
    ("turn", "ask", "key", "move"),
    [
        (0, asked_to_sell, "s", Sell()),
        (1, asked_to_pay, "enter", Pay((50,))),
        (1, asked_to_answer, "a", Accept()),
    ],
)
async def test_a_key_still_being_hammered_decides_nothing(home, fingers, turn, ask, key, move, gap):
    async with seated(home, position(turn=turn, herds=COWS)) as (ann, table):
        fingers.freeze()
        await ann.press(key)
        fingers.wait(0.01)
        await ask(table)
        for _ in range(6):
            fingers.wait(gap)
            await ann.press(key)
        assert table.moves == []
        fingers.wait(1)
        await ann.press(key)
        assert table.moves == [move]


async def test_two_keys_hammered_in_turn_decide_nothing_either(home, fingers):
    async with seated(home, position()) as (ann, table):
        fingers.freeze()
        await ann.press("space", "enter")
        fingers.wait(0.01)
        await asked_to_pay(table)
        for key in ("space", "enter") * 4:
            fingers.wait(0.15)
            await ann.press(key)
        assert table.moves == []


async def test_a_single_press_just_as_the_prompt_changes_decides_nothing(home, fingers):
    async with seated(home, position(herds=COWS)) as (ann, table):
        fingers.freeze()
        await asked_to_answer(table)
        fingers.wait(0.1)
        await ann.press("a")
        assert table.moves == []
        assert "press again" in ann.text


async def test_holding_enter_does_not_send_an_offer(home, fingers):
    async with seated(home, position(turn=0, herds=COWS, deck={})) as (ann, table):
        fingers.freeze()
        for gap in (1, 0.5, 0.03, 0.03, 0.03):
            fingers.wait(gap)
            await ann.press("enter")
        assert "Send this offer" in ann.text
        assert table.moves == []


async def test_a_double_enter_does_not_skip_the_look_at_an_offer(home, fingers):
    async with seated(home, position(turn=0, herds=COWS)) as (ann, table):
        await ann.press("c", "enter")
        fingers.freeze()
        for _ in range(2):
            await ann.press("enter")
            fingers.wait(0.15)
        assert table.moves == []
        fingers.wait(0.3)
        await ann.press("enter")
        assert table.moves == [Challenge(1, Animal.COW, ())]


async def test_hidden_money_hides_no_warning_about_a_payment(home):
    async with seated(home, position(turn=0, hands=[(0, 50)])) as (ann, table):
        await hammer_falls(table, 1, 10)
        await ann.press("*", "b")
        assert "That is too much, and there is no change." in ann.text
        assert "50" not in ann.text.split("Pay 10")[1]
        await ann.press("down")
        assert "That is too little." in ann.text
        await ann.press("2", "0")
        assert "Your cards cannot make that amount exactly." in ann.text


async def test_hidden_money_hides_an_offer_but_not_that_the_palm_is_empty(home):
    async with seated(home, position(turn=0, herds=COWS)) as (ann, _table):
        await ann.press("*", "c", "enter")
        assert "An empty palm" in ann.text
        await ann.press("enter")
        assert "You offer nothing" in ann.text
        await ann.press("escape", "5", "0", "enter")
        assert "Send this offer" in ann.text
        assert "You offer" not in ann.text


async def test_with_money_hidden_the_buttons_tell_nothing_of_the_hand(home):
    shown = []
    for hand in (), (10, 10, 50):
        game = replace(position(turn=0, herds=COWS), hands=(hand, (10,), (10,)))
        async with seated(home, game) as (ann, _table):
            await ann.press("*", "c", "enter")
            shown.append([(each.label, each.enabled) for each in ann.view.choices])
            await ann.press("right", "up", "up")
            assert ann.page.player.step.picked == hand[2:]
    assert shown[0] == shown[1]


async def test_a_tip_that_is_closed_stays_closed(home):
    async with seated(home, position(turn=0)) as (ann, _table):
        ann.visitor.change_settings(tips=True)
        await ann.click("Close")
        assert ann.view.tip is None
        assert ann.visitor.settings.tips_seen == ("choose",)

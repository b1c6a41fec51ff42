"""A seat for a child: the simple view, a head start and hints."""

from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.bots.coach.advice import advise
from kuhhandel.protocol import requests
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import SHORT_DECK, Animal, Auction, Bid, Challenge, Counter, Variant
from kuhhandel_client import art
from kuhhandel_client.play.core.text import plain
from kuhhandel_client.play.table.decisions import Decision, Step, first_step
from kuhhandel_client.play.table.decisions.pile import PileStep
from kuhhandel_client.play.table.decisions.trading import ConfirmStep
from kuhhandel_client.words.sentences import pile
from tests.support.playing import carry_out
from tests.support.screens.pages import seated
from tests.support.screens.puppets import NAMES, RICH, position

SIMPLE = {"simple_view": True, "tips": True}
COWS = [{"cow": 2}, {"cow": 2}]


def kinds_of(step):
    return {step}.union(*map(kinds_of, step.__subclasses__()))


def a_childs_move(view, random, seen):
    """Press any button at all, until a move comes of it."""
    moves = []
    decision = Decision(view, lambda move, _view: moves.append(move), lambda _warning: None)
    decision.names, decision.simple, decision.timed = NAMES, True, False
    decision.steps.append(first_step(decision, view.prompt))
    while not moves:
        question, choices = (step := decision.steps[-1]).simply()
        seen.add(type(step))
        assert len(str(question)) <= 52
        assert len([each for each in choices if each.key != "escape"]) <= 3
        assert {each.picture for each in choices} <= {"", *art.NAMES, *art.EXTRAS}
        if not choices:
            return None
        assert any(each.picture for each in choices) or choices[0].key == "y"
        random.choice([each for each in choices if each.enabled]).action()
    return moves[0]


def test_whole_games_of_every_kind_can_be_played_with_the_simple_view_alone():
    seen, random = set(), Random(1)
    for players, edition in (3, "classic"), (3, "master"), (3, "master"), (2, "master"):
        game = rules.new_game(players, variant=Variant(SHORT_DECK, edition_name=edition))
        while not isinstance(game.phase, rules.Over):
            awaited = game.phase.awaited(game.turn)
            if not awaited:
                game, _ = carry_out(game, None, None, random)
            elif move := a_childs_move(
                rules.view_for(game, seat := random.choice(awaited)), random, seen
            ):
                game, _ = carry_out(game, seat, move, random)
    assert seen == kinds_of(Step) - {Step, PileStep, ConfirmStep}


async def test_an_auction_is_one_line_and_two_buttons_and_no_other_key_bids(home):
    async with seated(home, position(), settings=SIMPLE) as (me, table):
        await table.play(1, Auction(Animal.COW))
        assert [plain(each) for each in me.view.status] == ["Do you want a cow?"]
        assert [(c.label, c.picture) for c in me.view.choices] == [("Bid 10", "cow"), ("Pass", "")]
        assert (me.view.tip, [each.key for each in me.view.commands]) == (None, ["t", "m"])
        await me.press("j", "k", "5", "0", "enter", "up", "space")
        assert table.moves == [Bid(10)]


async def challenged(home, rivals_hand, offer, *keys, hand=RICH):
    game = position(herds=COWS, hands=[hand, rivals_hand])
    async with seated(home, game, settings=SIMPLE) as (me, table):
        await table.play(1, Challenge(0, Animal.COW, offer))
        await me.press("c", *keys)
        line = plain(me.view.status[0])
        await me.press("enter")
        [move] = table.moves
        return move, line


async def test_the_ready_offer_is_worth_making_and_knows_nothing_of_the_rival_s_cards(home):
    move, line = await challenged(home, (0, 10), (0,))
    assert (move, line) == await challenged(home, RICH, (500,))
    assert 300 <= sum(move.cards) <= 810
    assert line == f"Offer {sum(move.cards)} for two cows?"


async def test_the_ready_offer_can_be_changed_from_a_bluff_to_everything_and_back(home):
    async def after(*keys):
        return (await challenged(home, RICH, (0,), *keys))[0]

    assert await after(*["down"] * 20) == Counter((0, 0))
    assert sum((await after(*["up"] * 20)).cards) == sum(RICH)
    assert await after("down", "up") == await after()


@pytest.mark.parametrize("hand", [RICH, ()])
async def test_hidden_money_stays_hidden_in_the_ready_offer(home, hand):
    assert (await challenged(home, RICH, (0,), "*", hand=hand))[1] == "Offer … for two cows?"


async def test_the_view_can_be_changed_in_the_middle_of_a_decision(home):
    async with seated(home, position(turn=0, herds=COWS)) as (me, table):
        await me.press("c", "enter", "enter", "m", "v", "escape", "c", "enter", "enter")
        assert sum(table.moves[0].cards) > 0


@pytest.mark.parametrize("seat", [0, 2], ids=["their own", "another"])
async def test_the_owner_sets_a_head_start_and_hints_on_a_seat_which_shows_them(home, seat):
    async with seated(home, None) as (me, table):
        await me.click(NAMES[seat])
        await me.press("a", "h", "escape")
        assert table.sent == [requests.SetHeadStart(seat, True), requests.SetHints(seat, True)]
        await table.change(variant=replace(table.table.variant, head_start=(seat,)))
        await table.change_player(seat, hints=True)
        assert me.choice(NAMES[seat]).detail.endswith("head start, hints")


async def test_a_guest_s_own_seat_offers_only_the_simple_view(home):
    async with seated(home, None, seat=1) as (me, _):
        await me.click("Boris")
        assert [each.label for each in me.view.menu.choices] == ["Simple view"]


@pytest.mark.parametrize("seat", [0, 1, None])
async def test_everyone_sees_who_has_hints_and_only_they_can_ask(home, seat):
    async with seated(home, position(), seat=seat) as (me, table):
        assert "hint" not in me.text
        await table.change_player(1, hints=True)
        assert "hints: Boris" in plain(me.view.headline.table)
        assert me.page.take_key("!") == (seat == 1)
        if seat == 1:
            assert "would" in plain(me.view.status[0])


async def test_a_held_enter_does_not_send_the_ready_offer(home, fingers):
    async with seated(home, position(turn=0, herds=COWS), settings=SIMPLE) as (me, table):
        await me.press("c")
        fingers.freeze()
        for pause in 0.5, *[0.033] * 30, 1:
            await me.press("enter")
            fingers.wait(pause)
        assert table.moves == []
        await me.press("enter")
        assert len(table.moves) == 1


async def test_a_hint_names_no_bid_that_the_buttons_cannot_make(home):
    game = position(herds=[{"cow": 3}], hands=[RICH])
    async with seated(home, game, settings=SIMPLE) as (me, table):
        await table.change_player(0, hints=True)
        await table.play(1, Auction(Animal.COW))
        await me.press("!")
        assert plain(me.view.status[0]) == "The hard bot would bid."
        await table.play(0, Bid(10))
        await me.press("!")
        assert plain(me.view.status[0]) == "You lead, and need not pay more"


async def test_the_offer_that_a_hint_names_is_the_one_that_enter_sends(home):
    game = position(herds=COWS, hands=[RICH, (0, 10)])
    async with seated(home, game, settings=SIMPLE) as (me, table):
        await table.change_player(0, hints=True)
        await table.play(1, Challenge(0, Animal.COW, (10,)))
        await me.press("c", *["up"] * 20, "!")
        hint = plain(me.view.status[0])
        await me.press("enter")
        assert hint == f"The hard bot would offer {pile(table.moves[0].cards)}."


async def test_the_challenged_player_is_told_that_a_second_tie_loses(home):
    async with seated(home, position(herds=COWS), settings=SIMPLE) as (me, table):
        await table.play(1, Challenge(0, Animal.COW, (10,)))
        await table.play(0, Counter((10,)))
        await table.play(1, rules.Reoffer((10,)))
        assert plain(me.view.status[0]) == "Boris tries again. Another tie and you lose."


async def test_a_leader_is_told_who_holds_up_an_auction_with_no_clock(home):
    options = {"settings": SIMPLE, "table": {"pace": Pace.UNTIMED}}
    async with seated(home, position(), **options) as (me, table):
        await table.play(1, Auction(Animal.COW))
        await table.play(0, Bid(10))
        await table.change_player(2, idle=True)
        assert plain(me.view.status[0]).startswith("Cleo seems to be asleep.")


async def test_a_hint_holds_for_the_steps_that_follow_it(home):
    game = position(herds=COWS, hands=[RICH, (0, 10)])
    async with seated(home, game, settings=SIMPLE) as (me, table):
        await table.change_player(0, hints=True)
        await table.play(1, Challenge(0, Animal.COW, (10,)))
        advised = advise(me.session.view, me.session.events).move
        await me.press("!")
        assert plain(me.view.status[0]) == "The hard bot would counter."
        await me.press("c", "enter")
        assert table.moves == [advised]


async def test_a_hint_says_to_go_back_from_a_step_that_the_bot_would_not_have_taken(home):
    async with seated(home, position(turn=0), settings=SIMPLE) as (me, table):
        await table.change_player(0, hints=True)
        for line in (0, Auction(Animal.ROOSTER)), (1, Bid(90)), (None, rules.Hammer()):
            await table.play(*line)
        await me.press("b", "!")
        assert plain(me.view.status[0]) == "The hard bot would go back."

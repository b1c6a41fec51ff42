"""Choosing a game, with no screen."""

import pytest
from msgspec.structs import replace

from kuhhandel import record, rules
from kuhhandel.arena import Bout
from kuhhandel.bots import Normal
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.news import Story, Update, WholeRecord
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import CLASSIC, SHORT_DECK, HouseRules, Variant
from kuhhandel_client.cli import main
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.optional_rules import OPTIONAL_RULES
from kuhhandel_client.play.help.rulebook import rulebook
from kuhhandel_client.play.home import starting
from kuhhandel_client.play.review.page import ReviewPage
from kuhhandel_client.play.setup.game_length import Company, minutes
from kuhhandel_client.play.setup.presets import Games
from kuhhandel_client.play.table.page import TablePage
from tests.support.screens.key_check import misleading_keys
from tests.support.screens.pages import reader, seated
from tests.support.screens.puppets import NAMES, position

CHILDREN = Variant(SHORT_DECK, open_money=True)


def test_every_rule_is_declared_but_the_head_start_which_belongs_to_a_player():
    fields = {*Variant.__struct_fields__, *HouseRules.__struct_fields__} - {"head_start"}
    assert {rule.field for rule in OPTIONAL_RULES} == fields


@pytest.mark.parametrize("rule", OPTIONAL_RULES, ids=lambda rule: rule.flag)
async def test_a_declared_rule_has_a_flag_a_control_and_a_sentence(home, capsys, rule):
    for command in "host", "solo":
        assert main([command, "--help"]) == 0
        assert rule.flag in capsys.readouterr().out
    setup = rule.set(Setup(), rule.values[1])
    async with seated(home, None) as (me, table):
        await me.press("r", rule.key)
        assert not misleading_keys(me.page)
        assert table.sent in ([r.SetVariant(setup.variant)], [r.SetHouseRules(setup.house_rules)])
        await table.change(variant=setup.variant, house_rules=setup.house_rules)
        await me.press("escape")
        assert rule.brief(rule.values[1]) in me.text
        await me.press("?")
        assert rule.sentence(rule.values[1]) in me.text


def test_the_arena_plays_and_saves_the_game_that_its_flags_name(tmp_path):
    flags = "--deck short --ties once --open-money --cash-bids --games 1 --save"
    assert main(["arena", *["easy"] * 6, *flags.split(), str(tmp_path / "saved")]) == 0
    game = record.read(next((tmp_path / "saved").iterdir())).outcome()
    assert (game.variant, game.house.cash_bids) == (replace(CHILDREN, ties="once"), True)


def test_the_rules_page_says_nothing_that_is_untrue_at_this_table():
    classic = str(rulebook(Setup()))
    chosen = str(rulebook(Setup(Variant(SHORT_DECK, "once", True, (1,)), HouseRules(True)), NAMES))
    for words in "Horse", "is secret", "bid more than you hold", "second tie":
        assert words in classic
        assert words not in chosen
    assert "100: Boris." in chosen


async def test_with_children_has_no_clock_and_classic_undoes_it_but_keeps_a_head_start(home):
    async with seated(home, None) as (me, table):
        await me.press("3")
        cash = HouseRules(cash_bids=True)
        assert table.sent == [r.SetVariant(CHILDREN), r.SetHouseRules(cash), r.SetPace("untimed")]
        ahead = replace(CHILDREN, head_start=(2,))
        await table.change(variant=ahead, house_rules=cash, pace=Pace.UNTIMED)
        assert "● With children" in me.text
        await me.press("1")
        undone = [r.SetVariant(CLASSIC), r.SetHouseRules(HouseRules()), r.SetPace(Pace.NORMAL)]
        assert table.sent[3:] == undone


@pytest.mark.parametrize("pace", [Pace.UNTIMED, Pace.FAST])
@pytest.mark.parametrize("rule", OPTIONAL_RULES[2:], ids=lambda rule: rule.flag)
async def test_a_look_at_the_other_games_leaves_every_option_as_it_was(home, rule, pace):
    setup = rule.set(Setup(pace=pace), rule.values[1])
    async with reader(home) as me:
        games = Games(me.visitor, "table")
        games.remember(Setup(), setup)
        starting.plan_table(me.entrance, None)
        await me.press(*"13243")
        assert games.last().pace == Pace.UNTIMED
        assert games.last().house_rules.time_limit is None
        await me.press("1")
        assert games.last() == setup
        assert me.choice("Options").note == rule.brief(rule.values[1])


async def test_open_money_with_cash_bids_outlasts_a_look_at_the_other_games(home):
    async with reader(home) as me:
        starting.plan_table(me.entrance, None)
        await me.press("r", "o", "m", "escape", *"4231")
        both = Setup(Variant(open_money=True), HouseRules(cash_bids=True))
        assert Games(me.visitor, "table").last() == both


@pytest.mark.parametrize("game", "124")
@pytest.mark.parametrize(("first", "clock"), [("1", "cc"), ("2", "")], ids=["untimed", "short"])
async def test_options_set_one_by_one_are_not_taken_for_with_children(home, first, clock, game):
    async with reader(home) as me:
        starting.plan_table(me.entrance, None)
        await me.press("3", first, "r", "o", "m", *clock, "escape")
        before = Games(me.visitor, "table").last()
        assert (before.pace == Pace.UNTIMED, "●" in me.text) == (bool(clock), True)
        await me.press(game)
        after = Games(me.visitor, "table").last()
        assert (after.variant.open_money, after.house_rules.cash_bids) == (True, True)
        assert after.pace == before.pace


async def test_options_that_add_up_to_with_children_stay_too(home):
    async with reader(home) as me:
        starting.plan_table(me.entrance, None)
        await me.press("r", "o", "m", "c", "c", "escape")
        mine = Games(me.visitor, "table").last()
        await me.press("2")
        assert (me.text.count("●"), "● With children" in me.text) == (1, True)
        await me.press(*"2341")
        assert Games(me.visitor, "table").last() == mine


@pytest.mark.parametrize("game", "1234")
async def test_changing_the_deck_changes_no_game_s_length(home, game):
    async with reader(home) as me:
        starting.plan_solo(me.entrance, None)
        await me.press("c", "c", "c", game)
        before = [each.detail for each in me.choices[1:5]]
        await me.press("r", "d", "escape")
        assert [each.detail for each in me.choices[1:5]] == before


@pytest.mark.parametrize(("players", "offered"), [(5, True), (6, False)])
async def test_only_a_free_seat_is_offered(home, players, offered):
    async with seated(home, None, "ABCDEF"[:players], seat=None) as (me, _):
        assert ("Take a seat" in me.text) == offered
        assert ("Every seat is taken" in me.text) != offered


@pytest.mark.parametrize(
    ("variant", "label"),
    [(Variant(SHORT_DECK), "● Short"), (Variant(SHORT_DECK, edition_name="master"), "Options…")],
)
async def test_a_host_who_cannot_start_yet_has_the_cursor_on_the_chosen_game(home, variant, label):
    async with seated(home, None, NAMES[:1], table={"variant": variant}) as (me, _):
        assert me.view.menu.choices[me.view.menu.cursor].label == label


async def test_a_guest_sees_the_games_on_offer_but_cannot_choose(home):
    async with seated(home, None, seat=1) as (me, table):
        await me.press("2", "r", "m")
        assert "● Classic" in me.text
        assert table.sent == []


async def test_the_owner_moves_a_player_with_the_arrows(home):
    async with seated(home, None) as (me, table):
        await me.press("m", "down", "down", "left")
        assert table.sent == [r.MoveToSeat(2, 1)]


@pytest.mark.parametrize(("key", "bots"), [("s", []), ("n", [r.AddBot("normal")])])
async def test_two_people_are_offered_a_duel_first_and_a_bot_second(home, key, bots):
    async with seated(home, None, NAMES[:2]) as (me, table):
        await me.press(key)
        assert table.sent == [*bots, r.Start()]


async def test_solo_offers_the_same_games_and_remembers_the_last_but_not_a_head_start(home):
    for keys, ahead in (["3", "r", "v", "escape", "b"], (3,)), ([], ()):
        async with reader(home) as me:
            starting.plan_solo(me.entrance, OwnTables())
            await me.press(*keys, "s")
            await me.until(lambda: me.visitor.visit and me.session.view)
            view = me.session.view
            assert view.variant == replace(CHILDREN, head_start=ahead)
            assert (view.house_rules.cash_bids, view.cash) == (True, 190 if ahead else 90)


async def test_a_table_opens_with_the_game_last_chosen_in_a_lobby(home):
    async with seated(home, None) as (me, _):
        await me.press("2")
    async with reader(home) as me:
        starting.plan_table(me.entrance, None)
        assert "● Short" in me.text


async def test_a_remembered_game_with_an_unknown_rule_is_forgotten_and_nothing_else(home):
    last = {"solo": {"variant": {"jokers": 2}}}
    async with reader(home, last_games=last) as me:
        starting.plan_solo(me.entrance, None)
        assert "● Classic" in me.text


async def test_a_rule_that_changes_a_decision_has_a_tip_even_for_an_old_hand(home):
    game = replace(position(herds=[{"cow": 1}] * 2), variant=Variant(ties="once"))
    settings, table = {"tips": True, "tips_seen": ("answer",)}, {"variant": game.variant}
    async with seated(home, game, settings=settings, table=table) as (me, table):
        await table.play(1, rules.Challenge(0, rules.Animal.COW, ()))
        assert "a tie loses" in me.text
        assert "one tie · Kitchen" in me.text
        await me.press("?")
        assert "A tie goes to the challenger." in me.text


@pytest.mark.parametrize("keys", ["", "c"], ids=["review", "charts"])
async def test_the_next_game_does_not_close_a_review_that_is_being_read(home, keys):
    bout = Bout([Normal] * 3, NAMES, "deck", "luck", Variant(SHORT_DECK))
    bout.play()
    async with seated(home, position(), table={"pace": Pace.INSTANT}) as (me, table):
        await table.tell(WholeRecord(bout.record().decode()))
        await table.change(playing=False)
        me.page._review(7)
        await table.tell(Story("next", ()))
        await table.change(playing=True)
        await table.tell(Update(rules.view_for(position(), 0)))
        assert (type(me.page), me.page.at) == (ReviewPage, 7)
        assert me.choice("Join the new game").primary
        await me.press(*keys)
        assert "Join the new game" in me.text
        await me.press("escape")
        assert isinstance(me.page, TablePage)
        assert me.toasts == []


def test_master_is_guessed_to_take_longer_and_a_duel_less_long():
    classic, master = Setup(), Setup(Variant(edition_name="master"))
    guesses = [minutes(each, Company(people, 0)) for people in (4, 2) for each in (classic, master)]
    assert guesses == [30, 35, 12, 14]
    assert minutes(classic, Company(1, 0)) == 30

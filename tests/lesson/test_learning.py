"""The lesson as a learner meets it: the real pages, and a real host that does not wait."""

import re
from contextlib import asynccontextmanager

import pytest

from kuhhandel import record
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import SHORT_DECK, Auction, Bid, Buy, Challenge, Counter, Pass, Pay, Sell
from kuhhandel_client import i18n
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.play import result
from kuhhandel_client.play.lesson import course, rivals, script
from kuhhandel_client.play.lesson.story import LEARNER
from kuhhandel_client.play.table.page import TablePage
from kuhhandel_client.play.table.tips import TIPS
from tests.support.screens.pages import reader

YOURS = [cue for cue in script.cues() if cue.seat == LEARNER]


class Instant(OwnTables):
    async def open(self, settings, bots=()):
        settings.pace = Pace.INSTANT
        return await super().open(settings, bots)


@pytest.fixture(autouse=True)
def no_wait_for_the_summary(monkeypatch):
    monkeypatch.setattr(result, "SECONDS_BEFORE_SUMMING_UP", 0)


@asynccontextmanager
async def learner(home, **settings):
    async with reader(home, **settings) as me:
        me.visitor.show_home = lambda why: me.toast("home")
        course.begin_lesson(me.entrance, Instant())
        yield me


async def reach(me, cue):
    def there():
        at_the_table = me.visitor.pages and isinstance(me.page, TablePage)
        return at_the_table and script.cue_at(me.session.view) is cue and me.choices

    await me.until(there)


def keys_named_in(tip):
    words = tip.replace("↑ four times", "↑ ↑ ↑ ↑").replace("type 200", "2_ 0_ 0_")
    named = re.findall(r"(?<=ress )[abcps]\b|space|Enter|[↑←]|\d(?=_)", words)
    return [{"↑": "up", "←": "left"}.get(key, key.lower()) for key in named]


async def do_as_told(me, cue):
    """Press the keys that the words on the screen name, and no others."""
    for _step in cue.tips:
        await me.press(*keys_named_in(me.view.tip.text))


def wrong_ways(cue, view):
    """Keys that make each other kind of move, from the first step of a decision."""
    send = ("enter", "enter")
    match cue.move:
        case Bid():
            return [("p",), ("j", "y"), ("5", "0", "enter", "y"), ("k", "y")]
        case Pass() if view.prompt.leading:
            return [("r",), ("9", "0", "r", "y")]
        case Pass():
            return [("space", "y"), ("j", "y")]
        case Pay():
            return [("left", "up", "enter")]
        case Auction():
            return [("c", "enter", *send)] if view.prompt.trades else []
        case Sell():
            return [("b", "enter")] if view.prompt.can_buy else []
        case Buy():
            return [("s",), ("b", "left", "up", "enter")]
        case Counter():
            return [("a",), ("c", *send), ("c", "left", "up", "left", "up", *send)]
        case Challenge():
            return [("enter", *send), ("enter", "up", "left", "up", "up", *send)]


async def test_doing_as_the_tips_say_wins_the_lesson_and_leads_to_a_short_game(home):
    async with learner(home, tips=True) as me:
        for cue in YOURS:
            await reach(me, cue)
            assert me.view.tip.title.startswith("Lesson")
            await do_as_told(me, cue)
        await me.sees("(800 + 10) × 2 = 1620")
        [kept] = map(record.read, (home / "games").glob("*.jsonl"))
        assert (kept.header.kind, kept.outcome().scores) == ("lesson", (0, 500, 1620))
        await me.click("Play a short game")
        await me.until(lambda: isinstance(me.page, TablePage))
        assert me.session.view.variant.animals == SHORT_DECK
        assert me.visitor.visit.visit.guide is None
        await me.until(lambda: me.view.awaited)
        assert me.view.tip is None
        assert {tip for tip in TIPS if tip.isalpha()} - set(me.visitor.settings.tips_seen) == {
            *("share", "lay", "claim", "rats")
        }


async def test_a_finished_lesson_is_left_without_a_word_about_hosting(home):
    async with learner(home) as me:
        for cue in YOURS:
            await reach(me, cue)
            await do_as_told(me, cue)
        await me.sees("Play a short game")
        await me.press("n", "q")
        assert me.ended, me.text


async def test_every_wrong_move_gets_a_hint_and_the_hint_leads_on(home):
    slips = 0
    async with learner(home) as me:
        for cue in YOURS:
            await reach(me, cue)
            for keys in wrong_ways(cue, me.session.view):
                await me.press(*keys)
                assert me.view.tip.title == "Hint", (cue.move, keys)
                assert "Not this time" in me.text
                assert not me.session.unanswered
                slips += 1
            await do_as_told(me, cue)
        await me.sees("Play a short game")
    assert slips > 2 * len(YOURS) - 10


async def test_the_rivals_have_names_in_the_learners_language(home):
    i18n.speak("ru")
    async with learner(home) as me:
        await reach(me, YOURS[0])
        assert me.visitor.visit.visit.names == ["Берта", "Отто", "Ann"]


async def test_the_rivals_names_follow_a_change_of_language(home):
    async with learner(home) as me:
        for cue in YOURS[:-1]:
            await reach(me, cue)
            await do_as_told(me, cue)
        await reach(me, YOURS[-1])
        me.visitor.change_settings(language="ru")
        assert "Берта" in me.text
        assert "Berta" not in me.text
        await me.press("enter", "left", *["up"] * 4, "enter", "enter")
        await me.sees("1620")
        scores = me.visitor.pages[0].view().scores
        assert {row.name for row in scores.rows} == {"Берта", "Отто", "Ann"}


async def test_quitting_says_that_it_quits(home):
    async with learner(home) as me:
        await reach(me, YOURS[0])
        await me.press("q")
        assert "Quit Kuhhandel?" in me.text
        assert "home screen" not in me.text
        await me.press("y")
        assert me.ended


async def test_a_step_towards_a_wrong_move_says_to_press_escape(home):
    detours = set()
    async with learner(home) as me:
        for cue in YOURS:
            await reach(me, cue)
            if isinstance(cue.move, Auction | Sell) and (ways := wrong_ways(cue, me.session.view)):
                tip, key = me.view.tip, ways[0][0]
                await me.press(key)
                assert me.view.tip.title == "Hint · Esc goes back"
                assert me.view.tip.text.endswith("ress Esc.")
                await me.press("escape")
                assert me.view.tip == tip
                detours.add(key)
            await do_as_told(me, cue)
    assert detours == {"b", "c"}


async def test_while_a_bid_is_typed_the_tip_names_no_key_that_would_do_nothing(home):
    async with learner(home) as me:
        await reach(me, YOURS[0])
        await me.press("5", "0")
        assert me.view.tip.text.endswith("press Esc.")
        await me.press("escape")
        assert "press space" in me.view.tip.text


async def test_money_in_the_bluff_gets_a_hint_as_soon_as_it_is_picked(home):
    async with learner(home) as me:
        for cue in YOURS[:-1]:
            await reach(me, cue)
            await do_as_told(me, cue)
        await reach(me, YOURS[-1])
        await me.press("enter", "up")
        assert "That is real money" in me.view.tip.text
        await me.press("down")
        assert "four zeros" in me.view.tip.text


async def test_a_bid_before_a_rival_has_spoken_is_not_sent(home, monkeypatch):
    async with learner(home) as me:
        await reach(me, YOURS[0])
        monkeypatch.setattr(rivals, "cue_at", lambda view: None)
        await me.press("space")
        await me.sees("You lead with 10")
        assert me.view.tip.text == "Will anyone go higher?"
        await me.press("r")
        assert "let the others speak first" in me.view.tip.text
        assert not me.session.unanswered


async def test_a_lesson_that_is_left_half_way_leaves_nothing_behind(home):
    async with learner(home) as me:
        await reach(me, YOURS[0])
        await me.press("m")
        assert [choice.key for choice in me.view.menu.choices] == list("ol=qx")
        await me.press("x")
        assert "take it again" in me.text
        await me.press("y")
        await me.until(lambda: "home" in me.toasts)
        assert me.entrance.save_warnings == []
    assert OwnTables().unfinished() == ([], [])
    assert [file.name for file in home.rglob("*") if file.is_file()] == ["settings.json"]

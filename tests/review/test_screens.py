import asyncio
from contextlib import asynccontextmanager
from datetime import date
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from kuhhandel.protocol.news import TableState
from kuhhandel.record.highlights import MOST_HIGHLIGHTS
from kuhhandel.system.files import home
from kuhhandel_client.play.core import guard
from kuhhandel_client.play.core.text import plain
from kuhhandel_client.play.home.past_games import PastGamesPage
from kuhhandel_client.play.result import ResultPage
from kuhhandel_client.play.review import page as review
from kuhhandel_client.play.review.charts import ChartsPage, Mark, set_apart
from kuhhandel_client.play.review.page import ReviewPage
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.storage import Storage
from kuhhandel_client.ui.app import Kuhhandel
from kuhhandel_client.words.highlights import title
from tests.support.records import ANN, BORIS, free, game, keep, move, text, whole
from tests.support.screens.key_check import misleading_keys

LONG = ["a[/x]b Bartholomew 1", "Александра Петровна!", *(f"Wilhelmina Oberhau {n}" for n in "345")]


@asynccontextmanager
async def showing(make, **options):
    storage = Storage(home())
    storage.preferences.change(animations=False)
    app = Kuhhandel(storage, opening=lambda app: app.visitor.show(make(app.visitor)), **options)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield pilot
    assert app.crash is None


def reviewing(record, at=0):
    return lambda visitor: ReviewPage(visitor, Replay(record), at)


def result_of(record, play_again=None):
    visit = partial(
        Mock, ended=False, guide=None, table=TableState("kitchen", "Kitchen", None, None, ())
    )
    return lambda visitor: ResultPage(visit(visitor=visitor), record, play_again)


def lines(pilot):
    return [strip.text for strip in pilot.app.screen._compositor.render_strips()]


def seen(pilot):
    return "\n".join(lines(pilot))


async def click(pilot, words):
    y, line = next((y, line) for y, line in enumerate(lines(pilot)) if words in line)
    await pilot.click(offset=(line.index(words), y))
    await pilot.pause()


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(guard, "now", lambda: clock.now)
    return clock


async def test_the_review_steps_by_move_turn_trade_and_highlight():
    replay = Replay(game(whole(0, 5), players=LONG))
    async with showing(lambda visitor: ReviewPage(visitor, replay)) as pilot:
        page = pilot.app.screen.page
        for key, at in [
            ("left", 0),
            ("right", 1),
            ("down", replay.turn_ends[1]),
            ("t", replay.trades[0]),
            ("end", replay.last),
            ("r", replay.trades[-1]),
            ("up", replay.turn_ends[-2]),
            ("1", replay.highlights[0].step),
        ]:
            page.press(key)
            assert page.at == at, key
        await pilot.pause()
        hands = lines(pilot)[16:21]
        for line, hand in zip(hands, replay.frames[page.at].game.hands, strict=True):
            assert f" {sum(hand)} " in line
        await click(pilot, "Trade  ")
        assert page.at in replay.trades
        await pilot.click("#timeline", offset=(15, 0))
        assert page.at == 0


async def test_a_hidden_offer_is_face_up_with_the_hard_bots_opinion():
    challenge = move(ANN, "challenge", target=BORIS, animal="cow", cards=[50, 0])
    played = game(free(ANN, "cow") + free(BORIS, "cow") + free(2, "cat") + [challenge])
    async with showing(reviewing(played, at=7)) as pilot:
        assert "Ann 50 (50+0)" in seen(pilot)
        await click(pilot, "hard bot")
        assert "With only what Ann" in seen(pilot)
        assert "The hard bot would" in seen(pilot)
        await pilot.press("left")
        assert "Nobody decides" in seen(pilot)


async def test_the_review_plays_by_itself_to_the_end(monkeypatch):
    for pause in ("SECONDS_A_BID", "SECONDS_A_MOVE", "SECONDS_A_RESULT"):
        monkeypatch.setattr(review, pause, 0.01)
    async with showing(reviewing(game(whole()[:4]))) as pilot:
        await pilot.press("space")
        async with asyncio.timeout(20):
            while pilot.app.screen.page.at < 4:
                await pilot.pause()
        await pilot.pause()
        assert "Play" in lines(pilot)[22]


async def test_charts_need_neither_colour_nor_a_good_font():
    replay = Replay(game(whole()))
    async with showing(lambda visitor: ChartsPage(visitor, replay, Mock()), plain=True) as pilot:
        page = pilot.app.screen.page
        assert "Chance of winning" in seen(pilot)
        assert seen(pilot).isascii()
        await pilot.press("space")
        assert len(page.view().charts[0].donkeys) == 4
        assert all(letter * 3 in seen(pilot) for letter in "abc")
        await click(pilot, "Boris")
        assert [letter * 3 in seen(pilot) for letter in "abc"] == [False, True, False]
        await pilot.press("space")
        assert "Score, turn by turn" in seen(pilot)
        assert page.view().charts[0].series[1][-1] == replay.frames[-1].game.scores[1]


async def test_a_turning_point_on_the_chart_is_one_press_from_the_review(clock):
    async with showing(result_of(game(whole()))) as pilot:
        clock.now = 5
        await pilot.press("c")
        mark = pilot.app.screen.page.view().charts[0].marks[1]
        await pilot.press("2")
        assert f"Turn {mark.turn} of" in seen(pilot)


async def test_a_game_without_a_move_can_be_reviewed():
    async with showing(reviewing(game([]))) as pilot:
        await pilot.press("space", "h")
        assert "Nothing stands out" in seen(pilot)
        await pilot.press("escape", "c")
        assert "Chance of winning" in seen(pilot)


async def test_the_result_shows_the_sums_and_jumps_to_a_highlight(clock):
    played = game(whole(0, 5), players=LONG)
    async with showing(result_of(played)) as pilot:
        best = max(played.outcome().scores)
        assert f"wins with {best}!" in seen(pilot)
        for name, score in zip(LONG, played.outcome().scores, strict=True):
            row = next(line for line in lines(pilot) if name in line and "×" in line)
            points, _times, quartets, _is, total, _border = row.split()[-6:]
            assert int(points) * int(quartets) == int(total) == score
        clock.now = 5
        first = pilot.app.screen.page.replay.highlights[0]
        await click(pilot, title(first.moment))
        assert pilot.app.screen.page.at == first.step
        await pilot.press("escape")
        assert isinstance(pilot.app.screen.page, ResultPage)


async def test_a_result_without_highlights_has_no_empty_box_for_them():
    async with showing(result_of(game([]))) as pilot:
        assert "Review" in seen(pilot)
        assert "Highlights" not in seen(pilot)


async def test_the_result_ignores_keys_until_the_hammering_stops(clock):
    play_again = Mock()
    async with showing(result_of(game(whole()), play_again)) as pilot:
        clock.now = -0.1  # The first press came just before the result did.
        for _ in range(4):
            await pilot.press("a")
            clock.now += 0.3
        play_again.assert_not_called()
        assert "Let go for a second" in seen(pilot)
        clock.now += 1
        await pilot.press("a")
        play_again.assert_called_once()


async def test_past_games_lists_opens_and_reports():
    for day in range(1, 13):
        file = keep(f"{day}.jsonl", text(whole(0, 5), LONG, id=str(day), date=f"2026-01-{day:02}"))
    keep("a[b].txt", "shopping")
    async with showing(PastGamesPage) as pilot:
        await pilot.app.screen.page.reading
        await pilot.pause()
        assert "Standings after 12 games" in seen(pilot)
        assert all(name in seen(pilot) for name in LONG)
        await click(pilot, "f files")
        assert "a[b].txt, line 1" in seen(pilot)
        await pilot.press("escape")
        file.unlink()
        await pilot.press("enter")
        assert "no such file" in str(pilot.app.screen.query_one(".words").content)
        await pilot.press("escape", "end")
        await click(pilot, "2026-01-01")
        assert pilot.app.screen.page.replay.header.id == "1"


async def test_a_person_opens_their_page_changes_the_year_and_merges_a_spelling():
    now = date.today().year
    keep("a", text(whole(), ["Cleo 2"] * 3, id="a", date=f"{now}-01-01"))
    keep("b", text(whole(), id="b", date="2019-01-01"))
    async with showing(PastGamesPage) as pilot:
        await pilot.app.screen.page.reading
        await pilot.press("s", "enter")
        assert f"Cleo 2  {now}" in seen(pilot)
        assert not misleading_keys(pilot.app.screen.page)
        await pilot.press("y")
        assert "No games here." in seen(pilot)
        await pilot.press("y", "m", "enter", "1")
        assert "Cleo  all time" in seen(pilot)
        assert "Games 2" in seen(pilot)
        await pilot.press("m")
        await click(pilot, "Separate Cleo 2")
        assert "Games 1" in seen(pilot)
        await pilot.press("escape")
        assert "2 games together · all time" in seen(pilot)
        assert not misleading_keys(pilot.app.screen.page)


async def test_a_card_laid_on_a_rat_and_one_looked_at_in_a_duel_are_face_up():
    laid = [move(ANN, "auction", card="rat"), move(BORIS, "lay", cards=[20])]
    master = game(laid, kuhhandel=2, variant={"edition": "master"})
    async with showing(reviewing(master, at=2)) as pilot:
        assert "20" in plain(pilot.app.screen.page.view().scene.below[-1])
    duel = game(
        [move(ANN, "draw", card="money_200")], kuhhandel=2, variant={}, players=["Ann", "Boris"]
    )
    async with showing(reviewing(duel, at=1)) as pilot:
        assert pilot.app.screen.page.view().scene.picture == "money_200"


def test_the_numbers_of_neighbouring_highlights_are_set_apart():
    marks = [Mark(1, 10, 33), Mark(2, 62, 33), Mark(3, 63, 28)]
    assert set_apart(marks, 72) == [*marks[:2], Mark(3, 63, 21)]
    for height in range(101):
        crowd = set_apart([Mark(n, 5, height) for n in range(MOST_HIGHLIGHTS)], 72)
        assert len({mark.value // 12 for mark in crowd}) == MOST_HIGHLIGHTS

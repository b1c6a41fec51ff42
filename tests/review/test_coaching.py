import asyncio

from msgspec.structs import replace

from kuhhandel.bots.coach import review as coach
from kuhhandel.protocol.news import WholeRecord
from kuhhandel.record import Record, encode_line
from kuhhandel_client.play.review import coaching
from kuhhandel_client.play.review.page import ReviewPage
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.words.coaching import tell
from tests.support.bot_games import played, scripted
from tests.support.screens.key_check import misleading_keys
from tests.support.screens.pages import reader, seated

LEVELS = "easy", "normal", "cunning"
NAMES = "Boris", "Ann", "Cleo"


def family_game() -> Record:
    game = played(*LEVELS)
    return game._replace(header=replace(game.header, players=NAMES, bots=()))


async def test_the_coach_names_three_decisions_of_mine_and_jumps_to_each(tmp_path):
    game = family_game()
    expected = coach.costliest(coach.examine(game, 1))
    async with reader(tmp_path, "Ann") as me:
        me.visitor.show(review := ReviewPage(me.visitor, Replay(game)))
        for number, mistake in enumerate(expected, 1):
            await me.press("o")
            await me.sees("Ann: the costliest decisions")
            assert all(words in me.text for each in expected for words in tell(each))
            assert not misleading_keys(me.page)
            await me.press(str(number))
            assert (me.page, review.at) == (review, mistake.step)
            assert tell(mistake)[1] in me.text
        assert number == 3


async def test_somebody_who_did_not_play_is_asked_whose_game_it_is_about(tmp_path):
    async with reader(tmp_path, "Dora") as me:
        me.visitor.show(ReviewPage(me.visitor, Replay(family_game())))
        await me.press("o", "3")
        await me.sees("Cleo: the costliest decisions")
        await me.press("p", "1")
        await me.sees("Boris: the costliest decisions")
        await me.press("1")
        assert "The coach, to Boris" in me.text


async def test_a_game_without_a_mistake_says_so(tmp_path):
    async with reader(tmp_path, "Ann") as me:
        me.visitor.show(ReviewPage(me.visitor, Replay(scripted())))
        await me.press("o")
        await me.sees("nothing to improve")


async def test_the_result_asks_about_my_seat_whatever_name_my_settings_hold(tmp_path):
    game = family_game()
    text = b"".join(map(encode_line, (game.header, *game.entries.values()))).decode()
    async with seated(tmp_path, game.header.new_game(), NAMES, seat=2) as (me, table):
        me.visitor.change_settings(name="Ann")
        await table.change(pace=table.table.pace.INSTANT)
        await table.tell(WholeRecord(text))
        await me.sees("Final score")
        me.choice("Coach").action()
        await me.sees("Cleo: the costliest decisions")
        await me.press("1")
        assert me.page.at == coach.costliest(coach.examine(game, 2))[0].step


async def test_others_get_the_event_loop_while_the_coach_thinks(monkeypatch):
    order = []

    def examine(record, seat):
        for step in range(3):
            order.append(step)
            asyncio.get_running_loop().call_soon(order.append, "a bid")
            yield None

    monkeypatch.setattr(coach, "examine", examine)
    monkeypatch.setattr(coaching, "_SECONDS_AT_A_STRETCH", -1)
    await coaching.find_mistakes(Replay(scripted()), 0)
    assert order == [0, "a bid", 1, "a bid", 2, "a bid"]

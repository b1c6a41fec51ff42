from msgspec.structs import replace

from kuhhandel.bots.coach import review as coach
from kuhhandel.protocol.news import WholeRecord
from kuhhandel.record import Record, encode_line
from kuhhandel.record.turns import turns
from kuhhandel.rules import SHORT_DECK, Variant
from kuhhandel_client.play.review.page import ReviewPage
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.words.coaching import heading, tell
from tests.support.bot_games import played, scripted
from tests.support.screens.key_check import misleading_keys
from tests.support.screens.pages import reader, seated

LEVELS = "normal", "normal", "normal"
NAMES = "Boris", "Ann", "Cleo"


def family_game() -> Record:
    game = played(*LEVELS, variant=Variant(SHORT_DECK))
    return game._replace(header=replace(game.header, players=NAMES, bots=()))


async def test_the_coach_names_three_falls_and_my_best_decision_and_jumps_to_each(tmp_path):
    game = family_game()
    expected = coach.examine(list(turns(game)), 1)
    async with reader(tmp_path, "Ann") as me:
        me.visitor.show(review := ReviewPage(me.visitor, Replay(game)))
        for number, remark in enumerate(expected, 1):
            await me.press("o")
            await me.sees("Another player")
            assert all(heading(each) in me.text for each in expected)
            assert not misleading_keys(me.page)
            await me.press(str(number))
            assert (me.page, review.at) == (review, remark.made.step)
            assert tell(remark, NAMES) in me.text
        assert number == 4


async def test_somebody_who_did_not_play_is_asked_whose_game_it_is_about(tmp_path):
    async with reader(tmp_path, "Dora") as me:
        me.visitor.show(ReviewPage(me.visitor, Replay(family_game())))
        await me.press("o", "3")
        await me.sees("The coach, to Cleo")
        await me.press("p", "1")
        await me.sees("The coach, to Boris")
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
        await me.sees("The coach, to Cleo")
        await me.press("1")
        assert me.page.at == coach.examine(list(turns(game)), 2)[0].made.step

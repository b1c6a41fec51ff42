"""An evening as it goes in a real room: phones fall asleep, and links open in other browsers."""

import sys
from random import Random

import pytest

from kuhhandel_client.hosting.own_tables import LazyWeb
from kuhhandel_server import Host, saved_games
from tests.support.browser.sleepy_evening import NAMES, play_evening


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="under Wine it outlasts its time limit")
def test_two_games_end_with_the_same_four_names_and_the_right_standings(home):
    evening = play_evening(home, Random(1), sleepy=True)

    assert min(evening.naps, evening.moves_to_another_browser) >= 3
    assert [set(game.players) for game in evening.games] == [set(NAMES)] * 2
    earned = {
        name: (
            sum(game.players.index(name) in game.winners for game in evening.games),
            sum(game.scores[game.players.index(name)] for game in evening.games),
        )
        for name in NAMES
    }
    assert {each.name: (each.wins, each.points) for each in evening.table.players} == earned
    assert {each.name: (each.games, each.wins) for each in evening.standings} == {
        name: (2, wins) for name, (wins, _) in earned.items()
    }
    assert evening.table.spectators == ()


async def test_a_table_of_phones_alone_is_told_that_its_game_went_back(evening):
    host = await evening.host(bots=2)
    anna = await evening.tab("Anna")
    await anna.tap("Start the game")
    await anna.sees("Deck")
    seen = anna.frame["progress"]
    await host.close()
    [saved], _ = saved_games()
    await evening.open(Host.resume(saved.file, web=LazyWeb()))
    further = seen | {"moves": saved.game.moves + 5}
    anna = await evening.tab("Anna", secret=anna.secret, progress=further)
    await anna.sees("by 5 moves")

"""Who hears which sound, and when."""

import asyncio
import itertools
import time

import pytest

from kuhhandel import rules
from kuhhandel.protocol.moments import moments
from kuhhandel.protocol.news import Held, Hold, Story, Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Accept, Animal, Auction, Bid, Challenge, Counter, Hammer, Pay, Sell
from kuhhandel_client.play.table.stage.cues import sounds_for
from kuhhandel_client.storage import Storage
from tests.support.bot_games import positions
from tests.support.network.fast_time import run_fast
from tests.support.screens.pages import seated
from tests.support.screens.puppets import RICH, position

NAMES = ("Ann", "Boris", "Cleo", "Dora")
SALE = (
    (1, Auction(Animal.COW)),
    (0, Bid(10)),
    (2, Bid(20)),
    (2, Bid(50)),
    (None, Hammer()),
    (1, Sell()),
    (2, Pay((50,))),
)
PAIRS = ({"pig": 2}, {"pig": 2, "cow": 1}, {"cow": 1})


def heard(home, script, seat, game=None, *, host=False, **settings):
    """Each sound with its second. Every move is followed by its hold and a second's pause."""

    async def listen():
        start, sounds = time.monotonic(), []
        async with seated(home, game or position(4), NAMES, seat, settings) as (me, table):
            me.play_sound = lambda cue: sounds.append((cue, round(time.monotonic() - start, 1)))
            if host:
                me.page.visit.own = object()
            for mover, move in script:
                before = rules.view_for(table.game, seat)
                table.game, news = rules.play(table.game, mover, move)
                view, news = rules.view_for(table.game, seat), tuple(rules.seen_by(seat, news))
                total = round(1000 * sum(each.seconds for each in moments(news, Pace.NORMAL)))
                held = Held(total, total, news, before) if total else None
                await table.tell(Update(view, news, held=held))
                await asyncio.sleep(total / 1000)
                await table.release()
                await asyncio.sleep(1)
            me.page.visit.own = None
        return sounds

    return run_fast(listen(), patience=0)


def cues(sounds):
    return " ".join(cue for cue, _ in sounds)


@pytest.mark.parametrize(
    ("seat", "sounds"),
    [
        (0, "bid outbid"),
        (1, "hammer your_move coins"),
        (2, "bid bid hammer your_move coins your_move"),
        (3, ""),
        (None, "bid bid bid hammer coins"),
    ],
)
def test_a_laptop_plays_what_concerns_its_player_and_a_spectators_the_table(home, seat, sounds):
    assert cues(heard(home, SALE, seat)) == sounds


def test_the_hosts_laptop_adds_the_tables_sounds_but_none_twice(home):
    assert cues(heard(home, SALE, 0, host=True)) == "bid outbid bid hammer coins"


def test_the_chime_waits_for_the_hammer(home):
    assert heard(home, SALE[:5], 1) == [("hammer", 4), ("your_move", 4.4)]


def test_the_bell_takes_the_place_of_the_chime(home):
    assert cues(heard(home, SALE, 1, bell=True)) == "hammer coins"


def test_a_moments_sounds_come_as_it_shows_them_and_the_chime_after_it(home):
    trade = ((1, Challenge(0, Animal.PIG, (10,))), (0, Counter((50,))))
    game = position(4, herds=PAIRS)
    assert heard(home, trade, 0, game, animations=True) == [
        ("your_move", 0),
        ("coins", 2.5),
        ("quartet", 3.8),
    ]
    assert heard(home, trade, 0, game, animations=False)[1:] == [("coins", 1), ("quartet", 3.5)]
    assert heard(home, trade, 2, game, animations=True) == [("your_move", 5)]


@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_a_bluff_sounds_like_a_fortune_to_the_tenth_of_a_second(home, seat):
    game = position(4, herds=PAIRS, hands=[RICH] * 2)
    nothing, zero, fortune = (
        heard(home, ((1, Challenge(0, Animal.PIG, offer)), (0, Accept())), seat, game, **settings)
        for offer in ((), (0,), (500,))
        for settings in [{"animations": True, "host": seat == 2}]
    )
    assert "coins" in cues(nothing)
    assert nothing == zero == fortune


def test_no_secret_event_of_a_whole_game_changes_a_sound():
    played, seen = positions("easy", "normal", "easy"), set()
    for (game, _, earlier), (_, _, later) in itertools.pairwise(played):
        news = later[len(earlier) :]
        for seat in game.seats:
            view = rules.view_for(game, seat)
            mine, public = (
                list(sounds_for(rules.seen_by(witness, news), view, whole_table=True))
                for witness in (seat, None)
            )
            assert mine == public
            seen |= {sound.cue for sound in mine}
    assert seen == {"bid", "outbid", "hammer", "coins", "quartet"}


async def test_a_skipped_moment_is_heard_once_and_only_its_end(home):
    async with seated(home, position(3, herds=PAIRS), seat=1, settings={"animations": True}) as at:
        me, table = at
        await table.play(1, Challenge(0, Animal.PIG, (10,)))
        me.sounds.clear()
        await table.hold(0, Accept(), 0)
        await table.hold_on(0.1)
        assert me.sounds == []
        await table.release()
        await table.release()
        assert me.sounds == ["quartet"]


async def test_coming_back_replays_nothing(home):
    async with seated(home, position(3), seat=None) as (me, table):
        table.game, news = rules.play(table.game, 1, Auction(Animal.DONKEY))
        await table.tell(Story("game", tuple(news)))
        await table.release()
        assert me.sounds == []


async def test_nobody_is_called_to_a_paused_table(home):
    async with seated(home, position(3, turn=0), table={"hold": Hold.PAUSED}) as (me, table):
        assert me.sounds == []
        await table.change(hold=None)
        await table.change(name="Still the kitchen")
        assert me.sounds == ["your_move"]


async def test_one_key_mutes_and_is_remembered(home):
    async with seated(home, position(3)) as (me, table):
        await table.play(1, Auction(Animal.COW))
        await me.press("=")
        await table.play(0, Bid(10))
        assert me.sounds == []
        assert not Storage(home).preferences.now.sound
        await me.press("=")
        await table.play(2, Bid(20))
        assert me.sounds == ["outbid"]

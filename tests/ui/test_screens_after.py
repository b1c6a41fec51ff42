"""Snapshots of the screens that follow a game."""

from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import record, rules
from kuhhandel.bots import Normal
from kuhhandel.bots.coach import review as coach
from kuhhandel.bots.coach.advice import Advice
from kuhhandel.bots.coach.decisions import decisions
from kuhhandel.protocol.news import WholeRecord
from kuhhandel.protocol.pace import Pace
from kuhhandel.record.turns import turns
from kuhhandel.rules.turns import possible_trades
from kuhhandel.text.problems import Problem
from kuhhandel_client import i18n
from kuhhandel_client.play.core.text import short_names
from kuhhandel_client.play.home.past_games import PastGamesPage
from kuhhandel_client.words.coaching import tell
from kuhhandel_server.match.deck import draw
from tests.support.languages import ON_SCREEN
from tests.support.screens.terminal_puppets import LONG_NAMES, position, seated

NAMES = (*LONG_NAMES, "Wilhelmine Sonnensch")
KEYS = {
    "result": (),
    "review": ("r", "t", "t", "right"),
    "advice": ("r", "t", "!"),
    "highlights": ("r", "h"),
    "review_keys": ("r", "?"),
    "charts": ("c",),
}


@pytest.fixture(scope="module")
def whole_game():
    header = record.Header(kuhhandel=1, players=NAMES, first=0, id="a", date="2026-12-24")
    random, game, lines = Random(4), header.new_game(), [header]
    while not isinstance(game.phase, rules.Over):
        seat, move = next(iter(rules.awaited(game.phase, game.turn)), None), rules.Hammer()
        if seat is not None:
            move = Normal(seat, 6, random).decide(rules.view_for(game, seat))
        move = rules.Auction(draw(game, random)) if move == rules.Auction() else move
        game, _ = rules.play(game, seat, move)
        lines.append(record.Played(seat, move))
    return b"".join(map(record.encode_line, lines)).decode()


@pytest.mark.parametrize("language", ON_SCREEN)
async def test_after_a_game(home, snapshot, monkeypatch, whole_game, language):
    # What the hard bot thinks may change with its training; how the advice is shown should not.
    monkeypatch.setattr("kuhhandel.bots.coach.advice.advise", plain_advice)
    monkeypatch.setattr("kuhhandel_client.play.home.season.default_year", lambda games: 2026)
    i18n.speak(language)
    async with seated(home, position(6), NAMES, table={"pace": Pace.INSTANT}) as (me, table):
        await table.tell(WholeRecord(whole_game))
        players = [
            replace(p, wins=p.id % 3, points=12340 - 990 * p.id) for p in table.table.players
        ]
        await table.change(playing=False, players=tuple(players), games_played=6)
        await me.sees(i18n._("Final score"))
        for name, keys in KEYS.items():
            await me.press(*keys)
            assert me.overflowing() == []
            assert me.text == snapshot(name=name)
            while len(me.app.screen_stack) > 2:
                await me.press("escape")
        me.app.visitor.open(past := PastGamesPage(me.app.visitor))
        await me.sees("2026-12-24")
        await past.reading
        await me.settle()
        assert me.overflowing() == []
        assert me.text == snapshot(name="past_games")
        for name, keys in {"player": ("s", "enter"), "merging": ("m", "enter")}.items():
            await me.press(*keys)
            assert me.overflowing() == []
            assert me.text == snapshot(name=name)


@pytest.mark.parametrize("language", ON_SCREEN)
async def test_the_coachs_longest_words_fit(home, monkeypatch, whole_game, language):
    i18n.speak(language)
    played = list(turns(record.parse(whole_game)))
    offers = (made for turn in played[::-1] for made in decisions(turn, turn.before.turn))
    made = next(m for m in offers if m.trade and len(possible_trades(m.game, m.seat)) > 2)
    made = made._replace(move=replace(made.move, cards=(1110,)), theirs=(1220,))
    trades = [each for each in possible_trades(made.game, made.seat) if each != made.trade]
    other = rules.Challenge(trades[-1].target, trades[-1].animal, (1330,))
    longest = coach.Remark(coach.Verdict.BAD_LUCK, made, other, 0.11, 1, 1440)
    best = longest._replace(verdict=coach.Verdict.BEST)
    monkeypatch.setattr(coach, "examine", lambda turns, seat: [longest] * 3 + [best])
    async with seated(home, position(6), NAMES, table={"pace": Pace.INSTANT}) as (me, table):
        await table.tell(WholeRecord(whole_game))
        await me.sees(i18n._("Final score"))
        await me.press("o")
        await me.sees(i18n._("Another player…"))
        assert me.overflowing() == []
        await me.press("1")
        assert me.overflowing() == []
        assert tell(longest, short_names(NAMES, 12)).split()[-1] in me.text


def plain_advice(view, events):
    return Advice(Normal(view.seat, 6, Random(0)).decide(view), Problem("…"))

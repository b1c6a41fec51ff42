"""The real released program and today's play together, either of them hosting."""

import subprocess
import sys
from random import Random

import pytest

from kuhhandel.bots import Normal
from kuhhandel.protocol import moments
from kuhhandel.protocol.codes import Happening, Parting
from kuhhandel.protocol.news import Notice
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Say, Start
from kuhhandel.rules.events import DonkeyPaid, GameOver, QuartetClosed, TradeWon
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.session import Connectivity
from tests.support import releases as checkout
from tests.support.network.kit import eventually, free_port, soon
from tests.support.network.terminal import Terminal

# -P: or the current folder, which holds today's packages, would come first.
RELEASED = (sys.executable, "-P", "-m", "kuhhandel_client")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    try:
        checkout.unpack(folder := tmp_path_factory.mktemp("release"))
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and commit {checkout.COMMIT}")
    return folder


@pytest.fixture
def as_released(folder, tmp_path):
    return {"environment": checkout.environment(folder, tmp_path / "old laptop")}


async def test_the_released_client_and_bot_follow_a_game_at_today_s_host(net, as_released):
    port = (await net.host(bots=1)).settings.port
    anna, address = await net.sit(port), f"127.0.0.1:{port}"
    bot = await net.start("bot", address, "--name", "Robo", program=RELEASED, **as_released)
    old = net.keep(Terminal(*RELEASED, "join", address, "--watch", "--name", "Old", **as_released))
    await soon(anna.until(lambda: len(anna.table.players) == 3 and anna.table.spectators))
    anna.send(Say("Welcome back"))
    await old.shows("Welcome back")

    player = BotPlayer(anna, Normal, Random(1))
    anna.send(Start())
    await soon(player.done)
    await old.shows("Final score")

    assert (await bot.status(), bot.errors) == (0, "")
    # A released client that cannot decode something reconnects.
    comings = (Happening.BACK, Happening.WATCHING)
    notices = [each for each in anna.heard if isinstance(each, Notice) and each.what in comings]
    assert [each.name for each in notices] == ["Old"]


async def test_the_released_bot_plays_on_through_every_held_moment(net, as_released, monkeypatch):
    """It answers at once, which is always during the hold, and never answers a question twice."""
    monkeypatch.setattr(moments, "SECONDS", dict.fromkeys(moments.MomentKind, 0.03))
    host = await net.host(pace=Pace.UNTIMED, starts_at=3)
    held, port = [], host.settings.port
    host.watch(lambda news: held.extend(news.held.events if getattr(news, "held", None) else ()))
    hurried = (
        "from kuhhandel import manners; manners.thinking_time = lambda *_: 0;"
        "from kuhhandel_client.cli import main; raise SystemExit(main())"
    )
    program = (sys.executable, "-P", "-c", hurried)
    bots = [
        await net.start("bot", f"127.0.0.1:{port}", program=program, **as_released) for _ in "abc"
    ]

    assert [(await bot.status(), bot.errors) for bot in bots] == [(0, "")] * 3
    assert {DonkeyPaid, TradeWon, QuartetClosed, GameOver} <= set(map(type, held))


async def test_the_released_client_is_told_to_upgrade_for_a_table_of_six(net, as_released):
    address = f"127.0.0.1:{(await net.host(bots=6)).settings.port}"
    old = net.keep(Terminal(*RELEASED, "join", address, "--name", "Old", **as_released))
    await old.shows("upgrade Kuhhandel")
    await eventually(lambda: old.process.poll() == 1)


async def test_today_s_client_and_bot_play_at_the_released_host(net, as_released):
    options = ("--port", free_port(), "--bots", 1, "--seats", 3, "--pace", "instant", "--once")
    host = await net.start("host", *options, program=RELEASED, **as_released)
    anna = await net.sit(port := await host.port())
    player = BotPlayer(anna, Normal, Random(1))
    bot = await net.start("bot", f"127.0.0.1:{port}")

    await soon(player.done)
    assert (await soon(anna.task)).reason == Parting.CLOSED
    assert (anna.version, Connectivity.LOST in anna.heard) == (1, False)
    assert anna.record.outcome().scores == anna.view.scores
    assert (await bot.status(), bot.errors, await host.status()) == (0, "", 0)

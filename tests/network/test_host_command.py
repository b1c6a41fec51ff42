"""A real `kuhhandel host`, and what becomes of its game."""

import asyncio
import os
import signal
import sys
from random import Random

import pytest

from kuhhandel import record, rules
from kuhhandel.bots import Normal
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import EndNow, Say
from kuhhandel.text.problems import Problem
from kuhhandel_client.cli import host as host_command
from kuhhandel_client.net.session import Connectivity
from kuhhandel_server import Host, Settings
from tests.support.bot_games import StopsAt
from tests.support.network.kit import eventually, free_port, soon

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests send Unix signals")


async def test_a_game_outlives_kill_9_ctrl_c_and_sigterm(net, home):
    options = ("--name", "Kitchen", "--bots", 2, "--seats", 3, "--pace", "instant", "--once")
    host = await net.start("host", "--port", free_port(), "--passcode", "moo", *options)
    port = await host.port()
    anna = net.visit(port, passcode="moo")
    player = StopsAt(anna, Normal, Random(1))
    seen = []

    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGTERM):
        await soon(anna.until(lambda: anna.view and anna.view.prompt_id >= player.limit))
        host.signal(stop)
        status = await host.status()
        await soon(anna.until(lambda: not anna.online))
        seen.append(anna.events)
        if stop != signal.SIGKILL:
            assert (status, host.errors) == (0, "")
            assert host.lines[-1] == "The game is saved. To continue it: kuhhandel host --resume"

        player.limit = 10**6 if stop == signal.SIGTERM else player.limit + 40
        host = await net.start("host", "--resume", "--once")
        await host.says(f"Hosting “Kitchen” on port {port}")
        await host.says("goes on when its players are back: .*Anna")
        if stop == signal.SIGKILL:
            rival = await net.start("host", "--resume")
            assert await rival.status() == 1
            assert rival.errors == "That game is already being hosted: join it instead.\n"
            assert (await soon(net.visit(port).task)).reason == GoodbyeReason.PASSCODE_NEEDED

    await soon(player.done)
    assert await host.status() == 0
    [file] = home.glob("games/*.jsonl")
    told = rules.seen_by(2, [event for step in record.read(file).steps() for event in step.events])
    assert anna.events == told
    assert all(events == told[: len(events)] for events in seen)
    assert anna.heard.count(Connectivity.RESTORED) >= 3
    assert not (home / "errors.log").exists()


async def test_resuming_takes_the_latest_game_that_is_not_running_or_the_one_named(net, home):
    for age, name in enumerate(("Kitchen", "Barn", "Attic", "Cellar")):
        host = await net.host(name, bots=3, pace=Pace.NORMAL)
        host.table.start()
        await host.close()
        os.utime(host.record_file, (0, 10_000 - age))

    def resume(name=""):
        resumed.append(host := host_command._resume(name))
        return host.settings.name

    resumed = []
    assert [resume("ATTIC"), resume(), resume("No such name")] == ["Attic", "Kitchen", "Barn"]
    with pytest.raises(Problem, match="already being hosted"):
        resume("Attic")
    assert resume() == "Cellar"
    with pytest.raises(Problem, match="already being hosted"):
        resume()
    for host in resumed:
        await host.close()


async def test_the_host_prints_text_as_text_and_never_imports_textual(net, home):
    home.mkdir()
    (home / "settings.json").write_text('{\n"name": 7}')
    program = (sys.executable, "-X", "importtime", "-m", "kuhhandel_client")
    options = ("--port", free_port(), "--name", "\x1b[2J[b]Küche", "--bots", 2, "--seats", 3)
    host = await net.start("host", *options, program=program)
    await host.says("allow it")
    anna = await net.sit(await host.port(), "\x1b[31mАня\u202e")
    anna.send(Say("[/x]\x9b2J 牛 🐄"))
    await host.says("牛 🐄")
    host.signal(signal.SIGINT)

    assert await host.status() == 0
    assert "[b]Küche" in host.output
    assert "Аня" in host.output
    assert not set(host.output) & {"\x1b", "\x9b", "\u202e"}
    assert "settings.json, line 2: " in host.errors
    assert (home / "settings.json").read_text(encoding="utf-8") == '{\n"name": 7}'
    imported = {line.split("|")[-1].strip().partition(".")[0] for line in host.errors.splitlines()}
    assert "kuhhandel_server" in imported
    assert not imported & {"textual", "rich", "aiohttp"}


@pytest.mark.parametrize("reader", ["stalled", "gone"])
async def test_a_game_is_finished_though_nobody_reads_the_play_by_play(net, home, reader):
    read, write = os.pipe()
    os.set_blocking(write, False)
    with pytest.raises(BlockingIOError):
        list(iter(lambda: os.write(write, bytes(4096)), 0))
    os.set_blocking(write, True)
    if reader == "gone":
        os.close(read)
    options = ("--port", free_port(), "--bots", 3, "--seats", 3, "--pace", "instant", "--once")
    host = await net.start("host", *options, stdout=write)
    os.close(write)

    assert (await host.status(), host.errors) == (0, "")
    [file] = home.glob("games/*.jsonl")
    assert isinstance(record.read(file).outcome().phase, rules.Over)
    if reader == "stalled":
        os.close(read)


async def test_a_host_that_plays_once_waits_for_whoever_missed_the_end(net, no_beats, monkeypatch):
    monkeypatch.setattr(host_command, "SECONDS_FOR_STRAGGLERS", 600)
    host = Host(Settings(name="Kitchen", port=free_port(), pace=Pace.UNTIMED, starts_at=3))
    host.table.seating.add_bot("normal")
    serving = asyncio.create_task(host_command._serve(host, once=True))
    await soon(host.until(lambda: host.table.addresses))
    anna, boris = await net.sit(host.settings.port), await net.sit(host.settings.port, "Boris")
    boris.task.cancel()
    await soon(anna.until(lambda: anna.table.players[2].away))
    anna.send(EndNow())
    await soon(anna.until(lambda: anna.record))

    again = net.visit(host.settings.port, token=boris.hello.token)
    assert (await soon(again.task)).reason == GoodbyeReason.CLOSED
    assert again.record_text == anna.record_text
    await soon(serving)


async def test_a_bot_waits_for_its_host_and_leaves_its_seat_on_ctrl_c(net):
    early = await net.relay(free_port())
    bot = await net.start("bot", f"127.0.0.1:{early.port}", "--name", "Robo")
    await eventually(lambda: early.connections)
    host = await net.host()
    early.target = host.settings.port
    await soon(host.until(lambda: host.table.seating.players))

    bot.signal(signal.SIGINT)
    assert await bot.status() == 130
    await soon(host.until(lambda: not host.table.seating.members))
    assert "Traceback" not in bot.errors

"""A table opened from the home screen does not depend on that screen."""

import asyncio
import json
import os
import signal
import sys
import tempfile
from functools import partial

import psutil
import pytest

from kuhhandel import protocol
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Listing, Said
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Say, Start
from kuhhandel.protocol.settings import Settings
from kuhhandel.system.interfaces import Interface
from kuhhandel.text.problems import Problem
from kuhhandel_client.cli import main, stop
from kuhhandel_client.hosting import table_control, table_process
from kuhhandel_client.hosting.own_tables import OwnTables, new_host
from kuhhandel_client.hosting.separate_table import SeparateTable
from kuhhandel_client.hosting.table_control import call, contacts
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.hosting import Running
from kuhhandel_client.net.session import Connectivity
from kuhhandel_client.play.home import page as home_page
from kuhhandel_server import saved_games
from tests.support.network.kit import eventually, free_port, soon
from tests.support.network.processes import KUHHANDEL
from tests.support.network.terminal import Terminal
from tests.support.screens.pages import reader

OPEN_A_TABLE = """
import asyncio
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel.protocol.settings import Settings
async def app():
    (settings := Settings(name="Kitchen")).lock("secret moo")
    table = await OwnTables().open(settings, ["normal"])
    print("open", flush=True)
    await asyncio.Future()
asyncio.run(app())
"""


def kitchen():
    return Settings(name="Kitchen", pace=Pace.UNTIMED), ["normal"]


async def port():
    [table] = await OwnTables().running()
    return table.endpoint.port


async def game(net, **hello):
    """Two people and a bot have begun."""
    anna, boris = [await net.sit(await port(), name, **hello) for name in ("Anna", "Boris")]
    anna.send(Start())
    await soon(boris.until(lambda: boris.view))
    return anna, boris


async def until_screenless():
    async with asyncio.timeout(40):
        while (await OwnTables().running())[0].has_screen:
            await asyncio.sleep(0.05)


@pytest.fixture
async def supervised(net, monkeypatch):
    """A table's process, run inside this one so that it can be hurried."""
    monkeypatch.setattr(protocol, "BEAT", 0.02)
    monkeypatch.setattr(protocol, "MISSED_BEATS", 2000)
    monkeypatch.setattr(table_process.Contact, "process", lambda _: psutil.Process())
    answers = asyncio.Queue()
    monkeypatch.setattr(table_process, "_answer", answers.put_nowait)
    host = new_host(*kitchen())
    host.settings.port = free_port()
    running = asyncio.create_task(table_process.Supervisor(host).run())
    contact = await soon(answers.get())
    yield running, contact, await SeparateTable.attach(contact)
    running.cancel()
    await asyncio.wait([running])


async def test_the_others_play_on_whatever_befalls_the_hosting_player_s_terminal(net, home):
    home.mkdir()
    settings = {"name": "Ann", "welcomed": True, "has_hosted": True, "tips": False}
    (home / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    first = net.keep(Terminal(*KUHHANDEL))
    await first.shows("Host a table")
    await first.answers("h", "Open the table")
    await first.answers("h", "How to join")
    boris = await net.sit(await port(), "Boris")
    await first.shows("Boris")
    await first.answers("b", "easy")
    await first.answers("1", "Press s to start")
    await first.answers("s", "Your money")

    # Frozen, as it is once its terminal stops reading: it still holds its ticket.
    first.process.send_signal(signal.SIGSTOP)
    await soon(boris.until(lambda: boris.table.players[0].away))
    await until_screenless()
    second = net.keep(Terminal(*KUHHANDEL))
    await second.shows("Still running")
    await second.answers("1", "Return to the table")
    await second.answers("r", "Your money")
    first.process.kill()
    assert not boris.table.players[0].away

    second.hang_up()
    await soon(boris.until(lambda: boris.table.players[0].away))
    await eventually(lambda: second.process.poll() is not None)
    boris.send(Say("Still here"))
    await soon(boris.until(lambda: Said("Boris", 1, "Still here") in boris.told))
    assert Connectivity.LOST not in boris.heard


async def test_the_command_line_shows_and_stops_a_table_whose_app_was_killed(net, capsys):
    app = await net.start("-c", OPEN_A_TABLE, program=[sys.executable])
    await app.says("open")
    process = contacts()[0].process()
    assert "secret moo" not in str([process.cmdline(), process.environ()])
    anna, _ = await game(net, passcode="secret moo")
    await app.kill()
    await until_screenless()

    listing = await net.start("tables")
    await listing.says("Kitchen")
    await listing.says("running without its screen")
    assert await asyncio.to_thread(main, ["stop", "Barn"]) == 1
    assert await asyncio.to_thread(main, ["stop", "kitchen"]) == 0
    assert "The game is saved" in capsys.readouterr().out
    assert (await soon(anna.task)).reason == GoodbyeReason.ADJOURNED
    await eventually(lambda: not process.is_running())
    assert (len(saved_games()[0]), contacts()) == (1, [])


async def test_stop_ends_a_frozen_table_only_when_no_other_is_named(net, capsys, monkeypatch):
    app = await net.start("-c", OPEN_A_TABLE, program=[sys.executable])
    await app.says("open")
    process = contacts()[0].process()
    process.suspend()
    monkeypatch.setattr(table_control, "SECONDS_TO_ANSWER", 0.01)
    assert await asyncio.to_thread(main, ["stop", "Kitchen"]) == 1
    assert "no longer answers" in capsys.readouterr().err
    assert process.is_running()
    assert await asyncio.to_thread(main, ["stop"]) == 0
    await eventually(lambda: not contacts())


async def test_a_host_can_go_and_stop_the_table_later_and_hears_what_was_not_saved(
    net, home, tmp_path, monkeypatch
):
    monkeypatch.setattr(protocol, "SERVICE_TYPE", f"_k{os.getpid()}._tcp.local.")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(home_page, "SECONDS_BETWEEN_CHECKS", 0.02)
    async with reader(home) as ann:
        (home / "games").touch()
        ann.visitor.show_home = partial(home_page.show_home, ann.entrance, OwnTables())
        ann.entrance.host(OwnTables(), *kitchen())
        await ann.sees("How to join")
        boris = await net.sit(await port(), "Boris")
        ann.session.send(Start())
        await ann.sees("Your money")
        ann.visitor.visit.ask_to_leave(ann.visitor.go_home)
        await ann.press("g")
        await ann.sees("Host a table")
        ann.page.look_around()
        await ann.sees("Still running: Kitchen")
        assert boris.online

        await ann.press("1", "x")
        await ann.sees("full or read-only")
        assert len(list(tmp_path.glob("kuhhandel-*/games/*"))) == 1


async def test_a_killed_table_is_noticed_cleared_away_and_continued(net, home):
    table = await OwnTables().open(*kitchen())
    anna, _ = await game(net)
    [unfinished], _ = OwnTables().unfinished()
    with pytest.raises(Problem, match="already being hosted"):
        await OwnTables().resume(unfinished)

    (process := contacts()[0].process()).kill()
    with pytest.raises(OSError, match="ended"):
        await soon(table.route.reconnect())
    assert "cut short" in str((await table.leave())[0])
    await eventually(lambda: not process.is_running())
    assert (await OwnTables().running(), list(home.glob("running/*"))) == ([], [])

    again = await OwnTables().resume(unfinished)
    assert (again.id, await again.close()) == (anna.table.id, [])


async def test_a_table_that_nobody_else_came_to_ends_with_its_screen(supervised, net, home):
    running, _, table = supervised
    (await net.sit(await port())).task.cancel()
    await table.leave()
    await soon(running)
    assert list(home.glob("running/*")) == []


async def test_a_table_waits_a_while_for_guests_who_dropped_out(supervised, net, monkeypatch):
    running, _, table = supervised
    anna, boris = await game(net)
    await table.leave()
    for each in (anna, boris):
        each.task.cancel()
    assert not (await asyncio.wait([running], timeout=10 * protocol.BEAT))[0]

    monkeypatch.setattr(table_process, "SECONDS_TO_WAIT_FOR_GUESTS", 5 * protocol.BEAT)
    await soon(running)
    assert len(saved_games()[0]) == 1


async def test_a_table_that_nobody_could_find_plays_on_without_its_screen(supervised, net):
    running, contact, table = supervised
    _, boris = await game(net)
    contact.withdraw()
    await table.leave()
    assert not (await asyncio.wait([running], timeout=10 * protocol.BEAT))[0]
    assert boris.online


async def test_a_table_whose_home_cannot_be_written_is_found_and_continued(net, home, monkeypatch):
    monkeypatch.setenv("TMPDIR", tempfile.gettempdir())
    home.touch()
    table = await OwnTables().open(*kitchen())
    anna, _ = await game(net)
    await table.leave()
    await (await SeparateTable.find(table.id)).close()
    assert (await soon(anna.task)).reason == GoodbyeReason.ADJOURNED
    [unfinished], _ = OwnTables().unfinished()
    again = await OwnTables().resume(unfinished)
    assert (again.id, len(await again.close())) == (table.id, 2)


async def test_only_the_secret_reaches_a_table_s_process(supervised):
    _, contact, table = supervised
    with pytest.raises(ConnectionAbortedError):
        await call(contact._replace(secret="0" * 32))
    assert await table.close() == []


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("192.168.1.20", "Kitchen"),
        ("192.168.1.20:5846", "Barn"),
        ("http://192.168.1.20:5847", "Barn"),
        ("127.0.0.1", "Kitchen"),
        ("192.168.1.21", None),
        ("192.168.1.20:5900", None),
    ],
)
def test_stop_takes_the_address_and_the_link_that_the_lobby_shows(monkeypatch, typed, found):
    def running(name, port):
        listing = Listing(protocol.VERSION, name, name, "pi", 1, False, False, port + 1)
        return Running(listing, Endpoint("127.0.0.1", port), has_screen=True)

    monkeypatch.setattr(stop, "interfaces", lambda: [Interface("wlan0", "192.168.1.20", 24)])
    tables = {"Kitchen": running("Kitchen", 5844), "Barn": running("Barn", 5846)}
    if found:
        assert stop._meant(typed, tables)[0] == found
    else:
        with pytest.raises(Problem):
            stop._meant(typed, tables)

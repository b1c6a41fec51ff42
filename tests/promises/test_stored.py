"""What each release stored is read whole."""

import json

import aiohttp
import msgspec

from kuhhandel import record
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.rules import HouseRules
from kuhhandel_client.cli import main
from kuhhandel_client.hosting.own_tables import LazyWeb
from kuhhandel_client.storage import Storage
from kuhhandel_server import Host, saved_games
from tests.support.network.kit import free_port, soon


def within(then, now):
    """Whether all that was there still is. Keys may have been added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and within(value, now[key]) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list | tuple):
        return len(then) == len(now) and all(map(within, then, now))
    return then == now


async def resumed(net, **settings):
    [saved], problems = saved_games()
    assert problems == []
    host = Host.resume(saved.file, web=LazyWeb())
    for name, value in {"port": free_port(), **settings}.items():
        setattr(host.settings, name, value)
    return await net.open(host)


def test_a_record_replays_to_the_same_scores_and_is_in_the_history(home, evening, capsys):
    read = record.read(home / "games" / evening["record"])
    assert list(read.outcome().scores) == evening["scores"]
    assert read.header.house_rules == HouseRules(cash_bids=True, time_limit=600)
    assert main(["history", "--json"]) == 0
    printed = capsys.readouterr()
    assert (evening["record"] in printed.out, printed.err) == (True, "")


def test_settings_keep_every_value_also_when_one_is_changed(home, evening):
    stored = json.loads((home / "settings.json").read_text("utf-8"))
    preferences = Storage(home).preferences
    assert preferences.problem is None
    assert within(stored, msgspec.to_builtins(preferences.now))
    preferences.change(name="Anna")
    assert within(stored | {"name": "Anna"}, msgspec.to_builtins(Storage(home).preferences.now))


def test_a_saved_table_keeps_every_setting_and_seat(home, evening):
    [saved], _ = saved_games()
    stored = json.loads(saved.file.read_text("utf-8"))
    assert within(stored, msgspec.to_builtins(saved.table))


async def test_a_ticket_returns_its_seat_at_the_resumed_table(net, home, evening):
    port = (await resumed(net)).settings.port
    ticket = Storage(home).tickets.take(evening["table"], "Someone")
    anna = await net.sit(port, ticket.name, ticket.token)
    await soon(anna.until(lambda: anna.view))
    ticket.release()

    assert (ticket.name, anna.table.mine, anna.table.name) == ("Аня", True, "Küche")
    assert within(evening["views"][0], msgspec.to_builtins(anna.view, str_keys=True))
    assert (await soon(net.visit(port).task)).reason == GoodbyeReason.PASSCODE_NEEDED
    assert (await net.sit(port, "Cleo", passcode="moo")).table.seat is None


async def test_a_resumed_game_that_ends_leaves_no_old_table_behind(net, home, evening):
    host = await resumed(net)
    host.table.match.end_early()
    await soon(host.until(lambda: host.has_result))
    await host.close()
    assert (saved_games(), list(home.glob("tables/*"))) == (([], []), [])
    assert record.read(host.record_file).outcome().phase.early


async def test_a_browser_s_secret_returns_its_seat_at_the_resumed_table(net, evening):
    host = await resumed(net, web=True, web_port=(port := free_port()))
    watcher = await net.sit(host.settings.port, passcode="moo", watch=True)
    link = f"http://127.0.0.1:{port}"
    async with (
        aiohttp.ClientSession() as http,
        http.ws_connect(f"{link}/play", origin=link) as page,
    ):
        await page.send_json(evening["browser"])
        await soon(watcher.until(lambda: not watcher.table.players[1].away))
    assert watcher.table.players[1].name == "Boris"

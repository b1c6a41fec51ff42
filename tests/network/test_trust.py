"""A player's token and passcode go to their own table, or the player is asked."""

import json

import pytest
from msgspec.structs import replace

from kuhhandel import protocol
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel_client.net.discovery import locate
from kuhhandel_server import Host
from kuhhandel_server.net.admission import Admission
from tests.support.network.kit import free_port, soon
from tests.support.screens.fingers import fingers  # noqa: F401
from tests.support.screens.pages import reader


@pytest.fixture
def hellos(monkeypatch):
    """All that any host has been greeted with."""
    heard, admit = [], Admission.admit
    monkeypatch.setattr(Admission, "admit", lambda *args: heard.append(args[2]) or admit(*args))
    return heard


async def join(me, host):
    me.entrance.join(await locate(f"127.0.0.1:{host.settings.port}"))


async def die(host):
    """With no goodbye."""
    host.table.close(None)
    await host.close()


async def same_table_with_another_key(net, home, host):
    await die(host)
    (home / "host-key.pem").unlink()
    return await net.open(Host(replace(host.settings)))


def ticket_in(folder):
    [file] = folder.glob("tickets/*.json")
    return file, json.loads(file.read_text())


async def test_a_changed_key_is_sent_nothing_until_the_player_agrees(net, home, tmp_path, hellos):
    host = await net.host()
    async with reader(tmp_path) as me:
        await join(me, host)
        await me.sees("Players")
        first_key = ticket_in(tmp_path)[1]["host_key"]
        host = await same_table_with_another_key(net, home, host)
        await me.sees("Is this the same host?")
        await me.press("enter")
        await me.until(lambda: me.ended)
    assert (len(hellos), ticket_in(tmp_path)[1]["host_key"]) == (1, first_key)

    async with reader(tmp_path) as me:
        await join(me, host)
        await me.sees("Is this the same host?")
        assert len(hellos) == 1
        await me.press("y")
        await me.sees("Players")
        assert hellos[1].token == hellos[0].token
        assert ticket_in(tmp_path)[1]["host_key"] == me.session.host_key != first_key


async def test_an_older_ticket_learns_the_key_at_its_next_visit(net, tmp_path):
    host = await net.host()
    (tmp_path / "tickets").mkdir()
    old = {"table": host.settings.id, "token": "t" * 32, "name": "Ann"}
    (tmp_path / "tickets" / "old.json").write_text(json.dumps(old))
    async with reader(tmp_path) as me:
        await join(me, host)
        await me.sees("Players")
        assert ticket_in(tmp_path)[1] == old | {"host_key": me.session.host_key}


async def test_another_table_at_the_old_address_is_offered_and_told_no_secret(
    net, tmp_path, hellos
):
    host = await net.host(passcode="haystack")
    async with reader(tmp_path) as me:
        me.entrance.passcode = "haystack"
        await join(me, host)
        await me.sees("Players")
        await die(host)
        await net.host("Cellar", port=host.settings.port)
        await me.sees("“Cellar”, on ")
        assert len(hellos) == 1
        await me.press("y")
        await me.until(lambda: me.text.startswith("Cellar"))
    first, second = hellos
    assert (first.passcode, second.passcode, first.token == second.token) == ("haystack", "", False)


async def test_whoever_waits_for_their_own_table_gets_back_to_it(net, tmp_path):
    host = await net.host()
    async with reader(tmp_path) as me:
        await join(me, host)
        await me.sees("Players")
        await die(host)
        other = await net.host("Cellar", port=host.settings.port)
        await me.sees("Wait for my table")
        await other.close()
        await net.open(Host(replace(host.settings)))
        await me.until(lambda: me.session.online)
        assert "Wait for my table" not in me.text


async def test_a_typed_passcode_does_not_go_to_a_table_that_came_meanwhile(net, tmp_path, hellos):
    host = await net.host(passcode="haystack")
    async with reader(tmp_path) as me:
        await join(me, host)
        await me.sees("Ask the host for it.")
        await die(host)
        await net.host("Cellar", port=host.settings.port, passcode="other")
        me.page.submit("haystack")
        await me.until(lambda: me.ended)
    assert [each.passcode for each in hellos] == [""]


@pytest.mark.parametrize("with_page", [False, True])
@pytest.mark.parametrize(("step", "advice"), [(-1, "ask them"), (1, "on this machine")])
async def test_another_release_says_who_must_upgrade(
    net, tmp_path, hellos, monkeypatch, step, advice, with_page
):
    host = await net.host()
    page = (await net.relay(free_port())).port if with_page else free_port()
    listing = replace(host.table.listing(), version=protocol.VERSION + step, web_port=page)
    monkeypatch.setattr(host.table, "listing", lambda: listing)
    async with reader(tmp_path) as me:
        await join(me, host)
        await me.until(lambda: me.ended)
    assert advice in str(me.ended)
    assert (f"http://127.0.0.1:{page}" in str(me.ended), hellos) == (with_page, [])


@pytest.mark.parametrize(("step", "reason"), [(-1, "older_client"), (1, "newer_client")])
async def test_a_hello_of_another_version_is_turned_away(net, step, reason):
    visit = net.visit((await net.host()).settings.port)
    visit.hello = replace(visit.hello, version=protocol.VERSION + step)
    assert (await soon(visit.task)).reason == GoodbyeReason(reason)

"""A mistake gets one plain sentence on stderr, and a non-zero exit."""

import asyncio
import errno
import socket

import pytest

from kuhhandel import protocol
from kuhhandel.bots import Normal
from kuhhandel.rules import Bid
from kuhhandel.text.problems import Problem
from kuhhandel_client.cli import bot, main, tables
from kuhhandel_client.net import discovery, session
from kuhhandel_server.net import listening
from tests.support.network.kit import free_port


@pytest.fixture(autouse=True)
def nobody_nearby(monkeypatch):
    async def hear_nothing(lookout):
        lookout._listening.set()

    monkeypatch.setattr(discovery.Lookout, "_listen", hear_nothing)
    monkeypatch.setattr(bot, "SECONDS_TO_FIND_A_TABLE", 0)
    monkeypatch.setattr(bot, "SECONDS_TO_TRY_AN_ADDRESS", 0)
    monkeypatch.setattr(tables, "SECONDS_TO_LISTEN", 0)


@pytest.fixture
def fails(capsys, home):
    def run(*arguments):
        assert main([str(each) for each in arguments]) in (1, 2)
        [sentence] = capsys.readouterr().err.splitlines()
        assert sentence.endswith(".")
        assert not (home / "errors.log").exists()
        return sentence

    return run


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("host --resume", "no unfinished game to resume"),
        ("host --resume --bots 2", "leave out --bots"),
        ("host --seats 9", "--seats"),
        ("host --seats 3 --bots 4", "more bots than seats"),
        ("host --bots 6", "add --seats 6"),
        ("host --port 70000", "--port"),
        ("host --pace warp", "--pace"),
        ("host --name \x1b", "1 to 80 characters"),
        ("host --interface eth0", "must be an address such as"),
        ("host --interface 192.0.2.1", "cannot listen at 192.0.2.1"),
        ("tables --interface wifi", "must be an address such as"),
        ("doctor one two", "extra argument"),
        ("bot", "No table was found"),
        ("bot no-such-table!", "No table called “no-such-table!”"),
        ("bot --level genius", "no bot called genius"),
    ],
)
def test_a_mistaken_command(fails, command, advice):
    assert advice in fails(*command.split())


def test_an_address_where_nobody_answers(fails):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "kuhhandel doctor" in fails("bot", f"127.0.0.1:{closed.getsockname()[1]}")


def test_a_damaged_saved_game(fails, home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "abc.json").write_text("{")
    assert "abc.json: " in fails("host", "--resume")


def test_no_tables_is_no_mistake(capsys):
    assert main(["tables", "--json"]) == 0
    assert capsys.readouterr() == ("", "")


class Cheat(Normal):
    def bid(self, view, prompt):
        return Bid(0)


@pytest.mark.parametrize(
    ("table", "options", "advice"),
    [
        ({"passcode": "moo"}, [], "give --passcode"),
        ({"passcode": "moo"}, ["--passcode", "baa"], "not the passcode"),
        ({"bots": 6}, [], "no free seat"),
        ({"bots": 2, "starts_at": 3}, ["--level", "cheat"], "The bot cheat failed with"),
    ],
)
async def test_a_bot_that_cannot_play(net, fails, monkeypatch, table, options, advice):
    monkeypatch.setitem(bot.bots.LEVELS, "cheat", Cheat)
    address = f"127.0.0.1:{(await net.host(**table)).settings.port}"
    assert advice in await asyncio.to_thread(fails, "bot", address, *options)


async def test_a_newer_client_is_told_who_should_upgrade(net, fails, monkeypatch):
    """It takes a client that does not adapt its version to the table's listing."""
    hello = session.Hello(protocol.VERSION + 1, "t" * 32)
    monkeypatch.setattr(session, "replace", lambda *_, **__: hello)
    address = f"127.0.0.1:{(await net.host()).settings.port}"

    sentence = await asyncio.to_thread(fails, "bot", address)
    assert sentence == "The host runs an older Kuhhandel: ask them to upgrade it."


async def test_a_taken_port_gives_way_to_the_next_free_even_one(net):
    first = await net.host()
    second = await net.host(port=first.settings.port)
    assert second.settings.port > first.settings.port
    assert second.settings.port % 2 == 0


async def test_a_reserved_port_is_passed_over_and_a_privileged_one_explained(net, monkeypatch):
    loop, reserved = asyncio.get_running_loop(), free_port()
    create_server = loop.create_server

    async def picky(factory, address, port, **options):
        if port in (80, reserved):
            raise OSError(errno.EACCES, "Permission denied")
        return await create_server(factory, address, port, **options)

    monkeypatch.setattr(loop, "create_server", picky)
    assert (await net.host(port=reserved)).settings.port > reserved
    with pytest.raises(Problem, match="Port 80 is not allowed here"):
        await listening.listen(asyncio.Protocol, 80)

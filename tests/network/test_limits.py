"""Past a limit the sender gets a quick, clear refusal, and the game is unaffected."""

import asyncio
import socket
import sys
from random import Random

import msgpack
import pytest

from kuhhandel import protocol
from kuhhandel.protocol.codec import REQUEST_BYTES, REQUEST_DEPTH, encode
from kuhhandel.protocol.codes import Denial, GoodbyeReason, Happening
from kuhhandel.protocol.news import Goodbye, Listing, Refused, Said, TableState, Update
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Hello, Peek, Play, Say, Start
from kuhhandel.rules import Auction, Bid, Bidding
from kuhhandel.text import CHAT_LENGTH, NAME_LENGTH
from kuhhandel_client.net.session import Connectivity
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_server import limits
from kuhhandel_server.net import connection
from tests.support.network.kit import eventually, soon

many_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only 127.0.0.1")
NESTED = b"\x91" * (REQUEST_DEPTH + 1) + b"\x00"


@pytest.fixture
async def table(net, no_beats):
    """A game that waits for its three players, who must notice nothing."""
    host = await net.host(pace=Pace.UNTIMED, starts_at=3)
    host.port = host.settings.port
    host.players = players = [await net.raw(host.port) for _ in range(3)]
    for player, name in zip(players, "ABC", strict=True):
        await player.join(name)
    for player in players:
        host.view = (await player.next(Update)).view
    yield host
    turn = host.view.turn
    assert not host.table.seating.players[turn].away
    players[turn].send(Say("still here"))
    assert await players[turn].next(Said, lambda said: said.text == "still here")


def shrink_buffers(host):
    """Or the system would hold megabytes before the host had to."""
    for each in host._server.sockets:
        each.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)


def talk(host, times):
    for _ in range(times):
        host.table.broadcaster.say(Said("A", 0, "🐄" * CHAT_LENGTH))


@pytest.mark.parametrize("greeted", [False, True])
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(Random(1).randbytes(300_000), GoodbyeReason.MALFORMED, id="garbage"),
        pytest.param(b"\x16\x03\x01\x02\x00\x01", GoodbyeReason.MALFORMED, id="tls"),
        pytest.param(b"\xc1", GoodbyeReason.MALFORMED, id="no msgpack"),
        pytest.param(
            msgpack.packb({"type": "cheat"}), GoodbyeReason.MALFORMED, id="unknown request"
        ),
        pytest.param(msgpack.packb("x" * REQUEST_BYTES), GoodbyeReason.TOO_BIG, id="long"),
        pytest.param(
            b"\xdd\xff\xff\xff\xff" + bytes(2_000_000), GoodbyeReason.TOO_BIG, id="endless"
        ),
        pytest.param(NESTED, GoodbyeReason.TOO_BIG, id="nested"),
        pytest.param(encode(Peek()) * 100_000, GoodbyeReason.TOO_FAST, id="flood"),
    ],
)
async def test_bad_bytes_are_refused_with_the_reason(net, table, data, reason, greeted):
    sender = await net.raw(table.port)
    if greeted:
        await sender.join()
    sender.send(data)

    assert await sender.parting() == reason
    assert table.table.seating.spectators == []
    assert table.table.match.game.moves == 0


async def test_a_browser_is_told_what_the_port_is_for(net, table):
    browser = await net.raw(table.port)
    browser.send(b"POST / HTTP/1.1\r\nHost: x\r\n\r\n" + bytes(1_000_000))

    answer = await soon(browser.reader.read())
    assert answer.startswith(b"HTTP/1.1 400 ")
    assert answer.endswith(b"ask the host for the link.\n")


async def test_a_request_before_hello_is_refused(net, table):
    stranger = await net.raw(table.port)
    stranger.send(Start())
    assert await stranger.parting() == GoodbyeReason.NO_HELLO


@pytest.mark.parametrize("said", [b"", encode(Hello(1, "t" * 16))[:-5], encode(Peek())])
async def test_there_is_only_so_long_to_say_hello(net, quick_beats, monkeypatch, said):
    monkeypatch.setattr(limits, "SECONDS_TO_SAY_HELLO", protocol.BEAT)
    host = await net.host()
    dawdler = await net.raw(host.settings.port)
    dawdler.send(said)
    assert await dawdler.parting() == GoodbyeReason.NO_HELLO


async def test_half_a_message_dripped_for_ever_is_no_sign_of_life(net, quick_beats):
    host = await net.host()
    dripper = await net.raw(host.settings.port)
    await dripper.join()
    dripper.send(b"\xda\x0f\xa0")

    def drip():
        dripper.writer.is_closing() or dripper.send(b"x")
        return host.table.seating.players[0].away

    await eventually(drip)
    assert host.table.seating.players[0].away


async def test_a_message_may_arrive_a_byte_at_a_time(net, table):
    slow = await net.raw(table.port)
    for byte in encode(Hello(protocol.VERSION, new_token(), "Slow")):
        slow.send(bytes([byte]))
        await asyncio.sleep(0)
    assert [each.name for each in (await slow.next(TableState)).spectators] == ["Slow"]


async def test_a_long_name_is_cut_and_escape_codes_are_dropped(net, table):
    guest = await net.raw(table.port)
    hello = msgpack.unpackb(encode(Hello(protocol.VERSION, new_token())))
    guest.send(msgpack.packb(hello | {"name": "\x1b\u202e" + "n" * 3000}))
    assert (await guest.next(TableState)).spectators[0].name == "n" * NAME_LENGTH


@pytest.mark.parametrize("step", [0, 10], ids=["the same bid", "ever higher"])
async def test_a_flood_of_bids_is_cut_off(table, step):
    table.players[table.view.turn].send(Play(table.view.prompt_id, Auction()))
    flooder = table.players[table.view.turn - 1]
    view = (await flooder.next(Update, lambda u: isinstance(u.view.phase, Bidding))).view
    link = table.table.seating.players[view.seat].link
    link._rate = limits.RateLimit((10, 0), lambda: 0)

    flooder.send(*(Play(view.prompt_id, Bid(10 + step * n)) for n in range(5000)))

    assert await flooder.parting() == GoodbyeReason.TOO_FAST
    assert table.table.match.game.phase.price == (100 if step else 10)


async def test_a_flood_of_chat_is_held_back(table):
    table.players[table.view.turn - 1].send(*[Say("moo")] * 100)
    refused = await table.players[table.view.turn - 1].next(Refused)
    assert refused.reason == Denial.TOO_TALKATIVE


async def test_a_client_that_never_reads_is_dropped(net, no_beats):
    host = await net.host()
    shrink_buffers(host)
    deaf = await net.raw(host.settings.port, deaf=True)
    deaf.hello("Deaf")
    await soon(host.until(lambda: host.table.seating.players))
    anna = await net.sit(host.settings.port)

    for _ in range(200):
        caught_up = len(anna.told) + 5
        talk(host, 5)
        await soon(anna.until(lambda caught_up=caught_up: len(anna.told) >= caught_up))

    await soon(anna.until(lambda: anna.table.players[0].away))
    assert Connectivity.LOST not in anna.heard


async def test_unread_stories_cannot_pile_up_behind_reconnections(net, no_beats, monkeypatch):
    monkeypatch.setattr(limits, "ALL_BACKLOGS_BYTES", 1_000_000)
    monkeypatch.setattr(connection, "SECONDS_TO_FLUSH", 30)
    host = await net.host()
    shrink_buffers(host)
    talk(host, 400)
    token, returns = new_token(), []
    host.watch(returns.append)

    for _ in range(12):
        returns.clear()
        (await net.raw(host.settings.port, deaf=True)).hello(token=token)
        await soon(host.until(lambda: returns))
        assert sum(each.backlog for each in host._pool.connections) <= 1_000_000
    assert not host.table.seating.players[0].away


@many_addresses
async def test_hundreds_of_idle_connections_lock_nobody_out(net, table):
    slow_guest = await net.raw(table.port, origin="127.0.0.2")
    idlers = [await net.raw(table.port, origin="127.0.0.3") for _ in range(300)]
    slow_guest.send(Peek())
    await slow_guest.next(Listing)

    assert (await slow_guest.join("Slow")).spectators[0].name == "Slow"
    assert (await idlers[0].next(Goodbye)).reason == GoodbyeReason.CROWDED
    most = 4 + limits.UNGREETED_CONNECTIONS + limits.CLOSING_CONNECTIONS
    await eventually(lambda: len(table._pool.connections) <= most)


async def test_connecting_again_and_again_is_refused(net, no_beats, monkeypatch):
    monkeypatch.setattr(limits, "NEW_CONNECTIONS", (3, 0))
    host = await net.host()
    knocks = [await net.raw(host.settings.port) for _ in range(4)]
    assert await knocks[-1].parting() == GoodbyeReason.TOO_FAST
    assert (await knocks[0].join()).seat == 0


@many_addresses
async def test_one_machine_and_all_spectators_have_only_so_many_places(net, table):
    async def fill(origin, places):
        for _ in range(places):
            await (await net.raw(table.port, origin=origin)).join()
        extra = await net.raw(table.port, origin=origin)
        extra.hello()
        return await extra.parting()

    assert await fill("127.0.0.2", limits.CONNECTIONS_PER_ORIGIN) == GoodbyeReason.CROWDED
    left = limits.SPECTATORS - limits.CONNECTIONS_PER_ORIGIN
    assert await fill("127.0.0.3", left) == GoodbyeReason.CROWDED


async def test_guesses_at_the_passcode_are_counted_across_connections(net, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES_PER_ORIGIN", (2, 0))
    host = await net.host(passcode="moo")
    anna = await net.sit(host.settings.port, passcode="moo")

    reasons = [
        (await soon(net.visit(host.settings.port, passcode=guess).task)).reason
        for guess in ("", "baa", "oink", "moo")
    ]
    wrong = [GoodbyeReason.WRONG_PASSCODE] * 2
    assert reasons == [GoodbyeReason.PASSCODE_NEEDED, *wrong, GoodbyeReason.TOO_MANY_GUESSES]
    assert Happening.JOINED not in [getattr(each, "what", None) for each in anna.heard]

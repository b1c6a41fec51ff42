"""Nothing private crosses the network in the clear, and a token goes only to its own host."""

import ssl
import sys
import tempfile
from random import Random
from unittest.mock import Mock

import pytest

from kuhhandel import protocol, rules
from kuhhandel.bots import Normal
from kuhhandel.protocol.codec import encode, encode_padded, news_reader, request_reader
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Goodbye, Listing, Update
from kuhhandel.protocol.requests import Hello, Peek, Play, Say
from kuhhandel.protocol.values import Secure
from kuhhandel.system import interfaces
from kuhhandel.system.files import spare_home
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.storage.tickets import new_token
from kuhhandel_client.web.guards import ConnectionGate
from kuhhandel_server.net import connection
from tests.support.fake_table import Evening
from tests.support.network.kit import soon, trusting_any_key


async def key_of_a_new_host(net):
    return (await net.sit((await net.host()).settings.port)).host_key


async def test_a_relay_reads_nothing_of_a_whole_game(net):
    host = await net.host(bots=2, starts_at=3, passcode="haystack")
    relay, token = await net.relay(host.settings.port), new_token()
    anna = net.visit(relay.port, "Annabelle", token, passcode="haystack")
    await soon(BotPlayer(anna, Normal, Random(1)).done)

    assert b"Kitchen" in relay.carried
    for secret in ("haystack", token, "Annabelle", "prompt_id", "cards", "donkey"):
        assert secret.encode() not in relay.carried


def test_a_message_s_length_does_not_tell_a_bluff():
    piles = [(), (0,), (500,), (0, 10, 50, 100, 200, 500) * 4]
    plays = [Play(7, rules.Challenge(1, rules.Animal.COW, pile), number=9) for pile in piles]
    assert len({len(encode_padded(play)) for play in plays}) == 1
    assert list(request_reader().feed(b"".join(map(encode_padded, plays)))) == plays
    update = Update(rules.view_for(rules.new_game(3), 0))
    assert list(news_reader().feed(encode_padded(update))) == [update]


async def test_another_program_s_tls_is_version_1_3_and_gets_a_seat(net):
    raw = await net.raw((await net.host()).settings.port, secure=True)
    assert raw.writer.get_extra_info("ssl_object").version() == "TLSv1.3"
    assert (await raw.join()).seat == 0


async def test_an_older_tls_is_refused(net):
    raw = await net.raw((await net.host()).settings.port)
    context = trusting_any_key()
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    raw.send(Secure())
    await raw.next(Secure)
    with pytest.raises((ssl.SSLError, ConnectionError)):
        await soon(raw.writer.start_tls(context))


async def test_from_another_machine_a_hello_in_the_clear_gets_a_goodbye_alone(net, monkeypatch):
    monkeypatch.setattr(connection, "_is_this_machine", lambda peer, own: False)
    host = await net.host()
    raw = await net.raw(host.settings.port)
    raw.send(Peek())
    await raw.next(Listing)
    raw.hello()
    assert await soon(raw.reader.read()) == encode(Goodbye(GoodbyeReason.OLDER_CLIENT))
    assert host.table.seating.members == []
    assert (await net.sit(host.settings.port)).table.seat == 0


async def test_what_is_slipped_in_behind_the_request_for_tls_is_dropped(net, monkeypatch):
    host = await net.host()
    raw = await net.raw(host.settings.port)
    slipped = encode(Hello(protocol.VERSION, new_token(), "Mallory")) + encode(Say("moo"))[:5]
    with monkeypatch.context() as patch:
        patch.setattr(raw, "send", lambda secure: raw.writer.write(encode(secure) + slipped))
        await raw.secure()
    assert [each.name for each in (await raw.join("Anna")).players] == ["Anna"]


@pytest.mark.parametrize("handshake", [b"", b"\x16\x03\x01\x02\x00\x01", Random(1).randbytes(999)])
async def test_a_stalled_or_garbled_handshake_is_hung_up_on(net, monkeypatch, handshake):
    monkeypatch.setattr(protocol, "BEAT", 0.05)
    monkeypatch.setattr(connection.limits, "SECONDS_TO_SAY_HELLO", 0.5)
    raw = await net.raw((await net.host()).settings.port)
    raw.send(Secure())
    await raw.next(Secure)
    raw.send(handshake)
    assert b"goodbye" not in await soon(raw.reader.read())


async def test_the_key_is_made_once_and_kept_private(net, home):
    assert await key_of_a_new_host(net) == await key_of_a_new_host(net) != ""
    assert sys.platform == "win32" or (home / "host-key.pem").stat().st_mode & 0o077 == 0


async def test_a_damaged_key_is_replaced(net, home):
    before = await key_of_a_new_host(net)
    (home / "host-key.pem").write_text("-----BEGIN")
    assert before != await key_of_a_new_host(net) == await key_of_a_new_host(net)


async def test_a_home_that_cannot_be_written_keeps_its_key_in_the_spare_place(net, home):
    home.write_text("a file, where the folder should be")
    assert await key_of_a_new_host(net) == await key_of_a_new_host(net)
    assert (spare_home() / "host-key.pem").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="there a pipe has no path")
async def test_with_nowhere_to_write_a_key_the_table_still_opens(net, home, monkeypatch):
    home.write_text("a file, where the folder should be")
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    assert await key_of_a_new_host(net)


@pytest.mark.skipif(sys.platform == "win32", reason="there each user has a temporary folder")
def test_a_spare_place_that_others_can_read_is_not_used():
    spare_home().chmod(0o755)
    with pytest.raises(PermissionError):
        spare_home()


@pytest.mark.parametrize(
    ("address", "public"),
    [
        *[(each, False) for each in ("192.168.1.20", "10.0.0.7", "172.20.1.1", "169.254.3.4")],
        *[(each, False) for each in ("127.0.0.1", "::1", "fe80::1%eth0", "fd00::7", "local")],
        ("100.101.102.103", False),
        ("::ffff:192.168.1.20", False),
        ("2a02:8100:1:2::99", False),
        ("2a02:8100:1:3::99", True),
        ("172.32.0.1", True),
        ("::ffff:172.32.0.1", True),
    ],
)
def test_the_internet_gets_in_only_at_a_table_with_a_passcode(monkeypatch, address, public):
    wifi = interfaces.Interface("wlan0", "2a02:8100:1:2::5", 64)
    monkeypatch.setattr(interfaces, "_connected", lambda: [wifi])
    assert interfaces.is_from_the_internet(address) is public
    parted = Evening().join("Uwe", origin=address).parted
    assert parted == (public and GoodbyeReason.FROM_THE_INTERNET)
    assert Evening(passcode="moo").join("Uwe", origin=address, passcode="moo").parted is False


@pytest.mark.parametrize(("address", "let_in"), [("192.168.1.20", True), ("172.32.0.1", False)])
def test_the_internet_never_gets_the_page(address, let_in):
    server, transport = Mock(connections=[]), Mock(get_extra_info=lambda _: (address, 50_000))
    ConnectionGate(server).connection_made(transport)
    assert (server.called, transport.abort.called) == (let_in, not let_in)

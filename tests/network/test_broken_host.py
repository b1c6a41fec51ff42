"""The client survives a broken host or advert."""

import asyncio
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace
from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from kuhhandel import protocol, rules
from kuhhandel.protocol.codec import encode
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import (
    Countdown,
    Goodbye,
    Listing,
    Profile,
    Said,
    TableState,
    Update,
    WholeRecord,
)
from kuhhandel.protocol.settings import new_id
from kuhhandel.protocol.values import Secure
from kuhhandel.rules import Animal, Bidding, Deciding, MayPay, MaySell
from kuhhandel.rules.events import BidMade
from kuhhandel_client.net import session, wire
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.discovery import Lookout
from kuhhandel_client.net.session import Connectivity
from kuhhandel_client.net.wire import dial
from kuhhandel_server.net.host_key import load_host_key
from tests.support.network.kit import eventually, free_port, soon

LISTING = Listing(protocol.VERSION, "t", "Kitchen", "laptop", 3, True, False)
TABLE = TableState("t", "Kitchen", 0, 0, tuple(Profile(n, f"P{n}") for n in range(3)), playing=True)
VIEW = rules.view_for(rules.new_game(3, 0), 0)
SALE = replace(VIEW, phase=Deciding(Animal.COW, (1, 2), 10, 1))


async def scripted(net, *scripts):
    """A port that sends each connection a script: its first part at once, the rest on Hello."""
    waiting, key = list(scripts), load_host_key()

    async def serve(reader, writer):
        net.keep(writer)
        script = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        first, *rest = (part if isinstance(part, bytes) else encode(part) for part in script)
        with suppress(OSError, asyncio.IncompleteReadError):
            writer.write(first)
            await reader.readuntil(b"secure")
            writer.write(encode(Secure()))
            await writer.start_tls(key)
            await reader.readuntil(b"token")
            writer.write(b"".join(rest))
            await reader.read()

    return net.keep(await asyncio.start_server(serve, "127.0.0.1", 0)).sockets[0].getsockname()[1]


@pytest.mark.parametrize(
    "answer",
    [
        b"HTTP/1.1 200 OK\r\n\r\n",
        Random(1).randbytes(5000),
        b"\xdb\x00\xff\xff\xff" + bytes(20_000),
    ],
    ids=["http", "garbage", "endless"],
)
async def test_what_is_not_a_table_is_hung_up_on(net, monkeypatch, answer):
    monkeypatch.setattr(wire, "SECONDS_TO_ANSWER", 600)
    port = await scripted(net, [answer])
    with pytest.raises(ConnectionAbortedError):
        await soon(dial([Endpoint("127.0.0.1", port)]))


async def test_a_port_that_says_nothing_is_given_up_on(net, monkeypatch):
    monkeypatch.setattr(wire, "SECONDS_TO_ANSWER", 0.05)
    port = await scripted(net, [b""])
    with pytest.raises((ConnectionAbortedError, TimeoutError)):
        await soon(dial([Endpoint("127.0.0.1", port)]))


async def test_a_host_that_never_lets_us_in_is_given_up_on(net, no_beats, monkeypatch):
    monkeypatch.setattr(session, "SECONDS_TO_BE_LET_IN", 0.05)
    visit = net.visit(await scripted(net, [LISTING]))
    await soon(asyncio.wait([visit.task]))
    assert isinstance(visit.task.exception(), OSError)


NONSENSE = {
    "garbage": b"\xc1",
    "a turn that is nobody's": Update(replace(VIEW, turn=4)),
    "too few herds": Update(replace(VIEW, herds=VIEW.herds[:2])),
    "a card that does not exist": Update(replace(VIEW, hand=(7,))),
    "a prompt of another phase": Update(replace(VIEW, prompt=MayPay(Animal.COW, 10))),
    "a prompt for a spectator": Update(replace(VIEW, seat=None)),
    "a leader who may not bid": Update(
        replace(VIEW, prompt=None, phase=Bidding(Animal.COW, (1,), 10, 2))
    ),
    "an empty seat in a prompt": Update(replace(SALE, prompt=MaySell(Animal.COW, 10, 4, True))),
    "an empty seat in an event": Update(VIEW, (BidMade(4, 10),)),
    "a clock of no length": Update(VIEW, countdown=Countdown(0, 0)),
    "a game of one": replace(TABLE, players=TABLE.players[:1]),
    "one player twice": replace(TABLE, players=TABLE.players[:1] * 3),
}


@pytest.mark.parametrize("nonsense", NONSENSE.values(), ids=NONSENSE)
async def test_nonsense_never_reaches_a_screen_and_the_client_reconnects(net, no_beats, nonsense):
    sound = [LISTING, TABLE, Update(VIEW)]
    port = await scripted(net, [*sound, nonsense], sound)
    visit = net.visit(port)

    await soon(visit.until(lambda: len(visit.heard) == 6))
    assert visit.heard == [
        *sound[1:],
        Connectivity.LOST,
        TABLE,
        Connectivity.RESTORED,
        Update(VIEW),
    ]


@pytest.mark.parametrize(
    "last",
    [b"\xc1", Update(replace(VIEW, hand=(1000,))), {"type": "goodbye", "reason": "flooded"}],
    ids=["garbage", "unknown money", "unknown goodbye"],
)
async def test_a_host_that_cannot_be_followed_is_not_tried_for_ever(net, no_beats, last):
    visit = net.visit(await scripted(net, [LISTING, TABLE, last]))
    assert (await soon(visit.task)).reason == GoodbyeReason.MALFORMED
    assert 1 <= visit.heard.count(TABLE) <= session.MOST_NONSENSE


async def test_a_broken_record_is_not_kept(net, no_beats):
    script = [LISTING, TABLE, WholeRecord('{"kuhhandel":1}\n['), Said("P1", 1, "done")]
    visit = net.visit(await scripted(net, script))
    await soon(visit.until(lambda: visit.told))
    assert (visit.record, visit.record_text) == (None, "")


async def test_endless_talk_is_not_kept(net, no_beats, monkeypatch):
    monkeypatch.setattr(session, "MOST_TOLD", 100)
    flood = [LISTING, TABLE, *[Said("P1", 1, "moo")] * 1000]
    visit = net.visit(await scripted(net, flood, [LISTING, TABLE]))
    await soon(visit.until(lambda: Connectivity.RESTORED in visit.heard))
    assert len(visit.told) == 101


async def test_a_goodbye_is_final_even_if_the_host_then_stays_on_the_line(net, no_beats):
    visit = net.visit(await scripted(net, [LISTING, TABLE, Goodbye(GoodbyeReason.REMOVED)]))
    assert (await soon(visit.task)).reason == GoodbyeReason.REMOVED


async def test_broken_adverts_list_nothing_and_hide_nothing(net):
    host = await net.host(name="Real")
    real, nobody = host.settings.port, free_port()
    no_table = await scripted(net, [b"SSH-2.0\r\n"])

    def advert(port, addresses=("127.0.0.1",), properties=b""):
        name, kind = f"broken-{new_id()}", protocol.SERVICE_TYPE
        where = {"parsed_addresses": list(addresses), "server": f"{name}.local."}
        return ServiceInfo(kind, f"{name}.{kind}", port, properties=properties, **where)

    adverts = [
        advert(0),
        advert(real, ()),
        advert(nobody, properties=b"\xffid=\xfe"),
        advert(no_table, properties={"id": b"\xff\x1b[2J", "name": None}),
        advert(real, properties={"id": "another"}),
        advert(real, properties={"id": host.settings.id, "name": "\x1b[2JForged"}),
    ]
    async with AsyncZeroconf(interfaces=["127.0.0.1"]) as zeroconf:
        for each in adverts:
            await zeroconf.async_register_service(each, cooperating_responders=True)
        async with Lookout() as lookout:
            found = await soon(lookout.first(lambda listing: listing.id == host.settings.id))
            wanted = {nobody, no_table, real}
            await eventually(lambda: wanted <= {p.endpoints[0].port for p in lookout.silent})
            listed = [each for each in lookout.tables if each.endpoint.port in wanted]

    assert listed == [found]
    assert found.listing.name == "Real"

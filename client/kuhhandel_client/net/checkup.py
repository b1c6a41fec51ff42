"""The facts that `kuhhandel doctor` goes by. It asks by multicast, and never scans."""

import asyncio
import errno
import socket
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from kuhhandel.protocol.news import Listing
from kuhhandel.system.interfaces import Interface, confinement, interfaces, offline
from kuhhandel_client.net.addresses import Endpoint, parse
from kuhhandel_client.net.discovery import Lookout, meant
from kuhhandel_client.net.lookup import on_each_link
from kuhhandel_client.net.wire import Nearby, Wire

SECONDS_TO_LISTEN = 3
MOST_KNOCKS = 16

_GROUP, _PORT = "224.0.0.251", 5353


class Multicast(Enum):
    # Other devices are heard.
    WORKS = auto()
    QUIET = auto()
    PORT_TAKEN = auto()
    CANNOT_SEND = auto()
    # There is no IPv4 to ask by.
    UNTRIED = auto()


class Failure(Enum):
    REFUSED = auto()
    SILENT = auto()
    NO_SUCH_MACHINE = auto()
    NO_ROUTE = auto()
    FORBIDDEN = auto()
    UNKNOWN_NAME = auto()
    NOT_A_TABLE = auto()


_FAILURES: dict[int | None, Failure] = {
    errno.ECONNREFUSED: Failure.REFUSED,
    errno.EHOSTUNREACH: Failure.NO_SUCH_MACHINE,
    errno.EHOSTDOWN: Failure.NO_SUCH_MACHINE,
    errno.ENETUNREACH: Failure.NO_ROUTE,
    errno.ENETDOWN: Failure.NO_ROUTE,
    errno.EADDRNOTAVAIL: Failure.NO_ROUTE,
    errno.EACCES: Failure.FORBIDDEN,
    errno.EPERM: Failure.FORBIDDEN,
}
# Python gives these of Windows' errors the errno EINVAL, or none that is in the table above.
_WINDOWS_FAILURES: dict[int | None, Failure] = {
    1225: Failure.REFUSED,
    1231: Failure.NO_ROUTE,
    1232: Failure.NO_SUCH_MACHINE,
    1256: Failure.NO_SUCH_MACHINE,
}


class Knock(NamedTuple):
    endpoint: Endpoint
    outcome: Listing | Failure


class Checkup(NamedTuple):
    interfaces: list[Interface]
    confined: str | None
    multicast: Multicast
    # Those that announce themselves and answer, and those that only announce themselves.
    tables: list[Nearby]
    unanswered: list[Knock]
    # At the table that was asked about. None if it is neither nearby nor an address.
    asked: Knock | None
    # No link is up, or not the one that we are confined to.
    offline: bool = False


async def check(typed: str | None) -> Checkup:
    own = interfaces()
    async with Lookout() as lookout:
        await lookout.listening()
        multicast = await _try_multicast(own)
        tables, silent = lookout.tables, lookout.silent[:MOST_KNOCKS]
    found = meant(typed, tables) if typed else []
    endpoints = [each.endpoint for each in found] or parse(typed or "")
    asked, *others = await asyncio.gather(_knock(endpoints), *(_knock(p.endpoints) for p in silent))
    knocks = list({each.endpoint: each for each in others if each}.values())
    # An answer can be slow, or come from a table that has taken a dead one's place.
    late = [Nearby(k.outcome, k.endpoint) for k in knocks if isinstance(k.outcome, Listing)]
    tables = list({each.listing.id: each for each in late + tables}.values())
    unanswered = [each for each in knocks if isinstance(each.outcome, Failure)]
    return Checkup(own, confinement(), multicast, tables, unanswered, asked, offline())


async def _knock(endpoints: Iterable[Endpoint]) -> Knock | None:
    """The first that answers, or else the failure of the first."""
    knocks = await asyncio.gather(*(_knock_at(way) for e in endpoints for way in on_each_link(e)))
    return min(knocks, key=lambda each: isinstance(each.outcome, Failure), default=None)


async def _knock_at(endpoint: Endpoint) -> Knock:
    try:
        wire = await Wire.open(endpoint)
    except socket.gaierror:
        return Knock(endpoint, Failure.UNKNOWN_NAME)
    except ConnectionAbortedError:
        return Knock(endpoint, Failure.NOT_A_TABLE)
    except ConnectionRefusedError:  # Windows gives it a number of its own.
        return Knock(endpoint, Failure.REFUSED)
    except OSError as error:
        return Knock(endpoint, failure_of(error))
    wire.close()
    return Knock(endpoint, wire.listing)


def failure_of(error: OSError) -> Failure:
    on_windows = _WINDOWS_FAILURES.get(getattr(error, "winerror", None))
    return on_windows or _FAILURES.get(error.errno, Failure.SILENT)


class _Ear(asyncio.DatagramProtocol):
    def __init__(self) -> None:
        self.senders: set[str] = set()

    def datagram_received(self, data: bytes, addr: tuple[str, int]) -> None:
        self.senders.add(addr[0])


async def _try_multicast(own: list[Interface]) -> Multicast:
    """Ask what services there are. Most homes have a printer, phone or TV that answers."""
    room = [each for each in [i for i in own if i.physical] or own if not each.ipv6]
    if not room:
        await asyncio.sleep(SECONDS_TO_LISTEN)
        return Multicast.UNTRIED
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as shared:
        shared.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with suppress(AttributeError, OSError):
            shared.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        try:
            shared.bind(("", _PORT))
        except OSError:
            await asyncio.sleep(SECONDS_TO_LISTEN)
            return Multicast.PORT_TAKEN
        sent = [_ask(shared, each.address) for each in room]
        loop = asyncio.get_running_loop()
        transport, ear = await loop.create_datagram_endpoint(_Ear, sock=shared)
        try:
            await asyncio.sleep(SECONDS_TO_LISTEN)
        finally:
            transport.abort()
    if not any(sent):
        return Multicast.CANNOT_SEND
    others = ear.senders - {each.address for each in own}
    heard = any(each.reaches(sender) for each in room for sender in others)
    return Multicast.WORKS if heard else Multicast.QUIET


def _ask(shared: socket.socket, address: str) -> bool:
    # Imported here, since zeroconf is slow to load.
    from zeroconf import DNSOutgoing, DNSQuestion, const  # type: ignore[attr-defined]

    question = DNSOutgoing(const._FLAGS_QR_QUERY)
    every_service = const._SERVICE_TYPE_ENUMERATION_NAME
    question.add_question(DNSQuestion(every_service, const._TYPE_PTR, const._CLASS_IN))
    interface = socket.inet_aton(address)
    try:
        membership = socket.inet_aton(_GROUP) + interface
        with suppress(OSError):  # An interface with two addresses joins once.
            shared.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        shared.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interface)
        shared.sendto(question.packets()[0], (_GROUP, _PORT))
    except OSError:
        return False
    return True

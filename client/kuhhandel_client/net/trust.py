"""What is checked of a table before it is sent a token or a passcode."""

import asyncio
from contextlib import suppress

from kuhhandel import protocol
from kuhhandel.protocol.news import Listing
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.net.addresses import link
from kuhhandel_client.net.wire import Wire

_SECONDS_TO_TRY_THE_PAGE = 0.5


class KeyChanged(Problem):
    def __init__(self, key: str) -> None:
        super().__init__(N_("The table's key has changed, so it may be another machine"))
        self.key = key


async def check_host(wire: Wire, known_key: str) -> str:
    """Encrypt the wire, and give the host's key. Raises OSError or Problem."""
    if wire.listing.version != protocol.VERSION:
        raise await _other_release(wire)
    key = await wire.secure() if wire.may_cross_a_network else known_key
    if known_key not in ("", key):
        raise KeyChanged(key)
    return key


def who_must_upgrade(table: Listing) -> Problem:
    if table.version < protocol.VERSION:
        return Problem(N_("The host runs an older Kuhhandel: ask them to upgrade it"))
    return Problem(N_("This table needs a newer Kuhhandel: upgrade it on this machine"))


async def _other_release(wire: Wire) -> Problem:
    upgrade = who_must_upgrade(wire.listing)
    assert wire.endpoint
    host, port = wire.endpoint.host, wire.listing.web_port or wire.endpoint.port + 1
    with suppress(OSError, OverflowError):
        async with asyncio.timeout(_SECONDS_TO_TRY_THE_PAGE):
            (await asyncio.open_connection(host, port))[1].close()
        sentence = N_("{upgrade}. Or play in a browser: {link}")
        return Problem(sentence, upgrade=upgrade, link=link(host, port))
    return upgrade

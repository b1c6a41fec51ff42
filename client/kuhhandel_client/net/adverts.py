"""Hearing zeroconf adverts. They only say where to look: a dead host's lingers for minutes."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from zeroconf import DNSQuestionType, ServiceStateChange, Zeroconf
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from kuhhandel import protocol
from kuhhandel.system.interfaces import MOST_ADDRESSES, confinement, interfaces
from kuhhandel_client.net.addresses import Endpoint, Place

log = logging.getLogger(__name__)

MOST_LOOKUPS = 64
SECONDS_BETWEEN_CHECKS = 2
# Wi-Fi loses multicast, and zeroconf's browser soon stops asking, so it is restarted regularly.
CHECKS_PER_BROWSER = 5

Heard = Callable[[Place], None]


async def listen(heard: Heard) -> None:
    """Report where each advert points, perhaps repeatedly, until cancelled."""
    while True:
        addresses = _addresses()
        zeroconf = _open(addresses)
        if zeroconf is None:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            continue
        async with zeroconf:
            while _addresses() == addresses:
                await _browse(zeroconf.zeroconf, heard, addresses)


def _addresses() -> list[str]:
    return [each.address for each in interfaces()]


def _open(addresses: list[str]) -> AsyncZeroconf | None:
    # With port 5353 held by another program, answers can still come straight to us.
    for unicast in (False, True) if addresses else ():
        try:
            return AsyncZeroconf(interfaces=addresses, unicast=unicast)
        except (OSError, RuntimeError):
            log.info("zeroconf cannot start", exc_info=True)
    return None


def _place(info: AsyncServiceInfo) -> Place | None:
    own = interfaces()
    given = sorted(set(info.parsed_addresses()))
    near = [address for address in given if any(each.reaches(address) for each in own)]
    # The system may pass on what other programs hear on interfaces that we must keep off.
    far = [] if confinement() else [address for address in given if address not in near]
    usable = [a for a in near + far if not (ip_address(a).is_multicast or a in ("0.0.0.0", "::"))]
    if not (usable and info.port):
        return None
    table_id = (info.properties.get(b"id") or b"").decode(errors="replace")
    return Place(tuple(Endpoint(a, info.port) for a in usable[:MOST_ADDRESSES]), table_id or None)


async def _browse(zeroconf: Zeroconf, heard: Heard, addresses: list[str]) -> None:
    lookups: set[asyncio.Task[None]] = set()
    # Asking for a multicast answer is ten times quicker when the host is this machine.
    question = DNSQuestionType.QU if zeroconf.unicast else DNSQuestionType.QM

    async def look_up(name: str) -> None:
        with suppress(ZeroconfError, ValueError):
            info = AsyncServiceInfo(protocol.SERVICE_TYPE, name)
            if await info.async_request(zeroconf, 3000, question) and (place := _place(info)):
                heard(place)

    def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is not ServiceStateChange.Removed and len(lookups) < MOST_LOOKUPS:
            lookup = asyncio.create_task(look_up(name))
            lookups.add(lookup)
            lookup.add_done_callback(lookups.discard)

    browser = AsyncServiceBrowser(
        zeroconf, protocol.SERVICE_TYPE, [changed], question_type=question
    )
    try:
        for _ in range(1 if zeroconf.unicast else CHECKS_PER_BROWSER):
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            if _addresses() != addresses:
                return
    finally:
        for lookup in lookups:
            lookup.cancel()
        await browser.async_cancel()

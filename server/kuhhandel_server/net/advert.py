"""Announcing the table over zeroconf. Whatever goes wrong here, the game goes on."""

import logging
import socket
import sys

from zeroconf import Error as ZeroconfError
from zeroconf import ServiceInfo, Zeroconf
from zeroconf.asyncio import AsyncZeroconf

from kuhhandel import protocol
from kuhhandel.protocol.settings import Settings, new_id
from kuhhandel.system.interfaces import confinement, interfaces

log = logging.getLogger(__name__)

_TXT_BYTES = 240
_GROUP, _PORT = "224.0.0.251", 5353
# Linux's number for it: Python has no name.
_IP_MULTICAST_ALL = 49


def _confine(zeroconf: Zeroconf, address: str) -> None:
    """zeroconf listens at every address, and would answer a question sent to any of them.

    It has no option against that, so its socket is exchanged before it starts. Windows cannot bind
    to a group's address.
    """
    if sys.platform == "win32" or ":" in address:
        return
    if everywhere := getattr(zeroconf.engine, "_listen_socket", None):
        everywhere.close()
        zeroconf.engine._listen_socket = group = socket.socket(type=socket.SOCK_DGRAM)
        for option in (socket.SO_REUSEADDR, socket.SO_REUSEPORT):
            group.setsockopt(socket.SOL_SOCKET, option, 1)
        if sys.platform == "linux":
            group.setsockopt(socket.IPPROTO_IP, _IP_MULTICAST_ALL, 0)
        group.bind((_GROUP, _PORT))
        membership = socket.inet_aton(_GROUP) + socket.inet_aton(address)
        group.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)


class Advert:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._zeroconf: AsyncZeroconf | None = None

    async def publish(self, addresses: tuple[str, ...]) -> bool:
        """Advertise at these addresses instead of any before. False if multicast is closed."""
        await self.withdraw()
        if not addresses:
            return False
        # A random service name: the title may not be a valid one, and a reused name could be
        # answered from a cache with the address of a host that has died.
        name = f"kuhhandel-{new_id()}"
        title = self._settings.name.encode()[:_TXT_BYTES].decode(errors="ignore")
        service = ServiceInfo(
            protocol.SERVICE_TYPE,
            f"{name}.{protocol.SERVICE_TYPE}",
            port=self._settings.port,
            parsed_addresses=list(addresses),
            server=f"{name}.local.",
            properties={"id": self._settings.id, "name": title, "v": str(protocol.VERSION)},
        )
        try:
            self._zeroconf = AsyncZeroconf(interfaces=[each.address for each in interfaces()])
            if only := confinement():
                _confine(self._zeroconf.zeroconf, only)
            await self._zeroconf.zeroconf.async_wait_for_start()
            # The name is random, so skip the one-second check that nobody else uses it.
            await self._zeroconf.async_register_service(service, cooperating_responders=True)
        except (OSError, RuntimeError, ValueError, ZeroconfError):
            log.info("The table cannot be advertised", exc_info=True)
            await self.withdraw()
            return False
        return True

    async def withdraw(self) -> None:
        zeroconf, self._zeroconf = self._zeroconf, None
        if zeroconf:
            await zeroconf.async_close()

"""Looking up a machine's name. Without internet, the system may take half a minute to give up."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from ipaddress import ip_address

from kuhhandel_client.net.addresses import Endpoint


async def look_up(name: str) -> list[str]:
    """At least one address, IPv4 first. Raises OSError."""
    answer: Future[list[str]] = Future()

    def ask() -> None:
        if not answer.set_running_or_notify_cancel():
            return
        try:
            found = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
            answer.set_result(sorted({str(each[4][0]) for each in found}, key=lambda a: ":" in a))
        except (OSError, UnicodeError):
            answer.set_exception(socket.gaierror(name))

    # Not in asyncio's own threads, which the program would wait for before it could exit.
    threading.Thread(target=ask, name="lookup", daemon=True).start()
    return await asyncio.wrap_future(answer)


def on_each_link(endpoint: Endpoint) -> list[Endpoint]:
    """An fe80:: address needs the name of our own interface too, which its host cannot know."""
    host = endpoint.host
    if not (
        endpoint.numeric and ":" in host and "%" not in host and ip_address(host).is_link_local
    ):
        return [endpoint]
    return [endpoint._replace(host=f"{host}%{index}") for index, _name in socket.if_nameindex()]

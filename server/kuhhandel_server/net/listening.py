"""Listening on a port, for players or for browsers."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

from kuhhandel.system.interfaces import confinement
from kuhhandel.text.problems import N_, Problem

Accept: TypeAlias = Callable[[], asyncio.BaseProtocol]

# Even ones only: each table keeps the odd port above it for browsers.
_STEP = 2
_TRIES = 50
_FIRST_UNPRIVILEGED = 1024
# asyncio's `backlog` sets both of these. A Mac allows only 256 open files, so it is set low, and
# the system's queue is lengthened afterwards.
_ACCEPTED_AT_ONCE = 16
_QUEUED = 512
# Windows ignores a second listen(), and accepts one connection at a time anyway.
_BACKLOG = _QUEUED if sys.platform == "win32" else _ACCEPTED_AT_ONCE


def has_stopped_listening(server: asyncio.Server) -> bool:
    """On Windows asyncio closes the port for good if a caller hangs up before being accepted."""
    return not server.sockets or any(each.fileno() < 0 for each in server.sockets)


async def listen(accept: Accept, port: int) -> tuple[asyncio.Server, int]:
    """Listen on this port, or when it is taken on the next free even one."""
    above = port + _STEP - port % _STEP
    for candidate in (port, *range(above, min(above + _STEP * _TRIES, 65535), _STEP)):
        try:
            server = await _open(accept, candidate)
        except socket.gaierror:
            break
        except OSError as error:
            forbidden = isinstance(error, PermissionError) or error.errno == errno.EACCES
            # Windows reports the ports that Hyper-V reserves as forbidden, not as in use.
            if error.errno == errno.EADDRINUSE or (forbidden and port >= _FIRST_UNPRIVILEGED):
                continue
            if forbidden:
                raise Problem(
                    N_("Port {port} is not allowed here: choose another with --port"), port=port
                ) from None
            break
        return server, server.sockets[0].getsockname()[1]
    else:
        raise Problem(N_("No port from {port} up is free: choose another with --port"), port=port)
    sentence = N_("This machine cannot listen at {address}: check --interface and the network")
    raise Problem(sentence, address=confinement() or "*")


async def listen_for_browsers(accept: Accept, port: int) -> asyncio.Server:
    """On this port or none, because a browser remembers its seat by the page's address."""
    try:
        return await _open(accept, port)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            sentence = N_("Port {port} for browsers is taken: choose another with --web-port")
        else:
            sentence = N_("Port {port} cannot serve browsers: choose another with --web-port")
        raise Problem(sentence, port=port) from None


async def _open(accept: Accept, port: int) -> asyncio.Server:
    loop = asyncio.get_running_loop()
    server = await loop.create_server(accept, confinement(), port, backlog=_BACKLOG)
    if not server.sockets:
        raise OSError(errno.EADDRNOTAVAIL, "No address to listen at")
    for each in server.sockets:
        with suppress(OSError), each.dup() as duplicate:
            duplicate.listen(_QUEUED)
    return server

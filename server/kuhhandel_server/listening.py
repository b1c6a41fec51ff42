"""Finding a port to listen on."""

import asyncio
import errno
import socket
from collections.abc import Callable

from kuhhandel.problems import N_, Problem
from kuhhandel.system.interfaces import confinement

# Even ones only: each table keeps the odd port above it for browsers.
_STEP = 2
_TRIES = 50


async def listen(factory: Callable[[], asyncio.Protocol], port: int) -> tuple[asyncio.Server, int]:
    """Listen on this port, or when it is taken on the next free even one."""
    above = port + _STEP - port % _STEP
    for candidate in (port, *range(above, min(above + _STEP * _TRIES, 65535), _STEP)):
        try:
            server = await asyncio.get_running_loop().create_server(
                factory, confinement(), candidate, backlog=512
            )
        except socket.gaierror:
            break
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                continue
            if error.errno == errno.EACCES:
                raise Problem(
                    N_("Port {port} is not allowed here: choose another with --port"), port=port
                ) from None
            break
        if server.sockets:
            return server, server.sockets[0].getsockname()[1]
        break
    else:
        raise Problem(N_("No port from {port} up is free: choose another with --port"), port=port)
    sentence = N_("This machine cannot listen at {address}: check --interface and the network")
    raise Problem(sentence, address=confinement() or "*")

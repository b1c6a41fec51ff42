"""Browser guests: each tab is a terminal onto a client of its own, run on the host's machine."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kuhhandel_client.web.server import WebServer

__all__ = ["WebServer"]


def __getattr__(name: str) -> object:
    # Every guest's process imports this package too, and has no use for aiohttp.
    if name == "WebServer":
        from kuhhandel_client.web.server import WebServer

        return WebServer
    raise AttributeError(name)

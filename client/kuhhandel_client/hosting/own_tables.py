"""The host that the screens are handed. What it takes is imported when first needed."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from kuhhandel.protocol.settings import Settings
from kuhhandel.system.files import find
from kuhhandel.text.problems import Problem
from kuhhandel_client.hosting.save_warnings import save_warnings
from kuhhandel_client.net.hosting import OwnTable, Running, Unfinished
from kuhhandel_client.net.routes import InProcessRoute, Route
from kuhhandel_client.words.characters import recorded_names

if TYPE_CHECKING:
    from kuhhandel_client.web import WebServer
    from kuhhandel_server import Host


class LazyWeb:
    """Imports the web server only for a table that lets browsers in."""

    _server: "WebServer"

    def start(self, host: "Host") -> None:
        from kuhhandel_client.web import WebServer

        self._server = WebServer(host)

    def accept(self) -> asyncio.BaseProtocol:
        return self._server.accept()

    async def stop(self) -> None:
        await self._server.stop()


def new_host(settings: Settings, bots: Sequence[str]) -> "Host":
    from kuhhandel_server import Host

    host = Host(settings, web=LazyWeb())
    for level in bots:
        host.add_bot(level)
    return host


class _SoloTable:
    """It runs in this process, which is quicker to start and keeps nobody else waiting."""

    lan = False

    def __init__(self, host: "Host") -> None:
        self.id = host.settings.id
        self.route: Route = InProcessRoute(host.local_socket)
        self._host = host

    async def close(self) -> list[Problem]:
        self._host.adjourn()
        await self._host.close()
        return save_warnings(self._host)

    leave = close


class OwnTables:
    async def open(self, settings: Settings, bots: Sequence[str] = ()) -> OwnTable:
        if settings.lan:
            from kuhhandel_client.hosting.separate_table import SeparateTable

            return await SeparateTable.start((settings, tuple(bots)))
        host = new_host(settings, bots)
        await host.open()
        return _SoloTable(host)

    async def resume(self, game: Unfinished) -> OwnTable:
        if game.lan:
            from kuhhandel_client.hosting.separate_table import SeparateTable

            return await SeparateTable.start(game.file.name)
        from kuhhandel_server import Host

        host = Host.resume(game.file)
        await host.open()
        return _SoloTable(host)

    async def running(self) -> list[Running]:
        if not find("running/*"):
            return []
        from kuhhandel_client.hosting.table_control import running_tables

        return [table for table in (await running_tables()).values() if table]

    async def rejoin(self, table: Running) -> OwnTable:
        from kuhhandel_client.hosting.separate_table import SeparateTable

        return await SeparateTable.find(table.listing.id)

    def unfinished(self) -> tuple[list[Unfinished], list[Problem]]:
        if not find("tables/*.json"):
            return [], []
        from kuhhandel_server import saved_games

        games, problems = saved_games()
        return [
            Unfinished(
                saved.file,
                saved.table.settings.id,
                saved.played,
                recorded_names(
                    [seat.name for seat in saved.table.seats],
                    [None if seat.left_by else seat.level for seat in saved.table.seats],
                ),
                saved.game.cards_left if saved.game else None,
                saved.table.settings.lan,
            )
            for saved in games
        ], problems

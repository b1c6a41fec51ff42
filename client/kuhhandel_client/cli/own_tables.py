"""The host that the screens are handed. The server is imported when it is first needed."""

from typing import TYPE_CHECKING

from kuhhandel.system.files import tables_folder
from kuhhandel.system.interfaces import confinement
from kuhhandel.text.problems import Problem
from kuhhandel_client.hosting import OwnTable, Plan, Unfinished
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute, InProcessRoute, Route

if TYPE_CHECKING:
    from kuhhandel_client.web import WebServer
    from kuhhandel_server import Host


class LazyWeb:
    """Imports the web server only for a table that lets browsers in."""

    def __init__(self) -> None:
        self._server: WebServer | None = None

    async def start(self, host: "Host", port: int) -> int:
        from kuhhandel_client.web import WebServer

        self._server = WebServer(host.side_door)
        return await self._server.start(port)

    async def stop(self) -> None:
        if self._server:
            await self._server.stop()


class _RunningTable:
    def __init__(self, host: "Host") -> None:
        self.id, self.lan = host.settings.id, host.settings.lan
        self._host = host
        self.route: Route = InProcessRoute(host.local_socket)
        if host.settings.lan and host.settings.port:
            # Over TCP like any guest, so that hosting wins no bidding race.
            self.route = FixedRoute(Endpoint(confinement() or "127.0.0.1", host.settings.port))

    async def close(self) -> None:
        self._host.adjourn()
        await self._host.close()


class OwnTables:
    async def open(self, plan: Plan) -> OwnTable:
        from kuhhandel_server import Host, Settings

        settings = Settings(
            name=plan.name,
            lan=plan.lan,
            pace=plan.pace,
            level=plan.level,
            variant=plan.variant,
            house_rules=plan.house_rules,
            lesson=plan.lesson,
            deck_order=plan.deck_order,
        )
        settings.starts_at = None if plan.lan else plan.bots + 1
        settings.lock(plan.passcode)
        host = Host(settings, web=LazyWeb())
        for _each in range(plan.bots):
            host.add_bot(plan.level)
        await host.open()
        return _RunningTable(host)

    async def resume(self, game: Unfinished) -> OwnTable:
        from kuhhandel_server import Host

        host = Host.resume(game.file, web=LazyWeb())
        await host.open()
        return _RunningTable(host)

    def unfinished(self) -> tuple[list[Unfinished], list[Problem]]:
        if not any(tables_folder().glob("*.json")):
            return [], []
        from kuhhandel_server import saved_games

        games, problems = saved_games()
        return [
            Unfinished(
                saved.file,
                saved.table.settings.id,
                saved.played,
                tuple(seat.name for seat in saved.table.seats),
                sum(saved.game.deck.values()),
            )
            for saved in games
        ], problems

"""The ways to a table: join it, host it or resume it. Each ends in a Visit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from kuhhandel.protocol.settings import Settings
from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _
from kuhhandel_client.net.discovery import locate
from kuhhandel_client.net.hosting import Hosting, OwnTable, Running, Unfinished
from kuhhandel_client.net.routes import LanRoute, Route
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer
from kuhhandel_client.play.core.settings import player_name
from kuhhandel_client.play.core.visitor import Visitor
from kuhhandel_client.storage.tickets import Ticket

if TYPE_CHECKING:
    from kuhhandel_client.play.visit.visit import Visit


class Entrance:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        # As given on the command line.
        self.name = ""
        self.passcode = ""
        self.watch = False
        # The last address typed, so that a slip can be corrected.
        self.sought = ""
        # Of this visitor's own tables, as they closed. The home page shows those that are new.
        self.save_warnings: list[Problem] = []
        self.save_warnings_shown = 0
        self._attempting: asyncio.Task[object] | None = None

    def call_me(self, name: str) -> None:
        """Play under this name, and take no other name's seat."""
        if name:
            self.name = name
            self.visitor.storage.preferences.change(name=name)

    def join(self, table: Nearby) -> None:
        def join_as(name: str) -> None:
            if not self.visitor.visit:
                self.visitor.storage.preferences.remember_address(str(table.endpoint))
                route = LanRoute(table.endpoint, table.listing.id)
                self.enter(route, self._ticket(table.listing.id, name))

        self._ask_whose_seat(table.listing.id, join_as)

    def find_and_join(self, typed: str) -> None:
        async def find() -> None:
            self.visitor.display.toast(_("Looking for the table…"), seconds=3)
            try:
                self.join(await locate(typed, self.visitor.storage.remembered()))
            finally:
                self.visitor.display.clear_toasts()

        self.sought = typed
        self.attempt(find)

    def host(
        self, hosting: Hosting, settings: Settings, bots: Sequence[str] = (), passcode: str = ""
    ) -> None:
        async def open_table() -> None:
            settings.lock(passcode)
            self._sit_at(await hosting.open(settings, bots), player_name(self.visitor), passcode)

        self.attempt(open_table)

    def resume(self, hosting: Hosting, game: Unfinished) -> None:
        async def resume_as(name: str) -> None:
            self._sit_at(await hosting.resume(game), name)

        self._ask_whose_seat(game.table_id, lambda name: self.attempt(partial(resume_as, name)))

    def rejoin(self, hosting: Hosting, table: Running) -> None:
        """Become the screen of a table that has lost its own, which may be frozen and not gone."""

        async def rejoin_as(name: str) -> None:
            own = await hosting.rejoin(table)
            self.enter(own.route, self.visitor.storage.tickets.take_over(own.id, name), own)

        self._ask_whose_seat(table.listing.id, lambda name: self.attempt(partial(rejoin_as, name)))

    def stop(self, hosting: Hosting, table: Running) -> None:
        async def stop_table() -> None:
            self.save_warnings.extend(await (await hosting.rejoin(table)).close())
            self.visitor.go_home()

        self.attempt(stop_table)

    def enter(
        self, route: Route, ticket: Ticket, own: OwnTable | None = None, passcode: str = ""
    ) -> "Visit":
        # Imported late, with every page at a table, to keep them out of the first picture.
        from kuhhandel_client.net.session import Session
        from kuhhandel_client.play.visit.visit import Visit
        from kuhhandel_client.play.visit_runner import VisitRunner

        # A table's own process takes seconds to start, and the player may have gone elsewhere.
        if self._attempting and self._attempting is not asyncio.current_task():
            self._attempting.cancel()
        # One from the command line is for the first table, and no other.
        code, self.passcode = passcode or self.passcode, ""
        session = Session(
            route,
            ticket.token,
            ticket.name,
            # A table that they have opened themselves is theirs, whatever its key is now.
            host_key="" if own else ticket.host_key,
            passcode=code,
            watch=self.watch,
            remote_screen=self.visitor.in_browser,
        )
        visit = Visit(self.visitor, session, ticket, own, self.save_warnings.extend)
        self.visitor.visit = VisitRunner(visit, self._move_to)
        return visit

    def _move_to(self, table: Nearby) -> None:
        async def move() -> None:
            await self.visitor.leave_table()
            self.join(table)

        self.visitor.tasks.start(move())

    def _ask_whose_seat(self, table_id: str, then: Callable[[str], None]) -> None:
        """When two have shared this laptop, a guess could show one of them the other's hand."""
        names = [] if self.name or self.watch else self.visitor.storage.tickets.waiting(table_id)
        if len(names) < 2:
            then(player_name(self.visitor))
            return
        seats = [Choice("", name, partial(then, name), about=name) for name in sorted(names)]
        offer(self.visitor, _("Who are you?"), seats, cancelled=self.visitor.go_home)

    def _sit_at(self, own: OwnTable, name: str, passcode: str = "") -> None:
        ticket = self.visitor.storage.tickets.take_for_hosting(own.id, name)
        self.enter(own.route, ticket, own, passcode)

    def _ticket(self, table_id: str, name: str) -> Ticket:
        tickets = self.visitor.storage.tickets
        if self.watch:
            return tickets.issue(table_id, name)
        return tickets.take(table_id, name, insist=bool(self.name))

    def attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        """One at a time: the latest wish is the one that counts."""

        async def attempt() -> None:
            try:
                await work()
            except Problem as problem:
                if not self.visitor.visit:
                    self.visitor.go_home(problem)

        if not self.visitor.visit:
            if self._attempting:
                self._attempting.cancel()
            self._attempting = self.visitor.tasks.start(attempt())

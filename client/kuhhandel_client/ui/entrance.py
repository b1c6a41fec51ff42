"""The ways to a table: join it, host it or resume it. Each ends in a Visit."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from kuhhandel.text.problems import Problem
from kuhhandel_client.hosting import Hosting, OwnTable, Plan, Unfinished
from kuhhandel_client.i18n import _
from kuhhandel_client.net.discovery import Nearby, locate
from kuhhandel_client.net.routes import LanRoute, Route
from kuhhandel_client.storage.tickets import Ticket
from kuhhandel_client.ui.choices import Choice
from kuhhandel_client.ui.screens.dialogs import MenuDialog

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


class Entrance:
    def __init__(self, app: "Kuhhandel") -> None:
        self._app = app
        # As given on the command line.
        self.name = ""
        self.passcode = ""
        self.watch = False
        # The last address typed, so that a slip can be corrected.
        self.sought = ""

    def call_me(self, name: str) -> None:
        """Play under this name, and take no other name's seat."""
        if name:
            self.name = name
            self._app.storage.preferences.change(name=name)

    def join(self, table: Nearby) -> None:
        def join_as(name: str) -> None:
            if not self._app.visit:
                self._app.storage.preferences.remember_address(str(table.endpoint))
                self.enter(LanRoute(table.endpoint), self._ticket(table.listing.id, name))

        self._ask_whose_seat(table.listing.id, join_as)

    def find_and_join(self, typed: str) -> None:
        async def find() -> None:
            self._app.notify(_("Looking for the table…"), timeout=3)
            try:
                self.join(await locate(typed, self._app.storage.remembered()))
            finally:
                self._app.clear_notifications()

        self.sought = typed
        self._attempt(find)

    def host(self, hosting: Hosting, plan: Plan) -> None:
        async def open_table() -> None:
            self._sit_at(await hosting.open(plan), self._app.player_name, plan.passcode)

        self._attempt(open_table)

    def resume(self, hosting: Hosting, game: Unfinished) -> None:
        async def resume_as(name: str) -> None:
            self._sit_at(await hosting.resume(game), name)

        self._ask_whose_seat(game.table_id, lambda name: self._attempt(partial(resume_as, name)))

    def enter(
        self, route: Route, ticket: Ticket, own: OwnTable | None = None, passcode: str = ""
    ) -> None:
        # Imported late, with every screen at a table, to keep them out of the first picture.
        from kuhhandel_client.net.session import Session
        from kuhhandel_client.ui.visit import Visit

        code = passcode or self.passcode
        session = Session(route, ticket.token, ticket.name, passcode=code, watch=self.watch)
        self._app.visit = Visit(self._app, session, ticket, own)

    def _ask_whose_seat(self, table_id: str, then: Callable[[str], None]) -> None:
        """When two have shared this laptop, a guess could show one of them the other's hand."""
        names = [] if self.name or self.watch else self._app.storage.tickets.waiting(table_id)
        if len(names) < 2:
            then(self._app.player_name)
            return
        seats = [Choice("", name, partial(then, name)) for name in sorted(names)]
        self._app.push_screen(
            MenuDialog(lambda: _("Who are you?"), lambda: seats, cancelled=self._app.go_home)
        )

    def _sit_at(self, own: OwnTable, name: str, passcode: str = "") -> None:
        self.enter(own.route, self._app.storage.tickets.take(own.id, name), own, passcode)

    def _ticket(self, table_id: str, name: str) -> Ticket:
        tickets = self._app.storage.tickets
        if self.watch:
            return tickets.issue(table_id, name)
        return tickets.take(table_id, name, insist=bool(self.name))

    def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        """One at a time: the latest wish is the one that counts."""

        async def attempt() -> None:
            try:
                await work()
            except Problem as problem:
                if not self._app.visit:
                    self._app.go_home(problem)

        if not self._app.visit:
            self._app.run_worker(attempt(), group="entrance", exclusive=True)

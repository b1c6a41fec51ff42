"""The home screen: the tables nearby, and every other way into a game."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from kuhhandel_client.hosting import Hosting, Unfinished
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.discovery import Lookout, Nearby
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.choices import Choice, find, only_if
from kuhhandel_client.ui.screens import starting
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.screens.help import HelpScreen
from kuhhandel_client.ui.screens.settings import ask_name, settings
from kuhhandel_client.ui.widgets.bars import Hints
from kuhhandel_client.ui.widgets.menu import Menu
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.title import Title
from kuhhandel_client.words import terms

SECONDS_UNTIL_ADVICE = 5


class HomeScreen(BaseScreen):
    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self._hosting = hosting
        self._tables: list[Nearby] = []
        self._unfinished: list[Unfinished] = []
        self._looked_long = False
        self._touched = False

    def body(self) -> ComposeResult:
        self._title, self._menu, self._advice = Title("title"), Menu(), Panel("advice")
        self._hints = Hints(lambda choice: choice.action(), "hints")
        yield self._title
        yield Vertical(self._advice, self._menu, id="ways")
        yield self._hints

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin)

    def redraw(self) -> None:
        self._title.ink = self.app.ink
        self._title.draw()
        self._menu.border_title = Content(_("Hello, {name}!").format(name=self.app.player_name))
        self._menu.offer(self._table_choices() + self._other_choices())
        if self._tables:
            advice = paint.text(_("Found a table nearby: pick it and press Enter."), paint.GOOD)
        elif self._looked_long:
            advice = paint.text(
                _("No tables nearby. Expected one? Run: kuhhandel doctor"), paint.QUIET
            )
        else:
            advice = paint.text(_("Looking for tables nearby…"), paint.QUIET)
        self._advice.put([paint.centre(advice, 76)])
        self._hints.offer(self._commands())

    def press(self, key: str) -> bool:
        self._touched = True
        if command := find(self._commands(), key):
            command.action()
        return bool(command) or self._menu.press(key)

    def _begin(self) -> None:
        """The slow parts, after the first picture is up."""
        self.run_worker(self._look_out())
        self.run_worker(self._find_unfinished())
        self.set_timer(SECONDS_UNTIL_ADVICE, self._advise)
        if not self.app.storage.preferences.now.welcomed and self.app.screen is self:
            offer = partial(starting.offer_guided_game, self.app, self._hosting)
            ask_name(self.app, then=offer, cancelled=offer)

    async def _look_out(self) -> None:
        def changed() -> None:
            first = lookout.tables and not self._tables
            self._tables = lookout.tables
            self.redraw()
            if first and not self._touched:
                self._menu.highlighted = 0

        async with Lookout(self.app.storage.remembered(), changed) as lookout:
            await asyncio.Future()

    async def _find_unfinished(self) -> None:
        self._unfinished, problems = await asyncio.to_thread(self._hosting.unfinished)
        for problem in problems:
            self.notify(explain(problem), severity="warning", markup=False, timeout=10)
        self.redraw()

    def _advise(self) -> None:
        self._looked_long = True
        self.redraw()

    def _table_choices(self) -> list[Choice]:
        names = [table.listing.name for table in self._tables]
        choices = []
        for number, table in enumerate(self._tables, 1):
            listing, endpoint = table
            if listing.started and self.app.storage.tickets.waiting(listing.id):
                label = _("Return to your seat: {table}")
            else:
                label = _("Watch: {table}") if listing.started else _("Join: {table}")
            where = endpoint if names.count(listing.name) > 1 else listing.machine
            choices.append(
                Choice(
                    str(number),
                    label.format(table=listing.name),
                    partial(self.app.entrance.join, table),
                    primary=True,
                    detail=f"{terms.state(listing)} · {where}",
                )
            )
        return choices

    def _other_choices(self) -> list[Choice]:
        app, hosting = self.app, self._hosting
        go_on = partial(starting.pick_unfinished, app, hosting, self._unfinished)
        return [
            *only_if(self._unfinished, Choice("c", _("Continue a game…"), go_on)),
            Choice("h", _("Host a table"), partial(starting.plan_table, app, hosting)),
            Choice("s", _("Play against bots"), partial(starting.plan_solo, app, hosting)),
            Choice("a", _("Join by address"), partial(starting.ask_address, app)),
            Choice("g", _("Learn in a guided game"), partial(starting.guided_game, app, hosting)),
            Choice("p", _("Past games"), self._show_past_games),
        ]

    def _show_past_games(self) -> None:
        from kuhhandel_client.ui.screens.past_games import PastGamesScreen

        self.app.push_screen(PastGamesScreen())

    def _commands(self) -> list[Choice]:
        app = self.app
        return [
            Choice("o", _("settings"), lambda: app.push_screen(settings(app, with_name=True))),
            Choice("?", _("rules"), lambda: app.push_screen(HelpScreen())),
            Choice("q", _("quit"), app.ask_to_quit),
        ]

"""The home page: the tables nearby, and every other way into a game."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.discovery import Lookout
from kuhhandel_client.net.hosting import Hosting, Running, Unfinished
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.dialogs import tell
from kuhhandel_client.play.core.menu import Menu, MenuView
from kuhhandel_client.play.core.settings import greet, player_name, show_languages, show_settings
from kuhhandel_client.play.core.text import Line, Tone, line
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.home.running_tables import new_save_warnings, running_choice
from kuhhandel_client.words import terms

SECONDS_UNTIL_ADVICE = 5
SECONDS_BETWEEN_CHECKS = 1


def show_home(entrance: Entrance, hosting: Hosting, why: Problem | None) -> None:
    entrance.visitor.show(HomePage(entrance, hosting))
    # These replace the goodbye, which may say that the game is saved.
    if warnings := new_save_warnings(entrance):
        tell(entrance.visitor, _("Kuhhandel"), " ".join(warnings))
    elif why:
        from kuhhandel_client.play.home.network_check import tell_why

        tell_why(entrance.visitor, why)


class Banner(NamedTuple):
    name: str
    subtitle: str
    motto: str


class HomeView(NamedTuple):
    banner: Banner
    advice: Line
    menu: MenuView
    commands: Sequence[Choice]


class HomePage(Page):
    def __init__(self, entrance: Entrance, hosting: Hosting) -> None:
        super().__init__(entrance.visitor)
        self._entrance, self._hosting = entrance, hosting
        self._tables: list[Nearby] = []
        self._screenless: list[Running] = []
        self._unfinished: list[Unfinished] = []
        self._looked_long = False
        # While they move the cursor, a table that appears must not take it from them.
        self._steering = False
        self._menu = Menu(self, lambda: self._table_choices() + self._other_choices())

    def view(self) -> HomeView:
        if self._tables or self._screenless:
            advice = line(_("Found a table nearby: pick it and press Enter."), Tone.GOOD)
        elif self._looked_long:
            advice = line(_("No tables nearby. Expected one? Press d to see why."), Tone.QUIET)
        else:
            advice = line(_("Looking for tables nearby…"), Tone.QUIET)
        greeting = _("Hello, {name}!").format(name=player_name(self.visitor))
        motto = _("Bid, bluff, and collect all four")
        banner = Banner(_("Kuhhandel"), _("The great farmyard auction"), motto)
        return HomeView(banner, advice, self._menu.view(greeting), self.shortcuts())

    def press(self, key: str) -> bool:
        self._steering |= key in ("up", "down", "home", "end", "pageup", "pagedown")
        return super().press(key) or self._menu.press(key)

    def on_cover(self) -> None:
        self._steering = False

    def shortcuts(self) -> list[Choice]:
        return [
            Choice("o", _("settings"), partial(show_settings, self.visitor)),
            Choice("l", _("language"), partial(show_languages, self.visitor)),
            Choice("d", _("check the network"), self._check_network),
            Choice("?", _("rules"), self._show_rules),
            Choice("q", _("quit"), self.visitor.ask_to_quit),
        ]

    def look_around(self) -> None:
        """The slow parts, which the display begins once its first picture is up."""
        if self not in self.visitor.pages:
            return
        self.tasks.start(self._look_out())
        self.tasks.start(self._watch_own_tables())
        self.tasks.set_timer("advice", SECONDS_UNTIL_ADVICE, self._advise)
        if not self.visitor.settings.welcomed and self.in_front:
            greet(self.visitor, then=self._offer_lesson, cancelled=self._offer_lesson)

    async def _look_out(self) -> None:
        def changed() -> None:
            first = lookout.tables and not self._tables
            self._tables = lookout.tables
            if first and not self._steering:
                self._menu.point_at(self._table_choices()[0].id)
            self.changed()

        async with Lookout(self.visitor.storage.remembered(), changed) as lookout:
            await asyncio.Future()

    async def _watch_own_tables(self) -> None:
        """They are asked directly, so that they show even where multicast is blocked."""
        before = None
        while True:
            running = await self._hosting.running()
            if (screenless := [t for t in running if not t.has_screen]) != self._screenless:
                self._screenless = screenless
                if screenless and not self._steering:
                    self._menu.point_at(self._table_choices()[0].id)
                self.changed()
            if (ids := {table.listing.id for table in running}) != before:
                before = ids
                await self._find_unfinished(apart_from=ids)
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)

    async def _find_unfinished(self, apart_from: set[str]) -> None:
        games, problems = await asyncio.to_thread(self._hosting.unfinished)
        self._unfinished = [game for game in games if game.table_id not in apart_from]
        for problem in problems:
            self.visitor.display.toast(explain(problem), warning=True, seconds=10)
        self.changed()

    def _advise(self) -> None:
        self._looked_long = True
        self.changed()

    def _table_choices(self) -> list[Choice]:
        names = [table.listing.name for table in self._tables]
        choices = [
            running_choice(self._entrance, self._hosting, table, str(number))
            for number, table in enumerate(self._screenless, 1)
        ]
        own = {table.listing.id for table in self._screenless}
        others = [table for table in self._tables if table.listing.id not in own]
        for number, table in enumerate(others, len(choices) + 1):
            listing, endpoint = table
            if listing.started and self.visitor.storage.tickets.waiting(listing.id):
                label = _("Return to your seat: {table}")
            else:
                label = _("Watch: {table}") if listing.started else _("Join: {table}")
            where = endpoint if names.count(listing.name) > 1 else listing.machine
            choices.append(
                Choice(
                    str(number),
                    label.format(table=listing.name),
                    partial(self._entrance.join, table),
                    primary=True,
                    detail=f"{terms.state(listing)} · {where}",
                    about=listing.id,
                )
            )
        return choices

    def _other_choices(self) -> list[Choice]:
        go_on = Choice("c", _("Continue a game…"), self._pick_unfinished)
        return [
            *only_if(self._unfinished, go_on),
            Choice("h", _("Host a table"), self._plan_table),
            Choice("s", _("Play against bots"), self._plan_solo),
            Choice("a", _("Join by address"), self._ask_address),
            Choice("g", _("Learn in five minutes"), self._begin_lesson),
            Choice("r", _("Past games"), self._show_past_games),
        ]

    # What a choice leads to is imported when it is chosen, to keep the first picture quick.

    def _pick_unfinished(self) -> None:
        from kuhhandel_client.play.home.starting import pick_unfinished

        pick_unfinished(self._entrance, self._hosting, self._unfinished)

    def _plan_table(self) -> None:
        from kuhhandel_client.play.home.starting import plan_table

        plan_table(self._entrance, self._hosting)

    def _plan_solo(self) -> None:
        from kuhhandel_client.play.home.starting import plan_solo

        plan_solo(self._entrance, self._hosting)

    def _ask_address(self) -> None:
        from kuhhandel_client.play.home.starting import ask_address

        ask_address(self._entrance)

    def _begin_lesson(self) -> None:
        from kuhhandel_client.play.lesson.course import begin_lesson

        begin_lesson(self._entrance, self._hosting)

    def _offer_lesson(self) -> None:
        from kuhhandel_client.play.lesson.course import offer_lesson

        offer_lesson(self._entrance, self._hosting)

    def _check_network(self) -> None:
        from kuhhandel_client.play.home.network_check import NetworkCheck

        self.visitor.open(NetworkCheck(self.visitor))

    def _show_rules(self) -> None:
        from kuhhandel_client.play.help.page import show_help

        show_help(self.visitor)

    def _show_past_games(self) -> None:
        from kuhhandel_client.play.home.past_games import PastGamesPage

        self.visitor.open(PastGamesPage(self.visitor))

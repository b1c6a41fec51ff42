"""The app: settings, the stack of screens, and the terminal. The screens do the rest."""

import asyncio
import getpass
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.events import Event, Key

from kuhhandel.text import NAME_LENGTH, clean
from kuhhandel.text.problems import Problem
from kuhhandel_client import i18n
from kuhhandel_client.hosting import Hosting
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.storage import Storage
from kuhhandel_client.ui import keys, themes
from kuhhandel_client.ui.art import Ink
from kuhhandel_client.ui.entrance import Entrance
from kuhhandel_client.ui.guard import Guard
from kuhhandel_client.ui.plain_font import PlainFont
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.screens.dialogs import message
from kuhhandel_client.ui.screens.home import HomeScreen

if TYPE_CHECKING:
    from kuhhandel_client.ui.visit import Visit


class Kuhhandel(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        storage: Storage,
        hosting: Hosting | None = None,
        opening: Callable[["Kuhhandel"], object] | None = None,
        *,
        plain: bool = False,
    ) -> None:
        """Without `hosting` there is no home screen: the app ends when its `opening` does."""
        super().__init__()
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-low"), (34, "-high"), (42, "-very-high")]
        self.storage = storage
        self.guard = Guard()
        self.entrance = Entrance(self)
        self.visit: Visit | None = None
        self.plain = plain or storage.preferences.now.ascii
        # What to tell the user once the terminal is theirs again.
        self.farewell: Problem | None = None
        self.crash: Exception | None = None
        self._hosting = hosting
        self._opening = opening
        self._plain_font = PlainFont(enabled=self.plain)
        self._filters.append(self._plain_font)
        self._window_title = ""
        few_colours = self.console.color_system != "truecolor"
        for theme in (themes.DARK, themes.LIGHT):
            self.register_theme(themes.in_256_colours(theme) if few_colours else theme)
        self.theme = storage.preferences.now.theme

    @property
    def ink(self) -> Ink:
        return Ink.ASCII if self.plain else Ink.MONO if self.no_color else Ink.COLOUR

    @property
    def player_name(self) -> str:
        return self.storage.preferences.now.name or self._login_name()

    def on_mount(self) -> None:
        # Restore the terminal even when told to stop. Windows has no such signals.
        with suppress(NotImplementedError, AttributeError):
            for each in () if self.is_headless else (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(each, self.exit)
        self.call_player(False)
        if self._opening:
            self._opening(self)
        else:
            self.go_home()
        if problem := self.storage.preferences.problem:
            text = _("Your settings are not being used or saved. {why}.")
            self.notify(
                text.format(why=explain(problem)), severity="warning", markup=False, timeout=15
            )

    async def on_unmount(self) -> None:
        if self.visit:
            await self.visit.close()

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key) and not event.is_forwarded:
            key, screen = keys.name_of(event), self.screen
            if key in ("ctrl+c", "ctrl+q"):
                return self.ask_to_quit()
            if isinstance(screen, BaseScreen) and await screen.take(key):
                return None
        return await super().on_event(event)

    def show(self, screen: BaseScreen) -> None:
        """Put this screen in place of all others."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def go_home(self, why: Problem | None = None, *, failed: bool = True) -> None:
        if self._hosting is None:
            self.farewell = why
            self.exit(return_code=int(failed and why is not None))
            return
        self.run_worker(self._return_home(self._hosting, why))

    def ask_to_quit(self) -> None:
        if self.visit:
            self.visit.ask_to_leave(self.exit)
        else:
            self.exit()

    def change_settings(self, **changes: Any) -> None:
        self.storage.preferences.change(**changes)
        if "language" in changes:
            i18n.speak(changes["language"])
        if "ascii" in changes:
            self.plain = self._plain_font.enabled = changes["ascii"]
            self.refresh_css(animate=False)
        self.theme = self.storage.preferences.now.theme
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen) and screen.ready:
                screen.redraw()

    def call_player(self, awaited: bool, *, ring: bool = False) -> None:
        """Say in the window's title, and by the bell if wanted, that it is this player's move."""
        title = _("Your move! – Kuhhandel") if awaited else _("Kuhhandel")
        if title != self._window_title and self._driver and not self.is_headless:
            self._driver.write(f"\x1b]2;{title}\x1b\\")
        self._window_title = title
        if awaited and ring and self.storage.preferences.now.bell:
            self.bell()

    async def _return_home(self, hosting: Hosting, why: Problem | None) -> None:
        visit, self.visit = self.visit, None
        if visit:
            await visit.close()
        self.show(HomeScreen(hosting))
        if why:
            self.push_screen(message(_("Kuhhandel"), f"{explain(why)}."))

    def _login_name(self) -> str:
        with suppress(OSError, KeyError):
            if not self.is_web:
                return clean(getpass.getuser(), NAME_LENGTH).capitalize()
        return ""

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print every local variable, and with them a hand.
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

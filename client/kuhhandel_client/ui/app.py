"""The app: a screen for each open page, and the terminal that they are drawn on."""

import asyncio
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App
from textual.events import Event, Key
from textual.filter import LineFilter

from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _
from kuhhandel_client.net.hosting import Hosting
from kuhhandel_client.play.core import line_spacing
from kuhhandel_client.play.core.settings import warn_if_unusable
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.home.page import show_home
from kuhhandel_client.sounds import Cue
from kuhhandel_client.sounds.speaker import Speaker
from kuhhandel_client.storage import Storage
from kuhhandel_client.ui import ink, terminal_input, themes
from kuhhandel_client.ui.screens.base import BaseScreen, ChatScreen
from kuhhandel_client.ui.screens.catalogue import screen_for


class Kuhhandel(App[None], inherit_bindings=False):
    """The `Display` of the player at this terminal."""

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
        self.visitor = Visitor(storage, self, plain=plain)
        self.entrance = Entrance(self.visitor)
        if hosting:
            self.visitor.show_home = partial(show_home, self.entrance, hosting)
        # What to tell the user once the terminal is theirs again.
        self.why_ended: Problem | None = None
        self.crash: Exception | None = None
        # The command line sets it. Without one, as in tests, the app is silent.
        self.speaker: Speaker | None = None
        self._opening = opening
        self._plain_font = ink.PlainFont(enabled=self.visitor.plain)
        self._window_title = ""
        few_colours = self.console.color_system != "truecolor"
        for theme in (themes.DARK, themes.LIGHT):
            self.register_theme(themes.in_256_colours(theme) if few_colours else theme)
        self.theme = storage.preferences.now.theme

    def on_mount(self) -> None:
        # Restore the terminal even when told to stop. Windows has no such signals.
        with suppress(NotImplementedError, AttributeError):
            for each in () if self.is_headless else (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(each, self.exit)
        self.set_class(self.visitor.plain, ink.PLAIN)
        self.call_player(_("Kuhhandel"), ring=False)
        if self._opening:
            self._opening(self)
        else:
            self.visitor.go_home()
        warn_if_unusable(self.visitor)
        # At a table it would cover the buttons, so the command line says it afterwards instead.
        if not self._opening and (advice := line_spacing.advice(self.visitor)):
            self.toast(advice, seconds=20)

    def get_line_filters(self) -> Sequence[LineFilter]:
        plain = [self._plain_font] if self._plain_font.enabled else []
        return [*super().get_line_filters(), *plain]

    async def on_unmount(self) -> None:
        await self.visitor.depart()

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key) and not event.is_forwarded:
            key, screen = terminal_input.key_name(event), self.screen
            if key in ("ctrl+c", "ctrl+q"):
                return self.visitor.ask_to_quit()
            if isinstance(screen, BaseScreen) and await screen.take(key):
                return None
        return await super().on_event(event)

    def show_pages(self, pages: Sequence[Page]) -> None:
        if not self.is_running:
            return
        draft = self._chat_screen.chat.draft if self._chat_screen else None
        while (shown := [screen.page for screen in self._screens]) != list(pages[: len(shown)]):
            self.pop_screen()
        for page in pages[len(shown) :]:
            screen = screen_for(page)
            if isinstance(screen, ChatScreen):
                # Otherwise the rest of a half-typed line would land on the new screen as commands.
                screen.unsent = draft
                if self.speaker and self.visitor.settings.sound:
                    self.call_after_refresh(self.speaker.start)
            self.push_screen(screen)

    def redraw(self, page: Page) -> None:
        # News keeps coming while the app takes its screens apart.
        for screen in self._screens if self.is_running else ():
            if screen.page is page and screen.ready:
                screen.redraw()

    def apply_settings(self) -> None:
        if self._plain_font.enabled != self.visitor.plain:
            self._plain_font.enabled = self.visitor.plain
            self.set_class(self.visitor.plain, ink.PLAIN)
            self.refresh_css(animate=False)
        self.theme = self.visitor.settings.theme
        if self.speaker and not self.visitor.settings.sound:
            self.speaker.close()

    def toast(self, text: str, *, warning: bool = False, seconds: float | None = None) -> None:
        severity: Any = "warning" if warning else "information"
        self.notify(text, severity=severity, markup=False, timeout=seconds)

    def clear_toasts(self) -> None:
        self.clear_notifications()

    def open_chat(self) -> None:
        if self._chat_screen:
            self._chat_screen.chat.open()

    def call_player(self, title: str, *, ring: bool) -> None:
        drawing = self.is_running and not self.is_headless
        if title != self._window_title and drawing and self._driver:
            self._driver.write(f"\x1b]2;{title}\x1b\\")
        self._window_title = title
        if ring:
            self.bell()

    def play_sound(self, cue: Cue) -> None:
        if self.speaker:
            # After the bid is drawn, so that the mixer does not compete with it for a core.
            self.call_after_refresh(self.speaker.play, cue)

    def end(self, why: Problem | None = None, *, failed: bool = False) -> None:
        self.why_ended = why
        self.exit(return_code=int(failed))

    def fail(self, error: Exception) -> None:
        self.call_later(_raise, error)

    @property
    def _screens(self) -> list[BaseScreen[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]

    @property
    def _chat_screen(self) -> ChatScreen[Any] | None:
        return next((screen for screen in self._screens if isinstance(screen, ChatScreen)), None)

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print every local variable, and with them a hand.
        self.crash = self.crash or error
        super()._handle_exception(error)
        self._exit_renderables.clear()


def _raise(error: Exception) -> None:
    raise error

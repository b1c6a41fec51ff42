"""One person at one screen: their settings, their language, and the pages that they have open."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol

from kuhhandel.text.problems import Problem
from kuhhandel_client import i18n
from kuhhandel_client.play.core.choices import Choice, find
from kuhhandel_client.play.core.guard import Guard
from kuhhandel_client.play.core.tasks import Tasks
from kuhhandel_client.sounds import Cue
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.preferences import Preferences


class Display(Protocol):
    """Whatever draws the pages: the Textual app, or a browser's tab."""

    def show_pages(self, pages: Sequence["Page"]) -> None:
        """These are now open, the one in front last."""

    def redraw(self, page: "Page") -> None: ...

    def apply_settings(self) -> None:
        """The theme, the language or another setting has changed."""

    def toast(self, text: str, *, warning: bool = False, seconds: float | None = None) -> None: ...

    def clear_toasts(self) -> None: ...

    def open_chat(self) -> None: ...

    def call_player(self, title: str, *, ring: bool) -> None:
        """Set the window's title, and perhaps ring the bell."""

    def play_sound(self, cue: Cue) -> None:
        """Without waiting for it, and without a word if it cannot be played."""

    def end(self, why: Problem | None = None, *, failed: bool = False) -> None:
        """The visitor has nothing left to look at."""

    def fail(self, error: Exception) -> None:
        """A timer or a task has run into a fault of ours."""


class TableVisit(Protocol):
    def ask_to_leave(self, then: Callable[[], object], *, quitting: bool = False) -> None: ...

    def follow_pages(self) -> None: ...

    async def close(self) -> None: ...


class Visitor:
    def __init__(
        self, storage: Storage, display: Display, *, in_browser: bool = False, plain: bool = False
    ) -> None:
        """They read the language in use here: see `Language.in_use`."""
        self.storage = storage
        self.display = display
        self.in_browser = in_browser
        self.plain = plain or self.settings.ascii
        # From a neighbour's eyes.
        self.hiding_money = False
        self.has_keyboard = True
        self.language = i18n.current()
        self.guard = Guard()
        self.pages: list[Page] = []
        self.visit: TableVisit | None = None
        # Opens the home page, saying why if need be. Without one, going home ends the program.
        self.show_home: Callable[[Problem | None], object] | None = None
        self.tasks = Tasks(display.fail)

    @property
    def settings(self) -> Preferences:
        return self.storage.preferences.now

    def change_settings(self, **changes: Any) -> None:
        self.storage.preferences.change(**changes)
        if "language" in changes:
            self.language.choose(changes["language"])
        self.plain = changes.get("ascii", self.plain)
        self.display.apply_settings()
        self._reword_pages()

    def toggle_hiding_money(self) -> None:
        self.hiding_money = not self.hiding_money
        self._reword_pages()

    def _reword_pages(self) -> None:
        for page in self.pages:
            page.on_settings_changed()
            page.changed()

    def show(self, page: "Page") -> None:
        """Put this page in place of all others."""
        self._set_pages([page])

    def open(self, page: "Page") -> None:
        self._set_pages([*self.pages, page])

    def close(self, page: "Page") -> None:
        self._set_pages([each for each in self.pages if each is not page])

    def go_home(self, why: Problem | None = None, *, failed: bool = True) -> None:
        if self.show_home:
            self.tasks.start(self._return_home(self.show_home, why))
        else:
            self.display.end(why, failed=failed and why is not None)

    def ask_to_quit(self) -> None:
        if self.visit:
            self.visit.ask_to_leave(self.display.end, quitting=True)
        else:
            self.display.end()

    async def depart(self) -> None:
        """The screen is gone: stop every timer, and leave the table without giving up the seat."""
        for page in self.pages:
            page.on_close()
        self.pages = []
        self.tasks.cancel()
        await self.leave_table()

    def _set_pages(self, pages: list["Page"]) -> None:
        before, self.pages = self.pages, pages
        for page in before:
            if page not in pages:
                page.on_close()
        if before and before[-1] in pages[:-1]:
            before[-1].on_cover()
        self.display.show_pages(pages)
        for page in pages:
            if page not in before:
                page.on_open()
        if self.visit:
            self.visit.follow_pages()

    async def leave_table(self) -> None:
        visit, self.visit = self.visit, None
        if visit:
            await visit.close()

    async def _return_home(
        self, show_home: Callable[[Problem | None], object], why: Problem | None
    ) -> None:
        await self.leave_table()
        show_home(why)


def _no_use(key: str) -> bool:
    return False


class Page:
    """A screen or a dialog. A subclass has a `view()`, which says all that there is to draw."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.tasks = Tasks(visitor.display.fail)

    @property
    def in_front(self) -> bool:
        return self.visitor.pages[-1:] == [self]

    @property
    def mode(self) -> Hashable:
        """Changes when the same keys come to mean something else."""
        return None

    @property
    def question(self) -> Hashable:
        """Changes when a button that was drawn earlier must no longer act."""
        return self.mode

    def shortcuts(self) -> Sequence[Choice]:
        """Every choice that a key reaches."""
        return ()

    def take_key(self, key: str, otherwise: Callable[[str], bool] = _no_use) -> bool:
        """Act on a key, and say whether it meant anything. The display may have a use for it."""
        self.visitor.guard.press(key, place=(id(self), self.mode))
        return self._answer(key, otherwise)

    def note_typing(self, key: str) -> None:
        """The key went into a text field. If it is still held when that closes, it must not act."""
        self.visitor.guard.press(key, place=(id(self), "typing"))

    def take_click(self, choice: Choice) -> None:
        if self.visitor.guard.click(repeats=choice.repeats):
            self.choose(choice)
            self.changed()

    def press(self, key: str) -> bool:
        if choice := find(self.shortcuts(), key):
            self.choose(choice)
        return choice is not None

    def choose(self, choice: Choice) -> None:
        if choice.enabled and self.in_front:
            choice.action()

    def changed(self) -> None:
        if self in self.visitor.pages:
            self.visitor.display.redraw(self)

    def close(self) -> None:
        self.visitor.close(self)

    def on_open(self) -> None:
        pass

    def on_cover(self) -> None:
        """Another page has opened in front."""

    def on_settings_changed(self) -> None:
        """Whatever was kept must be worded again: the language may be new, or the money hidden."""

    def on_close(self) -> None:
        self.tasks.cancel()

    def _answer(self, key: str, otherwise: Callable[[str], bool]) -> bool:
        if self.press(key):
            self.changed()
            return True
        return otherwise(key)

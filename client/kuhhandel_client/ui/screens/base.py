"""What all our screens share: one way to take keys, and one method that draws them whole."""

from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING

from textual._styles_cache import StylesCache
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input, Static

from kuhhandel.protocol.requests import Say
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Heard
from kuhhandel_client.ui.widgets.chat import Chat

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel
    from kuhhandel_client.ui.visit import Visit

SMALLEST = (80, 24)


class BaseScreen(Screen[None]):
    app: "Kuhhandel"
    ready = False

    def body(self) -> ComposeResult:
        raise NotImplementedError

    @property
    def mode(self) -> Hashable:
        """Changes when the same keys come to mean something else."""
        return None

    def redraw(self) -> None:
        """Set every word and colour, so that a new language or theme needs nothing more."""

    def press(self, key: str) -> bool:
        """Act on a key, and say whether it meant anything here."""
        return False

    def compose(self) -> ComposeResult:
        yield from self.body()
        self._too_small = Static(id="too-small", markup=False)
        yield self._too_small

    def on_resize(self) -> None:
        self.ready = True
        width, height = self.app.size
        self._too_small.display = width < SMALLEST[0] or height < SMALLEST[1]
        if self._too_small.display:
            text = _("This window is too small: {size}. Make it at least 80×24.")
            self._too_small.update(text.format(size=f"{width}×{height}"))
        self.redraw()

    def on_unmount(self) -> None:
        # Textual caches by instance here, which keeps the pictures of 1,024 dead widgets alive.
        with suppress(AttributeError):
            StylesCache.get_inner_outer.cache_clear()

    def on_screen_resume(self) -> None:
        if self.ready:
            self.redraw()

    async def take(self, key: str) -> bool:
        """Called by the app, key after key, so that each finds the screen the last one opened."""
        await self._mounted_event.wait()
        typing = isinstance(self.focused, Input)
        self.app.guard.press(key, place=(id(self), typing, self.mode))
        return self.ready and (key == "escape" or not typing) and self._press(key)

    def _press(self, key: str) -> bool:
        return self.press(key)


class News(Message, bubble=False):
    def __init__(self, heard: Heard) -> None:
        super().__init__()
        self.heard = heard


class SessionScreen(BaseScreen):
    """A screen at a table."""

    def __init__(self, visit: "Visit") -> None:
        super().__init__()
        self.visit = visit
        self.session = visit.session
        self.chat = Chat(lambda text: self.session.send(Say(text)))
        self.unsent: str | None = None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.session.table.players] if self.session.table else []

    def hear(self, heard: Heard) -> None:
        self.redraw()

    def on_mount(self) -> None:
        if self.unsent is not None:
            self.chat.open()
            self.chat.insert_text_at_cursor(self.unsent)

    def typed_astray(self) -> None:
        """Keys are being ignored, because they look like a sentence."""

    def _press(self, key: str) -> bool:
        guard = self.app.guard
        if self.focused is self.chat:
            self.chat.close()
        elif guard.in_a_sentence:
            self.typed_astray()
        elif not (guard.carried_over or self.press(key)):
            guard.meant_nothing()
            return False
        return True

    def on_news(self, news: News) -> None:
        if self.ready:
            self.hear(news.heard)

"""What all our screens share: one way to take keys, and one method that draws them whole."""

from typing import TYPE_CHECKING, Generic, TypeVar

from textual._styles_cache import StylesCache
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Input, Static

from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.visitor import Page
from kuhhandel_client.ui.widgets.chat import Chat

if TYPE_CHECKING:
    # Only for its type: loading it would delay the home screen.
    from kuhhandel_client.play.visit.visit import VisitPage

_P = TypeVar("_P", bound=Page)
_V = TypeVar("_V", bound="VisitPage")


class BaseScreen(Screen[None], Generic[_P]):
    AUTO_FOCUS = ""
    SMALLEST = (80, 24)

    def __init__(self, page: _P) -> None:
        super().__init__()
        self.page = page
        self.ready = False

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def redraw(self) -> None:
        """Set every word and colour, so that a new language or theme needs nothing more."""

    def press(self, key: str) -> bool:
        """Act on a key that meant nothing to the page, such as one that scrolls."""
        return False

    def compose(self) -> ComposeResult:
        yield from self.body()
        self._too_small = Static(id="too-small", markup=False)
        yield self._too_small

    @property
    def _open(self) -> bool:
        """A screen still gets its queued events after its page has closed and its widgets gone."""
        return self.page in self.page.visitor.pages

    def on_resize(self) -> None:
        if not self._open:
            return
        self.ready = True
        width, height = self.app.size
        self._too_small.display = width < self.SMALLEST[0] or height < self.SMALLEST[1]
        if self._too_small.display:
            text = _("This window is too small: {size}. Make it at least 80×24.")
            self._too_small.update(text.format(size=f"{width}×{height}"))
        self.redraw()

    def on_unmount(self) -> None:
        # This cache of Textual's would keep up to 1,024 closed widgets in memory.
        StylesCache.get_inner_outer.cache_clear()

    def on_screen_resume(self) -> None:
        if self.ready and self._open:
            self.redraw()

    async def take(self, key: str) -> bool:
        """The app awaits this for each key, so that the next goes to any screen that it opens."""
        await self._mounted_event.wait()
        if self._too_small.display and self.ready:
            return True  # Keys do nothing while the choices are hidden.
        if isinstance(self.focused, Input):
            self.page.note_typing(key)
            return key == "escape" and self.stop_typing()
        return self.ready and self.page.take_key(key, self.press)

    def stop_typing(self) -> bool:
        return self.page.press("escape")


class ChatScreen(BaseScreen[_V]):
    """A screen at a table."""

    def __init__(self, page: _V) -> None:
        super().__init__(page)
        self.chat = Chat(page.say)
        self.unsent: str | None = None

    def on_mount(self) -> None:
        if self.unsent is not None:
            self.chat.open()
            self.chat.insert_text_at_cursor(self.unsent)

    def stop_typing(self) -> bool:
        self.chat.close()
        return True

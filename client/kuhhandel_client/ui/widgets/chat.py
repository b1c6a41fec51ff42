"""The line that table talk is typed into. While it is open, letters are only letters."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType
from textual.events import Paste
from textual.widgets import Input

from kuhhandel.text import CHAT_LENGTH, clean
from kuhhandel_client.i18n import _
from kuhhandel_client.words.taunts import taunts


class TextField(Input):
    """Of a paste it takes as much as fits, on one line and with no escape codes."""

    def on_paste(self, event: Paste) -> None:
        event.text = " ".join(event.text.splitlines())

    def replace(self, text: str, start: int, end: int) -> None:
        visible = "".join(c for c in text if c == " " or clean("a" + c) != "a")
        room = (self.max_length or CHAT_LENGTH) - len(self.value) + abs(end - start)
        super().replace(visible[: max(room, 0)], start, end)


class Chat(TextField):
    BINDINGS: ClassVar[list[BindingType]] = [("up", "browse(1)"), ("down", "browse(-1)")]

    def __init__(self, say: Callable[[str], object]) -> None:
        super().__init__(id="chat", max_length=CHAT_LENGTH, compact=True, select_on_focus=False)
        self._say = say
        self._own_words = ""
        self.cursor_blink = False
        self.can_focus = False

    @property
    def draft(self) -> str | None:
        """What has been typed so far, or None while the line is closed."""
        return self.value if self.can_focus else None

    def open(self) -> None:
        self.placeholder = _("Type, or press ↑ for a taunt. Enter sends, Esc goes back.")
        self.can_focus = True
        self.screen.add_class("talking")
        self.screen.set_focus(self, scroll_visible=False)

    def close(self) -> None:
        self.can_focus = False
        self.screen.remove_class("talking")
        if self.screen.focused is self:
            self.screen.set_focus(next(iter(self.screen.focus_chain), None))

    def action_browse(self, step: int) -> None:
        """Go through the taunts, and after the last back to what had been typed."""
        if self.value not in taunts():
            self._own_words = self.value
        lines = [self._own_words, *taunts()]
        self.value = lines[(lines.index(self.value) + step) % len(lines)]
        self.cursor_position = len(self.value)

    def on_blur(self) -> None:
        if self.app.app_focus and self.screen.focused is not self:
            self.close()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._say(self.value)
        self.value = self._own_words = ""
        self.close()

"""Small boxes over another screen."""

from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Click
from textual.widget import Widget
from textual.widgets import Input, Static

from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import Dialog, MenuDialog, TextPrompt
from kuhhandel_client.ui.ink import ink_of
from kuhhandel_client.ui.pictures import picture
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import Buttons
from kuhhandel_client.ui.widgets.chat import TextField
from kuhhandel_client.ui.widgets.menu import MenuList
from kuhhandel_client.ui.widgets.panel import LEFT_BUTTON
from kuhhandel_client.ui.widgets.qr_code import qr_lines

_D = TypeVar("_D", bound=Dialog)


class DialogScreen(BaseScreen[_D]):
    def on_click(self, event: Click) -> None:
        if event.widget is self and event.button == LEFT_BUTTON:
            self.page.click_beside()


class MenuScreen(DialogScreen[MenuDialog]):
    # So that the question about quitting can be answered in a window too small for the game.
    SMALLEST = (40, 12)
    DEFAULT_CSS = """
    MenuScreen #note { height: 2; margin: 1 1 0 1; color: $accent; }
    MenuScreen .illustrated { height: auto; }
    MenuScreen .illustrated .picture { width: 16; margin: 0 2 1 1; }
    MenuScreen .illustrated .words { width: 1fr; }
    MenuScreen .with-code, MenuScreen .with-code Vertical { height: auto; }
    MenuScreen .with-code .code { width: auto; margin-left: 1; }
    """

    def body(self) -> ComposeResult:
        view = self.page.view()
        self.set_class(view.wide, "wide")
        self._menu, self._note = MenuList(self.page.take_click, self._explain), Static(id="note")
        words: list[Widget] = [Static(Content(view.text), classes="words")] if view.text else []
        if view.picture:
            drawn = Content("\n").join(picture(view.picture, ink=ink_of(self)))
            words = [Horizontal(Static(drawn, classes="picture"), *words, classes="illustrated")]
        parts = [*words, self._menu, self._note]
        if code := qr_lines(view.code, self):
            self.add_class("wide")
            beside = Static(Content("\n").join(code), classes="code")
            parts = [Horizontal(Vertical(*parts), beside, classes="with-code")]
        self._box = Vertical(*parts, classes="dialog")
        yield self._box

    def redraw(self) -> None:
        view = self.page.view()
        self._box.border_title = Content(view.menu.title)
        self._box.border_subtitle = Content(view.back.label)
        self._menu.show(view.menu)

    def on_mount(self) -> None:
        # A key may be pressed before the first layout.
        self.ready = True
        self.redraw()

    def _explain(self, note: str) -> None:
        self._note.display = bool(note)
        self._note.update(Content(note))


class TextPromptScreen(DialogScreen[TextPrompt]):
    def body(self) -> ComposeResult:
        view = self.page.view()
        self._field = TextField(view.value, max_length=view.limit)
        self._field.cursor_blink = False
        self._buttons = Buttons(self.page.take_click)
        self._words, self._languages = Static(classes="words"), MenuList(self.page.take_click)
        languages = [self._languages] if view.languages else []
        self._box = Vertical(self._words, self._field, self._buttons, *languages, classes="dialog")
        yield self._box

    def redraw(self) -> None:
        view = self.page.view()
        self._box.border_title = Content(view.title)
        self._words.update(Content(view.text))
        if view.languages:
            self._languages.border_title = Content(f"{view.languages.title} ↑↓")
            self._languages.show(view.languages)
        self._field.placeholder = view.complaint
        self._buttons.offer([Choice("enter", view.submit, self._submit, primary=True), view.back])

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self.redraw()

    async def take(self, key: str) -> bool:
        # The field has no use for these two.
        return self.page.press(key) if key in ("up", "down") else await super().take(key)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._submit()

    def _submit(self) -> None:
        # A field of nothing but spaces would hide the complaint about it.
        self._field.value = self._field.value.strip()
        self.page.submit(self._field.value)

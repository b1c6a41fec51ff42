"""Small screens that ask one thing."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click
from textual.widgets import Input, Static

from kuhhandel.text import clean
from kuhhandel_client.i18n import _
from kuhhandel_client.ui.choices import Choice
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import Buttons
from kuhhandel_client.ui.widgets.chat import TextField
from kuhhandel_client.ui.widgets.menu import Menu


class Dialog(BaseScreen):
    """Esc, or a click beside it, closes it."""

    def __init__(self, cancelled: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._cancelled = cancelled

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def cancel(self) -> None:
        self.close()
        self._cancelled()

    def press(self, key: str) -> bool:
        if key == "escape":
            self.cancel()
        return key == "escape"

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.cancel()


class MenuDialog(Dialog):
    """Choosing closes it, except for a dial. Its choices are asked for anew at each redraw."""

    def __init__(
        self,
        title: Callable[[], str],
        choices: Callable[[], Sequence[Choice]],
        text: str = "",
        cancelled: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(cancelled)
        self._title, self._choices, self._text = title, choices, text

    def body(self) -> ComposeResult:
        self._menu = Menu()
        words = [Static(Content(self._text), classes="words")] if self._text else []
        self._box = Vertical(*words, self._menu, classes="dialog")
        yield self._box

    def redraw(self) -> None:
        self._box.border_title = Content(self._title())
        self._box.border_subtitle = Content(_("Esc goes back"))
        self._menu.offer([self._wired(choice) for choice in self._choices()])

    def on_mount(self) -> None:
        # A quick hand may press a key before the first layout.
        self.ready = True
        self.redraw()

    def press(self, key: str) -> bool:
        return self._menu.press(key) or super().press(key)

    def _wired(self, choice: Choice) -> Choice:
        if choice.turn is None:
            return choice._replace(action=partial(self._close_and, choice.action))
        turn = partial(self._turn, choice.turn)
        return choice._replace(action=partial(turn, 1), turn=turn)

    def _close_and(self, action: Callable[[], object]) -> None:
        if self.app.screen is self:
            self.close()
            action()

    def _turn(self, turn: Callable[[int], object], step: int) -> None:
        turn(step)
        self.redraw()


def message(title: str, text: str, then: Callable[[], object] = lambda: None) -> MenuDialog:
    return MenuDialog(lambda: title, lambda: [Choice("enter", _("OK"), then)], text, then)


class Question(Dialog):
    """Asks for one line of text."""

    def __init__(
        self,
        title: str,
        text: str,
        answered: Callable[[str], object],
        *,
        limit: int,
        value: str = "",
        optional: bool = False,
        cancelled: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(cancelled)
        self._title, self._text, self._answered, self._optional = title, text, answered, optional
        self._field = TextField(value, max_length=limit)
        self._field.cursor_blink = False

    def body(self) -> ComposeResult:
        self._buttons = Buttons(lambda choice: choice.action())
        box = Vertical(
            Static(Content(self._text), classes="words"),
            self._field,
            self._buttons,
            classes="dialog",
        )
        box.border_title = Content(self._title)
        yield box

    def redraw(self) -> None:
        okay = Choice("enter", _("OK"), self._submit, primary=True)
        self._buttons.offer([okay, Choice("escape", _("Back"), self.cancel)])

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._submit()

    def _submit(self) -> None:
        answer = clean(self._field.value)
        if not (answer or self._optional):
            self._field.value, self._field.placeholder = "", _("Type something here first.")
        elif self.app.screen is self:
            self.close()
            self._answered(answer)

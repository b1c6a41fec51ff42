"""Small pages that ask or tell one thing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kuhhandel.text import clean
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.menu import Menu, MenuView
from kuhhandel_client.play.core.qr_code import QrCode
from kuhhandel_client.play.core.text import Line
from kuhhandel_client.play.core.visitor import Page, Visitor


def _nothing() -> None:
    pass


class Dialog(Page):
    """It lies over the page that opened it, and Esc closes it."""

    def __init__(self, visitor: Visitor, cancelled: Callable[[], object] | None = None) -> None:
        super().__init__(visitor)
        self._cancelled = cancelled

    def shortcuts(self) -> Sequence[Choice]:
        return [Choice("escape", _("Back"), self.cancel)]

    def cancel(self) -> None:
        self.close()
        if self._cancelled:
            self._cancelled()

    def click_beside(self) -> None:
        """Not if it needs an answer: going without one may leave the table."""
        if not self._cancelled:
            self.take_click(Choice("", "", self.cancel))


class MenuDialogView(NamedTuple):
    text: str
    menu: MenuView
    back: Choice
    wide: bool
    # The name of a drawing to stand beside the text.
    picture: str = ""
    code: QrCode | None = None


class MenuDialog(Dialog):
    """Choosing closes it, except for a dial. Its choices are asked for anew at each look."""

    def __init__(
        self,
        visitor: Visitor,
        title: Callable[[], str],
        choices: Callable[[], Sequence[Choice]],
        text: str = "",
        cancelled: Callable[[], object] | None = None,
        *,
        wide: bool = False,
        picture: str = "",
        code: QrCode | None = None,
    ) -> None:
        super().__init__(visitor, cancelled)
        self._title, self._text, self._wide, self._picture = title, text, wide, picture
        self._code = code
        self._menu = Menu(self, choices)

    def view(self) -> MenuDialogView:
        back = Choice("escape", _("Esc goes back"), self.cancel)
        menu = self._menu.view(self._title())
        return MenuDialogView(self._text, menu, back, self._wide, self._picture, self._code)

    def press(self, key: str) -> bool:
        return self._menu.press(key) or super().press(key)

    def choose(self, choice: Choice) -> None:
        if choice.enabled and self.in_front:
            if choice.turn:
                self._menu.point_at(choice.id)
            else:
                self.close()
            choice.action()


class Interruption(MenuDialog):
    """It opens by itself, so a press that was meant for something else must not answer it."""

    def on_open(self) -> None:
        self.visitor.guard.new_prompt()

    def press(self, key: str) -> bool:
        if self.visitor.guard.in_a_sentence or not super().press(key):
            self.visitor.guard.meant_nothing()
        return True

    def choose(self, choice: Choice) -> None:
        if self.visitor.guard.deliberate:
            super().choose(choice)
        else:
            self.visitor.guard.refuse()


def confirm(
    visitor: Visitor, title: str, text: str, action: Callable[[], object], back: str = ""
) -> None:
    choices = [Choice("n", back or _("Back"), _nothing), Choice("y", title, action)]
    offer(visitor, title, choices, text)


def offer(
    visitor: Visitor,
    title: str,
    choices: Sequence[Choice],
    text: str = "",
    cancelled: Callable[[], object] | None = None,
    *,
    wide: bool = False,
    picture: str = "",
) -> None:
    """Open a menu whose choices never change."""
    visitor.open(
        MenuDialog(
            visitor, lambda: title, lambda: choices, text, cancelled, wide=wide, picture=picture
        )
    )


def tell(visitor: Visitor, title: str, text: str) -> None:
    offer(visitor, title, [Choice("enter", _("OK"), _nothing)], text)


class TextPromptView(NamedTuple):
    title: str
    text: str
    value: str
    limit: int
    # Shown in the empty field.
    complaint: str
    submit: str
    back: Choice
    # Only on the first screen that somebody sees.
    languages: MenuView | None = None


class TextPrompt(Dialog):
    """Asks for one line of text. The display has the field, and hands its text to `submit`."""

    def __init__(
        self,
        visitor: Visitor,
        title: str,
        text: str,
        answered: Callable[[str], object],
        *,
        limit: int,
        value: str = "",
        optional: bool = False,
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(visitor, cancelled)
        self._title, self._text, self._value, self._limit = title, text, value, limit
        self._answered, self._optional = answered, optional
        self._complaint = ""

    def view(self) -> TextPromptView:
        [back] = self.shortcuts()
        return TextPromptView(
            self._title, self._text, self._value, self._limit, self._complaint, _("OK"), back
        )

    def click_beside(self) -> None:
        """That would lose what has been typed."""

    def submit(self, typed: str) -> None:
        answer = clean(typed, self._limit)
        if not (answer or self._optional):
            self._complaint = _("Type something here first.")
            self.changed()
        elif self.in_front:
            self.close()
            self._answered(answer)


class ReadingView(NamedTuple):
    title: str
    lines: Sequence[Line]
    commands: Sequence[Choice]


class Reading(Dialog):
    """Something long to read. Scrolling it is the display's job."""

    def __init__(self, visitor: Visitor, title: str = "", lines: Sequence[Line] = ()) -> None:
        super().__init__(visitor)
        self._title, self._lines = title, lines

    def view(self) -> ReadingView:
        return ReadingView(self._title, self._lines, self.shortcuts())

    def shortcuts(self) -> Sequence[Choice]:
        return [
            Choice("↑↓ PgUp PgDn", _("scroll"), _nothing),
            Choice("escape", _("back"), self.cancel, also=("?", "l", "q", "enter")),
        ]

"""A player's own settings."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kuhhandel.text import NAME_LENGTH
from kuhhandel_client import i18n
from kuhhandel_client.i18n import _
from kuhhandel_client.ui.choices import Choice, dial, only_if, switch
from kuhhandel_client.ui.screens.dialogs import MenuDialog, Question

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


def settings(app: "Kuhhandel", *, with_name: bool = False) -> MenuDialog:
    def choices() -> list[Choice]:
        now, change = app.storage.preferences.now, app.change_settings
        themes = {"dark": _("dark"), "light": _("light")}
        name = Choice("n", _("Your name"), lambda: ask_name(app), detail=now.name)
        return [
            *only_if(with_name, name),
            dial("l", _("Language"), i18n.LANGUAGES, i18n.spoken(), lambda v: change(language=v)),
            dial("t", _("Theme"), themes, now.theme, lambda v: change(theme=v)),
            switch("a", _("Animations"), now.animations, lambda v: change(animations=v)),
            switch("b", _("Bell on your move"), now.bell, lambda v: change(bell=v)),
            switch("i", _("Tips for beginners"), now.tips, lambda v: change(tips=v, tips_seen=())),
            switch("p", _("Plain characters only"), app.plain, lambda v: change(ascii=v)),
        ]

    return MenuDialog(lambda: _("Settings"), choices)


def ask_name(
    app: "Kuhhandel",
    then: Callable[[], object] = lambda: None,
    cancelled: Callable[[], object] = lambda: None,
) -> None:
    def answered(name: str) -> None:
        app.change_settings(name=name)
        then()

    title, text = _("Your name"), _("What should the others call you?")
    app.push_screen(
        Question(
            title, text, answered, limit=NAME_LENGTH, value=app.player_name, cancelled=cancelled
        )
    )

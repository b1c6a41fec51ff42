"""A player's own settings."""

import getpass
from collections.abc import Callable
from contextlib import suppress

from kuhhandel.text import NAME_LENGTH, clean
from kuhhandel_client import i18n
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.play.core.choices import Choice, dial, only_if, switch
from kuhhandel_client.play.core.dialogs import MenuDialog, TextPrompt
from kuhhandel_client.play.core.visitor import Visitor


def show_settings(visitor: Visitor, name: Callable[[], Choice] | None = None) -> None:
    """At a table, `name` gives the choice that changes the name there too."""

    def choices() -> list[Choice]:
        now, change = visitor.settings, visitor.change_settings
        themes = {"dark": _("dark"), "light": _("light")}
        own_name = Choice("n", _("Your name"), lambda: ask_name(visitor), detail=now.name)
        language = visitor.language.code
        plain = switch("p", _("Plain characters only"), visitor.plain, lambda v: change(ascii=v))
        return [
            name() if name else own_name,
            dial("l", _("Language"), i18n.LANGUAGES, language, lambda v: change(language=v)),
            dial("t", _("Theme"), themes, now.theme, lambda v: change(theme=v)),
            switch("a", _("Animations"), now.animations, lambda v: change(animations=v)),
            switch("m", _("Sound"), now.sound, lambda v: change(sound=v)),
            switch("b", _("Bell on your move"), now.bell, lambda v: change(bell=v)),
            switch("r", _("Bots' remarks"), now.remarks, lambda v: change(remarks=v)),
            switch("i", _("Tips for beginners"), now.tips, lambda v: change(tips=v, tips_seen=())),
            simple_view_switch(visitor),
            *only_if(not visitor.in_browser, plain),
        ]

    visitor.open(MenuDialog(visitor, lambda: _("Settings"), choices))


def simple_view_switch(visitor: Visitor) -> Choice:
    def change(on: bool) -> None:
        visitor.change_settings(simple_view=on)

    return switch("v", _("Simple view"), visitor.settings.simple_view, change)


def warn_if_unusable(visitor: Visitor) -> None:
    if problem := visitor.storage.preferences.problem:
        text = _("Your settings are not being used or saved. {why}.")
        visitor.display.toast(text.format(why=explain(problem)), warning=True, seconds=15)


def player_name(visitor: Visitor) -> str:
    """Their own choice, or else their login name if this is their machine."""
    if not (visitor.settings.name or visitor.in_browser):
        with suppress(OSError, KeyError):
            return clean(getpass.getuser(), NAME_LENGTH).capitalize()
    return visitor.settings.name


def ask_name(
    visitor: Visitor,
    then: Callable[[], object] = lambda: None,
    cancelled: Callable[[], object] | None = None,
) -> None:
    def answered(name: str) -> None:
        visitor.change_settings(name=name)
        then()

    title, text, name = _("Your name"), _("What should the others call you?"), player_name(visitor)
    visitor.open(
        TextPrompt(
            visitor, title, text, answered, limit=NAME_LENGTH, value=name, cancelled=cancelled
        )
    )

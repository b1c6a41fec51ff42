"""A player's own settings."""

import getpass
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from kuhhandel.text import NAME_LENGTH, clean
from kuhhandel_client import i18n
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.play.core.choices import Choice, dial, only_if, switch
from kuhhandel_client.play.core.dialogs import MenuDialog, TextPrompt, TextPromptView
from kuhhandel_client.play.core.menu import MenuView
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


def show_languages(visitor: Visitor) -> None:
    visitor.open(MenuDialog(visitor, lambda: _("Language"), partial(_languages, visitor)))


def _languages(visitor: Visitor) -> list[Choice]:
    return [
        Choice(
            "",
            f"{'●' if code == visitor.language.code else '·'} {name}",
            partial(visitor.change_settings, language=code),
            about=code,
        )
        for code, name in i18n.LANGUAGES.items()
    ]


def player_name(visitor: Visitor) -> str:
    """Their own choice, or else their login name if this is their machine."""
    if not (visitor.settings.name or visitor.in_browser):
        with suppress(OSError, KeyError):
            return clean(getpass.getuser(), NAME_LENGTH).capitalize()
    return visitor.settings.name


def ask_name(visitor: Visitor) -> None:
    visitor.open(_NamePrompt(visitor, lambda: None, None))


def greet(visitor: Visitor, then: Callable[[], object], cancelled: Callable[[], object]) -> None:
    """Ask a newcomer's name, and offer every language in case they cannot read this one."""
    visitor.open(_Greeting(visitor, then, cancelled))


class _NamePrompt(TextPrompt):
    def __init__(
        self, visitor: Visitor, then: Callable[[], object], cancelled: Callable[[], object] | None
    ) -> None:
        def answered(name: str) -> None:
            visitor.change_settings(name=name)
            then()

        name = player_name(visitor)
        super().__init__(
            visitor, "", "", answered, limit=NAME_LENGTH, value=name, cancelled=cancelled
        )

    def view(self) -> TextPromptView:
        text = _("What should the others call you?")
        return super().view()._replace(title=_("Your name"), text=text)


class _Greeting(_NamePrompt):
    def view(self) -> TextPromptView:
        menu = MenuView(_("Language"), _languages(self.visitor), None)
        return super().view()._replace(languages=menu)

    def press(self, key: str) -> bool:
        if key not in ("up", "down"):
            return super().press(key)
        codes = list(i18n.LANGUAGES)
        at = codes.index(self.visitor.language.code) + (1 if key == "down" else -1)
        self.visitor.change_settings(language=codes[at % len(codes)])
        return True

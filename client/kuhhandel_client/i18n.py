"""The reader's language. English is the text in the code; the others are gettext catalogues."""

import gettext
import locale
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from kuhhandel.text.problems import Problem

DOMAIN = "kuhhandel"
LOCALES = Path(__file__).parent / "locales"
# Each in its own tongue, so that it can be found from any other.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "ru": "Русский",
    "nl": "Nederlands",
    "fr": "Français",
}


def meant(wish: str) -> str:
    """The code for a wish such as pt-br, de_AT.UTF-8 or Deutsch. Empty if we do not speak it."""
    tag = re.split("[.@]", wish.strip())[0].replace("-", "_").casefold()
    exact = (code for code, name in LANGUAGES.items() if tag in (code.casefold(), name.casefold()))
    # Without a catalogue for that country, the plain one is best, and then another country's.
    akin = (code for code in sorted(LANGUAGES) if code.split("_")[0] == tag.split("_")[0])
    return next(exact, None) or next(akin, "")


class Language:
    """One reader's language. It is shared by all their tasks, so a change reaches every one."""

    def __init__(self, code: str = "en", instead: Mapping[str, str] | None = None) -> None:
        """`instead` has other English sentences for this reader, each under the usual one."""
        self.instead = instead or {}
        # Makes a sentence call this program what it is called on the reader's machine.
        self.own_names: Callable[[str], str] = str
        self.choose(code)

    def choose(self, code: str) -> None:
        self.code = meant(code) or "en"
        self.catalogue = gettext.translation(DOMAIN, LOCALES, [self.code], fallback=True)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Word everything in this language: here, and in the tasks and timers begun here."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


# The default is for whoever started the program. A browser's visitor brings their own.
_OWN = Language()
_current = ContextVar("language", default=_OWN)


def current() -> Language:
    return _current.get()


def speak(code: str) -> None:
    current().choose(code)


def spoken() -> str:
    return current().code


@contextmanager
def libraries_too() -> Iterator[None]:
    """Click asks gettext's default domain for its words, in the environment's language."""
    domain, wishes = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(DOMAIN, LOCALES)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = spoken()
    try:
        yield
    finally:
        gettext.textdomain(domain)
        if wishes is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = wishes


def system_language() -> str:
    """The first of the system's languages that we speak, else English."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    current = next(filter(None, variables), None) or _desktop_locale()
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), current]
    return next(filter(None, map(meant, wishes)), "en")


def _desktop_locale() -> str:
    """Windows, and some Mac terminals, set no variable."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return locale.getlocale()[0] or ""


def _(sentence: str) -> str:
    language = current()
    return language.own_names(language.catalogue.gettext(language.instead.get(sentence, sentence)))


def ngettext(one: str, many: str, count: int) -> str:
    return current().catalogue.ngettext(one, many, count)


def pgettext(context: str, sentence: str) -> str:
    return current().catalogue.pgettext(context, sentence)


def explain(problem: Problem) -> str:
    """The problem, and its causes, in the reader's language."""
    values = {k: explain(v) if isinstance(v, Problem) else v for k, v in problem.values.items()}
    sentence = _(problem.sentence)
    # A sentence with no fields may still have gained braces, in the path of our command.
    return sentence.format(**values) if "{" in problem.sentence else sentence

"""The player's language. English is the text in the code; the others are gettext catalogues."""

import gettext
import locale
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kuhhandel.rules import Animal
from kuhhandel.text.problems import Problem

DOMAIN = "kuhhandel"
LOCALES = Path(__file__).parent / "locales"
# Each in its own tongue, so that it can be found from any other.
LANGUAGES = {"en": "English", "de": "Deutsch", "ru": "Русский"}

_catalogue = gettext.NullTranslations()
_language = "en"


def speak(language: str) -> None:
    global _catalogue, _language
    _language = language if language in LANGUAGES else "en"
    _catalogue = gettext.translation(DOMAIN, LOCALES, [_language], fallback=True)


def spoken() -> str:
    return _language


@contextmanager
def libraries_too() -> Iterator[None]:
    """Click asks gettext's default domain for its words, in the environment's language."""
    domain, wishes = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(DOMAIN, LOCALES)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = _language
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
    return next((wish[:2] for wish in wishes if wish[:2] in LANGUAGES), "en")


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
    return _catalogue.gettext(sentence)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def pgettext(context: str, sentence: str) -> str:
    return _catalogue.pgettext(context, sentence)


def explain(problem: Problem) -> str:
    """The problem, and its causes, in the player's language."""
    return _(problem.sentence).format(
        **{key: _word(value) for key, value in problem.values.items()}
    )


def _word(value: object) -> object:
    from kuhhandel_client.words.animals import name

    if isinstance(value, Problem):
        return explain(value)
    return name(value) if isinstance(value, Animal) else value

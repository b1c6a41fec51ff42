"""Bring the catalogues up to date with the code, list what they lack, and compile them.

python scripts/translations.py
"""

import sys
from collections.abc import Sequence
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from kuhhandel_client.i18n import DOMAIN, LANGUAGES, LOCALES

ROOT = Path(__file__).parent.parent
SOURCES = ("kuhhandel", "server", "client")
TRANSLATED = [language for language in LANGUAGES if language != "en"]
# A line at the top of a catalogue.
KEEP_COMPLETE = "# Keep this catalogue complete."

# A sentence or its singular and plural, and its context.
Wanted = tuple[str | tuple[str, ...], str | None]

_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
# As much of click's own wording as our commands can bring out.
CLICK = (
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "Show the version and exit.",
    "default: {default}",
    "Missing argument",
    "Invalid value for {param_hint}: {message}",
    "No such option {name!r}.",
    "No such command {name!r}.",
    "Option {name!r} does not take a value.",
    "{value} is not in the range {range}.",
    "{value!r} is not a valid {number_type}.",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)


class _Timeless(Catalog):
    """Without dates, versions or names, so that the same text always gives the same files."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", DOMAIN),
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]


def po_file(language: str) -> Path:
    return LOCALES / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def is_kept_complete(language: str) -> bool:
    """Only then does a missing sentence fail the tests."""
    file = po_file(language)
    return file.exists() and KEEP_COMPLETE in file.read_text(encoding="utf-8").splitlines()


def extract() -> set[Wanted]:
    return {(text, None) for text in CLICK} | {
        (text, context)
        for source in SOURCES
        for _file, _line, text, _notes, context in extract_from_dir(
            ROOT / source, keywords=_KEYWORDS
        )
    }


def read(language: str) -> Catalog:
    if not po_file(language).exists():
        return Catalog(language)
    with po_file(language).open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def forms(text: str | Sequence[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def updated(old: Catalog, wanted: set[Wanted]) -> Catalog:
    """Exactly the wanted messages, in alphabetical order, with the translations they had."""
    new = _Timeless(old.locale, header_comment=old.header_comment, fuzzy=False)
    if not len(old):
        new.header_comment = "# Kuhhandel. See docs/dev/languages.md."
    for text, context in sorted(wanted, key=lambda each: (forms(each[0]), each[1] or "")):
        known = old.get(text, context)
        if known and forms(known.id) == forms(text):
            flags = known.flags & {"fuzzy"}
            new.add(text, known.string, (), flags, (), known.user_comments, context=context)
        else:
            blank = "" if isinstance(text, str) else ("",) * new.num_plurals
            new.add(text, blank, context=context)
    return new


def missing(catalogue: Catalog) -> list[Message]:
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def compiled(catalogue: Catalog) -> bytes:
    """Without what is missing, so that English takes its place, with English plurals."""
    ready = deepcopy(catalogue)
    for message in missing(catalogue):
        ready.delete(message.id, message.context)
    write_mo(output := BytesIO(), ready)
    return output.getvalue()


def save(language: str, catalogue: Catalog) -> None:
    write_po(output := BytesIO(), catalogue, width=0, no_location=True)
    file = po_file(language)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(output.getvalue().rstrip() + b"\n")
    file.with_suffix(".mo").write_bytes(compiled(catalogue))


def main() -> int:
    wanted, status = extract(), 0
    for language in TRANSLATED:
        catalogue = updated(read(language), wanted)
        save(language, catalogue)
        lacking = missing(catalogue)
        print(f"{language}: {len(catalogue) - len(lacking)} of {len(catalogue)} translated")
        for message in lacking:
            print(f"  {forms(message.id)[0]}")
        status |= bool(lacking) and is_kept_complete(language)
    return status


if __name__ == "__main__":
    sys.exit(main())

"""A player's settings. A damaged file gives the defaults, and is left for its owner to mend."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from kuhhandel.system.files import FileProblem, read_text, write_atomically
from kuhhandel.text import NAME_LENGTH, TITLE_LENGTH, clean, likeness
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.i18n import meant

SIZE_LIMIT = 256 * 1024
MOST_RECENT = 5


class Preferences(Struct, frozen=True):
    name: str = ""
    # Empty for the system's.
    language: str = ""
    theme: Literal["dark", "light"] = "dark"
    animations: bool = True
    bell: bool = False
    ascii: bool = False
    simple_view: bool = False
    tips: bool = True
    tips_seen: tuple[str, ...] = ()
    # Whether the lesson has been offered, and the firewall mentioned.
    welcomed: bool = False
    has_hosted: bool = False
    told_lid: bool = False
    told_line_spacing: bool = False
    recent_addresses: tuple[str, ...] = ()
    sound: bool = True
    remarks: bool = True
    # Whether a table hosted from the home screen lets browsers in.
    browser_guests: bool = True
    # The level of each bot in the last solo game.
    solo_levels: tuple[str, ...] = ()
    # The rules last chosen at a table, and for a solo game. Whoever uses them checks them.
    last_games: dict[str, Any] = {}


class PreferencesFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.problem: Problem | None = None
        self.now = Preferences()
        try:
            self.now = self._typed(self._read())
        except Problem as problem:
            self.problem = problem

    def change(self, **changes: Any) -> None:
        """The change holds for this run even if it cannot be saved."""
        changed = msgspec.structs.replace(self.now, **changes)
        if changed == self.now:
            return
        self.now = changed
        with suppress(Problem, OSError):
            # Read again: a second client, a newer version or a person may have written since.
            fields = self._read()
            self._typed(fields)
            text = json.dumps(fields | changes, indent=2, ensure_ascii=False)
            # Through a link, for those who keep their settings with their other dotfiles.
            write_atomically(self._path.resolve(), f"{text}\n".encode(errors="backslashreplace"))

    def remember_address(self, address: str) -> None:
        others = (each for each in self.now.recent_addresses if each != address)
        self.change(recent_addresses=(address, *others)[:MOST_RECENT])

    def _read(self) -> Any:
        try:
            if not self._path.exists():
                return {}
            text = read_text(self._path, SIZE_LIMIT)
            # An emptied file holds nothing that writing to it could lose.
            return json.loads(text) if text.strip() else {}
        except OSError:
            return {}
        except (ValueError, RecursionError) as error:
            line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
            raise FileProblem(self._path, line, Problem(N_("The text is not valid JSON"))) from None

    def _typed(self, fields: Any) -> Preferences:
        try:
            preferences = msgspec.convert(fields, Preferences)
        except (msgspec.ValidationError, UnicodeError) as error:
            detail = clean(str(error), TITLE_LENGTH * 2)
            cause = Problem(N_("A field is missing or wrong ({detail})"), detail=detail)
            raise FileProblem(self._path, self._line_of(detail), cause) from None
        return msgspec.structs.replace(
            preferences,
            name=clean(preferences.name, NAME_LENGTH),
            # DE, de_DE and Deutsch all mean de, and Russian means ru.
            language=meant(preferences.language)
            or meant(likeness(clean(preferences.language))[:2]),
            recent_addresses=tuple(
                clean(each, TITLE_LENGTH) for each in preferences.recent_addresses[:MOST_RECENT]
            ),
        )

    def _line_of(self, detail: str) -> int:
        """The line of the key that a validation error names."""
        key = next((f for f in Preferences.__struct_fields__ if f"`$.{f}" in detail), "")
        text = read_text(self._path, SIZE_LIMIT)
        return text[: max(text.find(f'"{key}"'), 0)].count("\n") + 1

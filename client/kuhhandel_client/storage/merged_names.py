"""Which names are one person's. A damaged file merges nothing, and is never written over."""

import json
from pathlib import Path

from kuhhandel.record.standings import Spellings
from kuhhandel.system import files
from kuhhandel.system.files import FileProblem, NoSuchFile
from kuhhandel.text import NAME_LENGTH, clean, likeness
from kuhhandel.text.problems import N_, Problem

_SIZE_LIMIT = 64 * 1024


def names_file() -> Path:
    return files.home() / "names.json"


def read_spellings() -> Spellings:
    """Raises FileProblem."""
    return Spellings(_read())


def merge(name: str, into: str) -> None:
    """From now on `name` counts as `into`. Raises FileProblem."""
    merged = _read()
    spellings = Spellings(merged)
    if (person := spellings.person(into)) == spellings.person(name):
        # They are one person already, and only the name to show changes.
        merged = _without(merged | {spellings.name(person, name): into}, into)
    _write(_without(merged, name) | {name: into})


def separate(name: str) -> None:
    """Raises FileProblem."""
    _write(_without(_read(), name))


def _without(merged: dict[str, str], name: str) -> dict[str, str]:
    return {each: into for each, into in merged.items() if likeness(each) != likeness(name)}


def _read() -> dict[str, str]:
    file = names_file()
    try:
        text = files.read_text(file, _SIZE_LIMIT)
        stored = json.loads(text) if text.strip() else {}
    except NoSuchFile:
        return {}
    except (ValueError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
        raise FileProblem(file, line, Problem(N_("The text is not valid JSON"))) from None
    if isinstance(stored, dict) and all(isinstance(into, str) for into in stored.values()):
        merged = {clean(name, NAME_LENGTH): clean(to, NAME_LENGTH) for name, to in stored.items()}
        if all(merged) and all(merged.values()):
            return merged
    cause = Problem(N_("It must hold pairs of names, like {pair}"), pair='{"Cleo 2": "Cleo"}')
    raise FileProblem(file, None, cause)


def _write(merged: dict[str, str]) -> None:
    file, data = names_file(), f"{json.dumps(merged, indent=2, ensure_ascii=False)}\n".encode()
    if len(data) > _SIZE_LIMIT:
        cause = Problem(N_("The file is larger than {size} KB"), size=_SIZE_LIMIT // 1024)
        raise FileProblem(file, None, cause)
    try:
        # Through a link, for a family that shares the file.
        files.write_atomically(file.resolve(), data)
    except OSError as error:
        cause = Problem(N_("The file cannot be written ({why})"), why=error.strerror)
        raise FileProblem(file, None, cause) from None

"""Views as JSON. Any named tuple goes field by field, so a new field needs no change here."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kuhhandel.protocol.news import Told
from kuhhandel_client import i18n
from kuhhandel_client.play.core import keys
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.text import Line, Span
from kuhhandel_client.play.visit.log import LogView
from kuhhandel_client.play.visit.remarks import Remark

# Of the log beside the table.
LATEST_ENTRIES = 30

_SIMPLE = (str, int, float, type(None))


class Button(NamedTuple):
    """A choice, as the page gets it."""

    # Where it is in its view. A tap names this.
    path: str
    key: str
    # The key, as a player reads it.
    key_label: str
    label: str
    detail: str
    note: str
    picture: str
    enabled: bool
    primary: bool
    turns: bool
    place: int | None


class LogEntry(NamedTuple):
    # Its place in the whole story, by which the page tells what is new.
    number: int
    line: Line
    # Of the bot that says it, or empty.
    portrait: str


class LatestEntries(NamedTuple):
    title: str
    entries: list[LogEntry]


class Serialiser:
    """Converts the views of one page, and reuses the parts that have not changed."""

    def __init__(self) -> None:
        # Those of the latest view, by path.
        self.choices: dict[str, Choice] = {}
        self._unchanging: dict[str, tuple[Any, Any]] = {}
        self._wording: object = None
        self._entries: dict[int, tuple[Told, Any]] = {}
        self._told: Sequence[Told] = ()
        self._read = 0

    def fields(self, view: Any) -> dict[str, Any]:
        self.choices = {}
        return {name: self._field(name, part) for name, part in view._asdict().items()}

    def _field(self, name: str, part: Any) -> Any:
        """Most of a view is as it was, and comparing is much quicker than converting."""
        if name in self._unchanging and self._unchanging[name][0] == part:
            return self._unchanging[name][1]
        choices = len(self.choices)
        plain = self._plain(part, name)
        # Not reused: choices, which are collected for each frame, and the log, which is mutable.
        if len(self.choices) == choices and not isinstance(part, LogView):
            self._unchanging[name] = part, plain
        return plain

    def _plain(self, part: Any, path: str) -> Any:
        if isinstance(part, Span):
            return {"text": part.text, "tone": part.tone, "which": part.which}
        if isinstance(part, Choice):
            self.choices[path] = part
            return _button(part, path)._asdict()
        if isinstance(part, _SIMPLE):
            return part
        if isinstance(part, LogView):
            return LatestEntries(part.title(), self._latest(part))._asdict()
        if hasattr(part, "_fields"):
            named = zip(part._fields, part, strict=True)
            return {name: self._plain(each, f"{path}.{name}") for name, each in named}
        if isinstance(part, Mapping):
            return {str(key): self._plain(each, f"{path}.{key}") for key, each in part.items()}
        return [
            each if isinstance(each, _SIMPLE) else self._plain(each, f"{path}.{number}")
            for number, each in enumerate(part)
        ]

    def _latest(self, log: LogView) -> list[Any]:
        wording = log._replace(told=()), i18n.spoken()
        grown = log.told is self._told and wording == self._wording
        if not grown or any(map(log.shows, log.told[self._read :])):
            self._word_entries(log, self._entries if wording == self._wording else {})
        self._wording, self._told, self._read = wording, log.told, len(log.told)
        return [entry for _told, entry in reversed(self._entries.values())]

    def _word_entries(self, log: LogView, known: Mapping[int, tuple[Told, Any]]) -> None:
        self._entries = {}
        for index in range(len(log.told) - 1, -1, -1):
            told = log.told[index]
            if index in known and known[index][0] is told:
                self._entries[index] = known[index]
            elif log.shows(told):
                portrait = told.portrait if isinstance(told, Remark) else ""
                entry = LogEntry(index, log.line(told), portrait)
                self._entries[index] = told, self._plain(entry, "")
            if len(self._entries) == LATEST_ENTRIES:
                break


def _button(choice: Choice, path: str) -> Button:
    return Button(
        path,
        choice.key,
        keys.label(choice.key),
        "" if choice.keys_only else choice.label,
        choice.detail,
        choice.note,
        choice.picture,
        choice.enabled,
        choice.primary,
        choice.turn is not None,
        choice.place,
    )

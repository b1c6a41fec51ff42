"""The keys of the moment, and the rules."""

from collections.abc import Iterator, Sequence

from kuhhandel.protocol.news import TableState
from kuhhandel.protocol.settings import Setup
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core import keys, text
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import Reading
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line
from kuhhandel_client.play.core.visitor import Visitor
from kuhhandel_client.play.help.rulebook import rulebook

_ROW_WIDTH = 70


def show_help(
    visitor: Visitor,
    choices: Sequence[Choice] = (),
    commands: Sequence[Choice] = (),
    *,
    table: TableState | None = None,
) -> None:
    """The rules are those of the table, or else the classic ones."""
    lines: list[Line] = []
    for title, labels in (
        (_("Keys now"), [(each.key, each.label) for each in choices if each.label]),
        (_("Keys at any time"), [(each.key, each.label) for each in commands if each.label]),
    ):
        if labels and visitor.has_keyboard:
            lines += [line(title, Tone.LOUD), *_rows(labels, plain=visitor.plain), BLANK]
    setup = Setup.of(table) if table else Setup()
    for title, rule in rulebook(setup, [each.name for each in table.players] if table else ()):
        lines += [line(title, Tone.LOUD), line(rule), BLANK]
    visitor.open(Reading(visitor, _("How to play"), lines))


def _rows(labels: Sequence[tuple[str, str]], *, plain: bool) -> Iterator[Line]:
    row, *others = (
        line(keys.label(key, plain=plain), Tone.HEADING) + line(f" {label}")
        for key, label in labels
    )
    for entry in others:
        if text.width(row + entry) > _ROW_WIDTH:
            yield row
            row = entry
        else:
            row += line("   ") + entry
    yield row

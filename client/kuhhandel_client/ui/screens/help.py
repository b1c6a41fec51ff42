"""Things to read: the keys and the rules, and the whole log."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Session
from kuhhandel_client.ui import keys, paint
from kuhhandel_client.ui.choices import Choice
from kuhhandel_client.ui.screens.dialogs import Dialog
from kuhhandel_client.ui.widgets.bars import Hints
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.words.narration import TAUNTS
from kuhhandel_client.words.rulebook import RULES

_ROW_WIDTH = 70


class _Reading(Dialog):
    def footer(self) -> Hints:
        hints = Hints(lambda choice: choice.action(), "hints")
        scroll = Choice("↑↓ PgUp PgDn", _("scroll"), lambda: None)
        hints.offer([scroll, Choice("escape", _("back"), self.cancel)])
        return hints

    def press(self, key: str) -> bool:
        return super().press("escape" if key in ("?", "l", "q", "enter") else key)


class HelpScreen(_Reading):
    def __init__(self, choices: Sequence[Choice] = (), commands: Sequence[Choice] = ()) -> None:
        super().__init__()
        self._choices, self._commands = choices, commands

    def body(self) -> ComposeResult:
        page = VerticalScroll(Static(Content("\n").join(self._lines())), classes="page")
        page.border_title = Content(_("How to play"))
        yield from (page, self.footer())

    def _lines(self) -> Iterator[Content]:
        taunts = [
            Choice(k, _(words), lambda: None) for k, words in zip(keys.TAUNTS, TAUNTS, strict=True)
        ]
        for title, choices in (
            (_("Keys now"), self._choices),
            (_("Keys at any time"), self._commands),
            (_("Taunts"), taunts if self._commands else ()),
        ):
            if choices:
                yield paint.text(title, paint.LOUD)
                yield from self._rows([self._key(each) for each in choices if each.label])
                yield Content()
        for title, text in RULES:
            yield from (paint.text(_(title), paint.LOUD), Content(_(text)), Content())

    def _key(self, choice: Choice) -> Content:
        key = paint.text(keys.label(choice.key, plain=self.app.plain), "bold $primary")
        return key + Content(f" {choice.label}")

    def _rows(self, entries: list[Content]) -> Iterator[Content]:
        row, *others = entries
        for entry in others:
            if row.cell_length + entry.cell_length > _ROW_WIDTH:
                yield row
                row = entry
            else:
                row += Content("   ") + entry
        yield row


class WholeLog(_Reading):
    def __init__(self, session: Session, *, secrets: bool) -> None:
        super().__init__()
        self._session, self._secrets = session, secrets

    def body(self) -> ComposeResult:
        self._log = Log("whole-log", brief=False)
        yield from (self._log, self.footer())

    def redraw(self) -> None:
        if table := self._session.table:
            names = [player.name for player in table.players]
            self._log.show(self._session.told, names, table.seat, secrets=self._secrets)

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._log.scroll_by(1 if key == "down" else -1)
            return True
        return self._log.press(key) or super().press(key)

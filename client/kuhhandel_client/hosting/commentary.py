"""What `kuhhandel host` prints. It hears only what a spectator does."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from typing import TextIO

from kuhhandel.protocol.news import Hold, News, Notice, Said, TableState, Update, WholeRecord
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules.events import Passed
from kuhhandel.system.interfaces import confinement, offline
from kuhhandel_client.hosting.save_warnings import whereabouts
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.optional_rules import in_brief
from kuhhandel_client.plain_text import STAND_INS
from kuhhandel_client.play.core.qr_code import QrCode, in_half_blocks, qr_code
from kuhhandel_client.words import terms
from kuhhandel_client.words.narration import narrate
from kuhhandel_server import Host
from kuhhandel_server.storage.unsaved import Unsaved

_UNPRINTED_LINES = 5000
_WHITE_ON_BLACK, _RESET = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


class Commentary:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._table: TableState | None = None
        self._directions: list[str] = []
        # Said when its game ended, and not repeated unless another game has begun since.
        self._last_unsaved: Unsaved | None = None
        # Printing waits while text is selected in a Windows console, or a pipe is full.
        self._lines: Queue[str | None] = Queue(_UNPRINTED_LINES)
        self._printer = threading.Thread(target=self._print, daemon=True)
        self._printer.start()
        host.watch(self._hear)

    def say(self, line: object) -> None:
        with suppress(Full):
            self._lines.put_nowait(str(line))

    def say_what_is_saved(self) -> None:
        unsaved = self._host.unsaved_games()
        for game in unsaved:
            if game != self._last_unsaved:
                self._explain(game)
        if self._host.playing and all(game.moves is None for game in unsaved):
            self.say(_("The game is saved. To continue it: kuhhandel host --resume"))

    def finish(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._printer.join(timeout=2)

    def _print(self) -> None:
        output = _own_output()
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                print(line, file=output, flush=True)
        if output is not sys.stdout:
            with suppress(OSError):
                output.close()

    @property
    def _names(self) -> list[str]:
        return [player.name for player in self._table.players] if self._table else []

    def _hear(self, news: News) -> None:
        match news:
            case Update(events=events):
                for event in events:
                    if not isinstance(event, Passed):
                        self.say(narrate(event, self._names))
            case TableState():
                self._follow(news)
            case Said() | Notice():
                self.say(narrate(news, self._names))
            case WholeRecord():
                self._say_where(self._host.record_file)

    def _say_where(self, file: Path | None) -> None:
        unsaved = (game for game in self._host.unsaved_games() if game.record_file == file)
        if game := next(unsaved, None):
            self._explain(game)
            self._last_unsaved = game
        else:
            self.say(_("The record: {file}").format(file=file))

    def _explain(self, game: Unsaved) -> None:
        for sentence in whereabouts(game):
            self.say(f"{explain(sentence)}.")

    def _follow(self, table: TableState) -> None:
        before, self._table = self._table, table
        if (directions := self._how_to_join(table)) != self._directions:
            self._directions = directions
            self.say("\n".join(directions))
        names = ", ".join(player.name for player in table.players)
        if table.hold == Hold.GATHERING and not before:
            self.say(_("The game goes on when its players are back: {names}.").format(names=names))
        elif table.playing and not (before and before.playing):
            self._last_unsaved = None
            self.say(_("The game begins: {names}.").format(names=names))
        if table.hold == Hold.NO_ROOM and not (before and before.hold == Hold.NO_ROOM):
            self.say(_("The game waits until there is room, or the table's owner plays unsaved."))

    def _how_to_join(self, table: TableState) -> list[str]:
        lines = [_("Hosting “{name}” on port {port}.").format(name=table.name, port=table.port)]
        if chosen := in_brief(Setup.of(table)):
            lines.append(_("Rules: {rules}.").format(rules=", ".join(chosen)))
        if offline() and (address := confinement()):
            sentence = _("This machine does not have the address {address} now: nobody can join.")
            return [*lines, sentence.format(address=address)]
        if offline():
            lines.append(_("This machine is on no network: join a Wi-Fi so that others can come."))
        elif self._host.advertised:
            lines.append(_("To join, run kuhhandel and pick this table, or:"))
        else:
            lines.append(_("This table cannot announce itself. To join, type its address:"))
        lines += [f"    {command}" for command in terms.join_commands(table)]
        if links := terms.links(table):
            lines += [_("Or, with nothing installed, open:"), *(f"    {link}" for link in links)]
            lines += [_("On a television:") + f" {links[0]}/tv", *_printable(qr_code(table))]
        return lines


def _printable(code: QrCode | None) -> list[str]:
    """No rows at all where blocks cannot be printed."""
    rows = in_half_blocks(code) if code else []
    try:
        "".join(rows).encode(sys.stdout.encoding)
    except (UnicodeError, LookupError, AttributeError):
        return []
    # An older Windows console would print the escape codes themselves.
    if sys.stdout.isatty() and sys.platform != "win32" and not os.environ.get("NO_COLOR"):
        # Or a light terminal would show its negative, which not every camera reads.
        rows = [f"{_WHITE_ON_BLACK}{row}{_RESET}" for row in rows]
    return [f"    {row}" for row in rows]


def _own_output() -> TextIO:
    """Python cannot exit cleanly while a thread is stuck in sys.stdout, or has broken it."""
    try:
        return os.fdopen(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, STAND_INS, closefd=False)
    except (OSError, AttributeError):
        return sys.stdout

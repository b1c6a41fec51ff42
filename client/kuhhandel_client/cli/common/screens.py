"""Running the app in this terminal."""

import gc
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import click

from kuhhandel.system.files import home
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.cli.common import options, streams
from kuhhandel_client.hosting.own_tables import OwnTables
from kuhhandel_client.hosting.save_warnings import LOST, tell_of_a_loss
from kuhhandel_client.i18n import explain
from kuhhandel_client.storage import Storage

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel


class _Terminal(io.FileIO):
    """Once its window is closed, writing fails; Textual would wait for ever for room to write."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


@contextmanager
def _borrowed_window() -> Iterator[None]:
    usual, window = sys.__stderr__, sys.stdout
    # Textual draws on standard error, which may be a file. On Windows it does not, and there a
    # closed window ends its programs.
    if sys.platform != "win32":
        terminal = io.BufferedWriter(_Terminal(window.fileno(), "w", closefd=False))
        vars(sys)["__stderr__"] = io.TextIOWrapper(terminal, window.encoding, window.errors)
    try:
        yield
    finally:
        vars(sys)["__stderr__"] = usual


def show(
    opening: Callable[["Kuhhandel"], object] | None = None, *, with_home: bool = False
) -> None:
    """Begin at the home screen, or with this opening. Raises what the app failed with."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Problem(N_("The game needs a terminal: run it without a pipe or a redirection"))
    # Nothing that importing makes is garbage, so collecting it only costs time, now and later.
    gc.disable()
    from kuhhandel_client.play.core import line_spacing
    from kuhhandel_client.sounds.speaker import Speaker
    from kuhhandel_client.ui.app import Kuhhandel
    from kuhhandel_client.ui.terminal import TerminalDriver

    asked = click.get_current_context().meta.get(options.ASCII, False)
    plain = asked or not streams.terminal_has_unicode()
    hosting = OwnTables() if with_home or not opening else None
    app = Kuhhandel(Storage(home()), hosting, opening, plain=plain)
    app.driver_class, app.speaker = TerminalDriver, Speaker()
    gc.freeze()
    gc.enable()
    with _borrowed_window():
        app.run()
    if advice := line_spacing.advice(app.visitor):
        with suppress(OSError):  # The window may have been closed.
            click.echo(advice)
    for sentence in app.entrance.save_warnings:
        click.echo(f"{explain(sentence)}.", err=True)
    if app.crash:
        raise app.crash
    if app.why_ended and app.return_code:
        raise app.why_ended
    if app.why_ended:
        click.echo(f"{explain(app.why_ended)}.")
    if tell_of_a_loss(app.entrance.save_warnings):
        raise Problem(LOST)

"""Running the app in this terminal."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from kuhhandel.problems import N_, Problem
from kuhhandel.system.files import home
from kuhhandel_client.cli import options
from kuhhandel_client.cli.own_tables import OwnTables
from kuhhandel_client.i18n import explain
from kuhhandel_client.storage import Storage

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


def show(
    opening: Callable[["Kuhhandel"], object] | None = None, *, with_home: bool = False
) -> None:
    """Begin at the home screen, or with this opening. Raises what the app failed with."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Problem(N_("The game needs a terminal: run it without a pipe or a redirection"))
    # Nothing that importing makes is garbage, so collecting it only costs time, now and later.
    gc.disable()
    from kuhhandel_client.ui.app import Kuhhandel

    plain = click.get_current_context().meta.get(options.ASCII, False)
    hosting = OwnTables() if with_home or not opening else None
    app = Kuhhandel(Storage(home()), hosting, opening, plain=plain)
    gc.freeze()
    gc.enable()
    click.echo(_SAVE_TITLE, nl=False, color=True)
    try:
        app.run()
    finally:
        with suppress(OSError):  # The window may be gone.
            click.echo(_RESTORE_TITLE, nl=False, color=True)
    if app.crash:
        raise app.crash
    if app.farewell and app.return_code:
        raise app.farewell
    if app.farewell:
        click.echo(f"{explain(app.farewell)}.")

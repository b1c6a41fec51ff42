"""An unexpected error leaves a log with code in it and no values, so never anyone's hand."""

import logging
import platform
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from kuhhandel import __version__
from kuhhandel.system.files import home
from kuhhandel_client.i18n import _

LOG_BYTES = 1024 * 1024

_NETNAME_DELETED = 64


def describe(error: BaseException) -> str:
    """Where it happened. An exception's own message is left out: it may quote a view."""
    lines: list[str] = []
    seen: list[BaseException] = []
    causes: list[object] = [error]
    while causes:
        cause = causes.pop(0)
        if not isinstance(cause, BaseException) or any(cause is each for each in seen):
            continue
        seen.append(cause)
        lines += [*traceback.format_tb(cause.__traceback__), f"{type(cause).__qualname__}\n\n"]
        # Textual wraps what a worker raised.
        causes += [getattr(cause, "error", None), cause.__cause__ or cause.__context__]
        if isinstance(cause, BaseExceptionGroup):
            causes += cause.exceptions
    return "".join(lines)


def write(error: BaseException, *, anywhere: bool = True) -> Path | None:
    heading = f"{time.ctime()}: Kuhhandel {__version__}, Python {platform.python_version()}"
    text = f"{heading}, {platform.platform()}\n{describe(error)}".encode(errors="replace")
    with suppress(OSError):
        log = home() / "errors.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        # An error that keeps coming must not fill the disk that the game is saved on.
        if log.exists() and log.stat().st_size > LOG_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("ab") as file:
            file.write(text)
        return log
    if not anywhere:
        return None
    with suppress(OSError), tempfile.NamedTemporaryFile(suffix=".log", delete=False) as spare:
        spare.write(text)
        return Path(spare.name)
    return None


def report(error: BaseException) -> str:
    """Write the log, and give the sentence to show."""
    sentence = _("Kuhhandel ran into an error of its own. Start it again to go on. Details: {file}")
    return sentence.format(file=write(error) or type(error).__qualname__)


def is_hang_up(error: object) -> bool:
    """asyncio on Windows reports a reset while it closes or accepts a connection as a fault."""
    return (
        isinstance(error, ConnectionError) or getattr(error, "winerror", None) == _NETNAME_DELETED
    )


class QuietLog(logging.Handler):
    """Libraries log whole values to the terminal. This keeps just their errors, in the file."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if record.levelno < logging.ERROR or error is None:
            return
        if not (record.name == "asyncio" and is_hang_up(error)):
            write(error, anywhere=False)

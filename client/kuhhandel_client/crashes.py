"""An unexpected error leaves a log with code in it and no values, so never anyone's hand."""

import logging
import platform
import time
import traceback
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from kuhhandel import __version__
from kuhhandel.system.files import home, spare_home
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


def write(error: BaseException) -> Path | None:
    """Where it was written: in the home folder, or else in the spare place."""
    heading = f"{time.ctime()}: Kuhhandel {__version__}, Python {platform.python_version()}"
    entry = logging.makeLogRecord({"msg": f"{heading}, {platform.platform()}\n{describe(error)}"})
    for folder in (home, spare_home):
        with suppress(OSError):
            folder().mkdir(parents=True, exist_ok=True)
            file = folder() / "errors.log"
            # An error that keeps coming must not fill the disk that the game is saved on.
            with closing(_Log(file, "a", LOG_BYTES, 1, "utf-8", errors="replace")) as log:
                log.emit(entry)
            return file
    return None


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """logging would print the failure over the game's screen."""
        raise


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
            write(error)

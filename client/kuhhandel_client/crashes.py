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


def describe(error: BaseException) -> str:
    """Where it happened. An exception's own message is left out: it may quote a view."""
    lines: list[str] = []
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        seen.append(cause)
        lines += [*traceback.format_tb(cause.__traceback__), f"{type(cause).__qualname__}\n\n"]
        # Textual wraps what a worker raised.
        wrapped = getattr(cause, "error", None)
        cause = wrapped if isinstance(wrapped, BaseException) else cause.__cause__
    return "".join(lines)


def write(error: BaseException) -> Path | None:
    heading = f"{time.ctime()}: Kuhhandel {__version__}, Python {platform.python_version()}"
    text = f"{heading}, {platform.platform()}\n{describe(error)}"
    with suppress(OSError):
        log = home() / "errors.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(text)
        return log
    with suppress(OSError), tempfile.NamedTemporaryFile(suffix=".log", delete=False) as spare:
        spare.write(text.encode())
        return Path(spare.name)
    return None


def report(error: BaseException) -> str:
    """Write the log, and give the sentence to show."""
    sentence = _("Kuhhandel ran into an error of its own; any game is saved. Details: {file}")
    return sentence.format(file=write(error) or type(error).__qualname__)


class QuietLog(logging.Handler):
    """Libraries log whole values to the terminal. This keeps just their errors, in the file."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR and record.exc_info and record.exc_info[1]:
            write(record.exc_info[1])

"""Standard output and error, made to behave alike on every system and in every locale."""

import codecs
import errno
import io
import os
import sys
from typing import Any

from kuhhandel_client.plain_text import STAND_INS


class _WindowsOutput(io.FileIO):
    """Windows calls writing to a closed pipe an invalid argument."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


def set_up() -> None:
    # Python has None for one that was closed, and the next file to be opened would get its number.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    windows = sys.platform == "win32"
    usual = sys.__stdout__
    if windows and usual and usual is sys.stdout and not usual.isatty():
        output = io.BufferedWriter(_WindowsOutput(usual.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(output, usual.encoding)
    # Windows would write files and pipes in a code page that holds only one alphabet.
    encoding = "utf-8" if windows and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=STAND_INS, line_buffering=True)


def terminal_has_unicode() -> bool:
    # Under these two Python writes UTF-8 all the same, whatever the terminal expects.
    if sys.platform != "win32" and os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    return codecs.lookup(sys.stdout.encoding).name == "utf-8"

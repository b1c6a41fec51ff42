"""What the user's environment may not change, and what this program is called in it."""

import os
import re
import shlex
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

# Set by scripts/launch.py: its Python and its own path, joined as in PATH.
LAUNCHER = "KUHHANDEL_LAUNCHER"

# Libraries heed these, but they were set for other programs. Textual's would load code, press keys
# or log a hand; the next would overrule what the terminal says; the last would log TLS keys.
_UNWANTED = re.compile(
    r"TEXTUAL(?!_ANIMATIONS|_DISABLE_KITTY_KEY).*|COLUMNS|LINES|TTY_\w+|ESCDELAY|SSLKEYLOGFILE"
)
# In any language, the command is followed by one of its own English words.
_COMMAND = re.compile(r"\bkuhhandel(?= (host|stop|join|solo|tables|doctor|history|replay)\b)")


def tidy() -> None:
    """Call it before those libraries are imported."""
    for name in list(filter(_UNWANTED.fullmatch, os.environ)):
        del os.environ[name]
    # Except when it forks, multiprocessing starts workers that import from the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"


def is_built() -> bool:
    """Whether this is the program that scripts/build_app.py makes, with its Python inside."""
    return hasattr(sys, "frozen")


@cache
def command() -> str:
    """What to type in this folder, for whoever has no `kuhhandel` on their path."""
    files = [sys.executable] if is_built() else os.environ.get(LAUNCHER, "").split(os.pathsep)
    return " ".join(_typed(Path(each)) for each in files if each) or "kuhhandel"


def own_names(sentence: str) -> str:
    """The sentence with our command in it, and with the name that a firewall knows us by."""
    if "kuhhandel " in sentence:
        # A sentence with braces is yet to be formatted.
        typed = re.sub("([{}])", r"\1\1", command()) if "{" in sentence else command()
        return _COMMAND.sub(lambda _: typed, sentence)
    return sentence.replace("Python", "kuhhandel") if is_built() else sentence


def _typed(file: Path) -> str:
    with suppress(OSError):
        if (
            (found := shutil.which(file.name))
            and Path(found).is_absolute()
            and file.samefile(found)
        ):
            return file.name.removesuffix(".exe")
    text = str(file)
    with suppress(OSError, ValueError):
        near = file.relative_to(Path.cwd())
        text = str(near) if near.parent.name else f".{os.sep}{near}"
    if sys.platform == "win32":
        return f'"{text}"' if " " in text else text
    return shlex.quote(text)

"""Where things are kept, and reading and writing them without losing any."""

import codecs
import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from kuhhandel.text.problems import N_, Problem


class FileProblem(Problem):
    """A file that cannot be used: which, where in it, and why."""

    def __init__(self, file: object, line: int | None, cause: Problem) -> None:
        sentence = N_("{file}, line {line}: {cause}") if line else N_("{file}: {cause}")
        super().__init__(sentence, file=file, line=line, cause=cause)
        self.line = line
        self.cause = cause


class NoSuchFile(FileProblem):
    pass


def home() -> Path:
    chosen = os.environ.get("KUHHANDEL_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("kuhhandel", appauthor=False)


def spare_home() -> Path:
    """For what the home folder will not take. Raises OSError unless it is this user's alone."""
    name = hashlib.sha256(os.fsencode(home().absolute())).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), f"kuhhandel-{name}")
    folder.mkdir(mode=0o700, exist_ok=True)
    # Except on Windows the temporary folder is shared, and another user could have made this one.
    status = folder.lstat()
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o077):
        raise PermissionError(f"{folder} is open to other users")
    return folder


def games_folder() -> Path:
    return home() / "games"


def tables_folder() -> Path:
    """A game can be resumed for as long as this holds a file named for its id."""
    return home() / "tables"


def write_atomically(path: Path, data: bytes) -> None:
    """Leave the old file or the new one, never half of either, readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_elsewhere(name: str, data: bytes) -> Path | None:
    """Save what its own folder will not take, and say where. None if no place takes it."""
    for folder in (tempfile.gettempdir, Path.cwd):
        with suppress(OSError):
            # A folder of its own, so that no file is replaced and no other user can read it.
            path = Path(tempfile.mkdtemp(prefix="kuhhandel-", dir=folder()), name)
            try:
                write_atomically(path, data)
            except OSError:
                path.parent.rmdir()
            else:
                return path
    return None


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise NoSuchFile(path, None, Problem(N_("There is no such file"))) from None
    except OSError as error:
        cause = Problem(N_("The file cannot be read ({why})"), why=error.strerror)
        raise FileProblem(path, None, cause) from None
    if len(data) > limit:
        cause = Problem(N_("The file is larger than {size} KB"), size=limit // 1024)
        raise FileProblem(path, None, cause)
    return data


def decode(data: bytes, file: object) -> str:
    """Text as editors save it: UTF-8, -16 or -32, with or without a BOM, any line ending."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise FileProblem(file, line, Problem(N_("The text is not UTF-8 or UTF-16"))) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    # Our files open with an ASCII character, so a zero byte beside it gives UTF-16 away.
    if data.startswith(codecs.BOM_UTF16_BE) or data[:1] == b"\0":
        return "utf-16-be"
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-8"

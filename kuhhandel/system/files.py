"""Where things are kept, and reading and writing them without losing any."""

import errno
import hashlib
import json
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
    def __init__(self, file: object) -> None:
        super().__init__(file, None, Problem(N_("There is no such file")))


def home() -> Path:
    chosen = os.environ.get("KUHHANDEL_HOME")
    if chosen:
        # Path.expanduser would raise an error at the ~name of an unknown user.
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    return platformdirs.user_data_path("kuhhandel", appauthor=False)


def spare_home(*, create: bool = True) -> Path:
    """For what the home folder will not take. Raises OSError unless it is this user's alone."""
    name = hashlib.sha256(os.fsencode(home().absolute())).hexdigest()[:12]
    # Not gettempdir, which passes over a full folder and so would lose sight of what is in it.
    temporary = tempfile.tempdir or os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"
    folder = Path(temporary, f"kuhhandel-{name}")
    if create:
        folder.mkdir(mode=0o700, exist_ok=True)
    # Except on Windows the temporary folder is shared, and another user could have made this one.
    status = folder.lstat()
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o077):
        raise PermissionError(f"{folder} is open to other users")
    return folder


def homes() -> list[Path]:
    """The home folder, and then the spare one if it has ever been needed."""
    try:
        return [home(), spare_home(create=False)]
    except OSError:
        return [home()]


def find(pattern: str) -> list[Path]:
    return [file for folder in homes() for file in sorted(folder.glob(pattern))]


def games_folder() -> Path:
    return home() / "games"


def tables_folder() -> Path:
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
    # The file's name must outlast a power cut too, and so must its folder's, which may be new.
    for folder in (path.parent, path.parent.parent):
        _sync_folder(folder)


def _sync_folder(folder: Path) -> None:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:  # Windows opens no folder.
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some network and virtual disks cannot sync a folder at all.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)


def write_home_or_spare(name: str, data: bytes) -> Path | None:
    """Where it now is, or None if neither takes it. Once it is home, a spare copy is deleted."""
    with suppress(OSError):
        write_atomically(home() / name, data)
        with suppress(OSError):
            (spare_home(create=False) / name).unlink()
        return home() / name
    with suppress(OSError):
        write_atomically(spare_home() / name, data)
        return spare_home() / name
    return None


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise NoSuchFile(path) from None
    except OSError as error:
        cause = Problem(N_("The file cannot be read ({why})"), why=error.strerror)
        raise FileProblem(path, None, cause) from None
    if len(data) > limit:
        cause = Problem(N_("The file is larger than {size} KB"), size=limit // 1024)
        raise FileProblem(path, None, cause)
    return data


def decode(data: bytes, file: object) -> str:
    """Text as editors save it: UTF-8, -16 or -32, with or without a BOM, any line ending."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise FileProblem(file, line, Problem(N_("The text is not UTF-8 or UTF-16"))) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

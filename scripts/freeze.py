"""The part of build_app.py that runs PyInstaller, in the environment made for it.

Nothing is listed: every module and data file of the game goes in, and every one of the libraries
that it needs, so a late import or a new picture cannot be forgotten.
"""

import platform
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from importlib.machinery import all_suffixes
from importlib.util import find_spec
from pathlib import Path, PurePath

import PyInstaller.__main__
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = (ROOT / "kuhhandel", ROOT / "server/kuhhandel_server", ROOT / "client/kuhhandel_client")
WORK, DIST = ROOT / "build", ROOT / "dist"
FOLDER = DIST / "Kuhhandel"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)

# What a program needs only while it is written or installed.
NOT_DATA = (".pyc", ".pyi", ".pyx", ".pxd", ".pxi", ".c", ".h", ".po", ".typed", ".hash")
# The rest of the standard library goes in, for the bots that people write.
UNWANTED = (
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "readline"),
    *("_curses_panel", "dbm", "_dbm", "_gdbm", "nis", "ensurepip", "venv", "lib2to3", "distutils"),
    *("pydoc_data", "antigravity", "this", "setuptools", "pkg_resources", "pip", "PyInstaller"),
)

# Every Linux has its own, and its C library and sound system may not work with the builder's.
LINUX_HAS = ("libmvec.so.1", "libstdc++.so.6", "libgcc_s.so.1")

# macOS would distrust each of the program's libraries in turn. This way it asks once, about this.
MAC_STARTER = """#!/bin/sh
program="$(dirname "$0")/program"
xattr -dr com.apple.quarantine "$program" 2>/dev/null
printf '\\033[8;36;120t'
exec "$program/kuhhandel" "$@"
"""


def libraries() -> list[metadata.Distribution]:
    """Those that the game needs on this system, directly or not."""
    found, waiting = {}, [Requirement("kuhhandel")]
    while waiting:
        wanted = waiting.pop()
        library = metadata.distribution(wanted.name)
        found[library.name] = library
        for each in map(Requirement, library.requires or ()):
            extras = ({"extra": extra} for extra in ("", *wanted.extras))
            needed = not each.marker or any(map(each.marker.evaluate, extras))
            if needed and metadata.distribution(each.name).name not in found:
                waiting.append(each)
    return [library for name, library in found.items() if name != "kuhhandel"]


def files() -> Iterator[tuple[PurePath, Path]]:
    """Where each belongs among the packages, and where it is."""
    for package in PACKAGES:
        for file in filter(Path.is_file, package.rglob("*")):
            yield file.relative_to(package.parent), file
    for library in libraries():
        for name in library.files:
            # A library's own notes stay, for its licence and for whoever asks for its version.
            if ".." not in name.parts and "tests" not in name.parts and name.name != "RECORD":
                yield name, Path(name.locate())


def contents() -> Iterator[str]:
    """As PyInstaller's options."""
    for name, file in files():
        module = (*name.parent.parts, name.name.partition(".")[0])
        if name.suffix in NOT_DATA or name.name.startswith(".") or "__main__" in module:
            continue
        if name.name.endswith(tuple(all_suffixes())):
            # A module's own name may begin with a digit, as mypyc's do.
            if all(folder.isidentifier() for folder in name.parent.parts):
                yield "--hidden-import=" + ".".join(module).removesuffix(".__init__")
        # PyInstaller finds shared libraries by itself.
        elif not name.parts[0].endswith(".libs") and ".dylibs" not in name.parts:
            yield f"--add-data={file}:{name.parent}"
    public = (name for name in sys.stdlib_module_names if not name.startswith("_"))
    yield from (f"--hidden-import={name}" for name in sorted(public) if _is_there(name))
    yield from (f"--exclude-module={name}" for name in UNWANTED)


def _is_there(module: str) -> bool:
    return module not in UNWANTED and find_spec(module) is not None


def freeze() -> None:
    # A folder, not one file: that would unpack itself at every start, and take the files away
    # from a table that outlives its window.
    options = ["--onedir", "--name=kuhhandel", "--noconfirm", "--noupx", "--log-level=ERROR"]
    options += [f"--workpath={WORK}", f"--specpath={WORK}", f"--distpath={WORK / 'frozen'}"]
    options += [f"--paths={package.parent}" for package in PACKAGES]
    if SYSTEM == "linux" and shutil.which("strip"):
        options.append("--strip")
    entry = shutil.copy(PACKAGES[-1] / "cli/built.py", WORK / "start.py")
    PyInstaller.__main__.run([*options, *contents(), str(entry)])


def pack() -> Path:
    shutil.rmtree(FOLDER, ignore_errors=True)
    program = FOLDER / "program" if SYSTEM == "macos" else FOLDER
    program.parent.mkdir(parents=True, exist_ok=True)
    (WORK / "frozen/kuhhandel").rename(program)
    for name in LINUX_HAS:
        (program / "_internal" / name).unlink(missing_ok=True)
    shutil.copy(ROOT / "LICENSE", FOLDER / "LICENSE.txt")
    if SYSTEM == "macos":
        (starter := FOLDER / "Kuhhandel.command").write_text(MAC_STARTER, encoding="utf-8")
        starter.chmod(0o755)
    # A zip would lose the links between the libraries, which Windows does not have.
    kind = "zip" if SYSTEM == "windows" else "gztar"
    name = DIST / f"kuhhandel-{SYSTEM}-{platform.machine().lower()}"
    return Path(shutil.make_archive(str(name), kind, DIST, FOLDER.name))


def main() -> None:
    print("Building, which takes a minute or two.", flush=True)
    freeze()
    download = pack()
    print(f"Built {FOLDER}, and {download.name} of {download.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()

"""Where the program that scripts/build_app.py makes begins."""

import multiprocessing
import os
import runpy
import shutil
import sys
from contextlib import suppress

# In a window that was opened for the game, and will close with it.
_OWN_WINDOW = "--own-window"
# Large enough for the big pictures, and small enough for a laptop's screen.
COLUMNS, ROWS = 120, 36
_SIZE = f"{COLUMNS}x{ROWS}"
# Linux's terminals, each with what comes before the command that it is to run.
_TERMINALS = (
    ("gnome-terminal", f"--geometry={_SIZE}", "--"),
    ("konsole", "-p", f"TerminalColumns={COLUMNS}", "-p", f"TerminalRows={ROWS}", "-e"),
    ("xfce4-terminal", f"--geometry={_SIZE}", "-x"),
    ("mate-terminal", f"--geometry={_SIZE}", "-x"),
    ("ptyxis", "--"),
    ("kgx", "--"),
    ("xdg-terminal-exec",),
    ("xterm", "-fa", "Monospace", "-fs", "11", "-tn", "xterm-256color", "-geometry", _SIZE, "-e"),
    ("x-terminal-emulator", "-e"),
)


def main() -> int:
    multiprocessing.freeze_support()
    match sys.argv[1:]:
        # The game starts its table and its sound mixer as it would with a real Python.
        case ["-P", "-m", module] if module.startswith("kuhhandel_client."):
            runpy.run_module(module, run_name="__main__")
            return 0
        case [] if _on_a_desktop_without_a_terminal():
            _move_to_a_terminal()

    from kuhhandel_client import cli
    from kuhhandel_client.i18n import _

    own_window = sys.argv[1:] == [_OWN_WINDOW]
    status = cli.main([] if own_window else None)
    if status not in (0, cli.INTERRUPTED) and (own_window or _alone_in_a_console()):
        with suppress(EOFError, OSError, KeyboardInterrupt):
            input(_("Press Enter to close this window."))
    return status


def _on_a_desktop_without_a_terminal() -> bool:
    """That is how a file manager on Linux starts a program."""
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.platform == "linux" and bool(desktop) and not any(map(os.isatty, range(3)))


def _move_to_a_terminal() -> None:
    """Returns only if there is none."""
    # PyInstaller has put our libraries first, and they may not suit the terminal.
    variables = {k: v for k, v in os.environ.items() if not k.startswith("_PYI_")}
    variables["LD_LIBRARY_PATH"] = variables.pop("LD_LIBRARY_PATH_ORIG", "")
    for name, *options in _TERMINALS:
        if terminal := shutil.which(name):
            with suppress(OSError):
                os.execve(terminal, [name, *options, sys.executable, _OWN_WINDOW], variables)


def _alone_in_a_console() -> bool:
    """That is how Windows starts a program at a double click."""
    if sys.platform == "win32" and not sys.argv[1:]:
        import ctypes

        return bool(ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2) == 1)
    return False


if __name__ == "__main__":
    sys.exit(main())

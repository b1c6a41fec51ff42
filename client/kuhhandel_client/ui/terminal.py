"""Textual's driver for this system, made to survive any input and to restore the window's title."""

import shutil
import sys

from kuhhandel_client.ui import terminal_input
from kuhhandel_client.ui.screens.base import BaseScreen

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"

# Textual has no way to be handed a parser or a decoder, so its modules' own are replaced.
if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver as _SystemDriver

    vars(win32)["XTermParser"] = terminal_input.Parser
else:
    from functools import partial

    from textual.drivers import linux_driver

    vars(linux_driver).update(
        XTermParser=terminal_input.Parser,
        getincrementaldecoder=lambda _utf_8: partial(terminal_input.Decoder, sys.stdin.encoding),
    )

    class _SystemDriver(linux_driver.LinuxDriver):
        def run_input_thread(self) -> None:
            """Textual would print a traceback, and exit as if all were well."""
            try:
                super().run_input_thread()
            except OSError:  # The window has been closed.
                self._app.call_later(self._app.exit)
            except Exception as error:
                self._app.call_later(_raise, error)


def _raise(error: Exception) -> None:
    raise error


class TerminalDriver(_SystemDriver):
    """Saves and restores the title inside application mode: outside, cmd.exe prints the codes."""

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call,unused-ignore]
        self.write(_SAVE_TITLE)
        self._ask_for_room()

    def stop_application_mode(self) -> None:
        self.write(_RESTORE_TITLE)
        super().stop_application_mode()

    def _ask_for_room(self) -> None:
        """Where the terminal will not enlarge its window, the screen asks the player to."""
        size = tuple(shutil.get_terminal_size())
        columns, rows = map(max, size, BaseScreen.SMALLEST)
        if (columns, rows) != size:
            self.write(f"\x1b[8;{rows};{columns}t")

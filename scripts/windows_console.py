"""A stand-in for a pseudo-terminal on Windows, whose own does not work under Wine.

Started with a console of its own, it runs the command of its arguments there. What it reads is
typed into that console, and whenever the console's text changes it is printed.
"""

import ctypes
import io
import msvcrt
import struct
import subprocess
import sys
import threading
import time

# Wine shows escape codes as text, so one screenful takes hundreds of rows.
ROWS = 1000
KEY_EVENT = 1

kernel = ctypes.windll.kernel32


def device(name: str) -> io.FileIO:
    # open() would allow only reading or writing, and the console's functions need both.
    return io.FileIO(name, "r+")


def handle(file: io.FileIO) -> ctypes.c_void_p:
    return ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))


def size(screen: io.FileIO) -> tuple[int, int]:
    kernel.GetConsoleScreenBufferInfo(handle(screen), facts := ctypes.create_string_buffer(22))
    return struct.unpack_from("hh", facts)


def text() -> str:
    # Opened anew, since the game changes to another screen.
    with device("CONOUT$") as screen:
        columns, rows = size(screen)
        cells, count = ctypes.create_unicode_buffer(columns * rows), ctypes.c_ulong()
        kernel.ReadConsoleOutputCharacterW(
            handle(screen), cells, len(cells), 0, ctypes.byref(count)
        )
    return cells[: count.value].rstrip()


def type_keys(keyboard: io.FileIO) -> None:
    while key := sys.stdin.buffer.raw.read(1):
        for down in (1, 0):
            event = struct.pack("HiHHHHI", KEY_EVENT, down, 1, key.upper()[0], 0, key[0], 0)
            kernel.WriteConsoleInputW(handle(keyboard), event, 1, ctypes.byref(ctypes.c_ulong()))


def main() -> None:
    keyboard, screen = device("CONIN$"), device("CONOUT$")
    kernel.SetConsoleScreenBufferSize(handle(screen), size(screen)[0] | ROWS << 16)
    program = subprocess.Popen(sys.argv[1:], stdin=keyboard, stdout=screen, stderr=screen)
    threading.Thread(target=type_keys, args=(keyboard,), daemon=True).start()
    shown = ""
    while program.poll() is None:
        time.sleep(0.2)
        if (now := text()) != shown:
            sys.stdout.buffer.write((shown := now).encode(errors="replace"))
            sys.stdout.flush()


if __name__ == "__main__":
    main()

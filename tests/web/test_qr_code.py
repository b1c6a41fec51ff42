"""The QR code, read by zbar from a picture of what a real terminal was sent."""

import shutil
import subprocess
import sys

import pyte
import pytest
from PIL import Image

from tests.support.network.kit import free_port
from tests.support.screens.laptop import storage_in

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("zbarimg"), reason="needs a pty and zbarimg"
)


def scan(terminal, words, file):
    """Once these words are shown, and the code beside them has been drawn to its end."""
    from scripts.record_demo import photograph

    terminal.wait_for(words)
    for _ in range(100):
        pyte.ByteStream(screen := pyte.Screen(80, 24)).feed(terminal._drawn)
        photograph([[screen.buffer[y][x] for x in range(80)] for y in range(24)]).save(file)
        read = subprocess.run(["zbarimg", "-q", "--raw", "--nodbus", file], capture_output=True)
        if read.stdout:
            return read.stdout.decode().strip()
        terminal.read(0.2)
    return None


def press(terminal, *steps):
    for words, key in steps:
        terminal.wait_for(words)
        terminal.forget()
        terminal.press(key)


def test_a_table_hosted_from_the_home_screen_shows_a_code_that_scans(home, tmp_path):
    from tests.support.programs import KUHHANDEL, Terminal

    storage_in(home)
    dark, light = tmp_path / "dark.png", tmp_path / "light.png"
    with Terminal(*KUHHANDEL) as terminal:
        try:
            press(terminal, ("Host a table", "h"), ("Open the table", "h"))
            link = scan(terminal, "In a browser", dark)
            assert link.startswith("http://127.0.0.1:")
            assert terminal.has_drawn(link)
            press(terminal, ("Add a bot", "o"), ("Theme", "t"), ("light", "\x1b"))
            assert scan(terminal, "Add a bot", light) == link
            assert Image.open(dark).getpixel((0, 0)) < Image.open(light).getpixel((0, 0))
            press(terminal, ("Add a bot", "b"), ("How well", "\r"), ("Start with a bot", "s"))
            press(terminal, ("Your money", "m"))
            assert scan(terminal, "To join", tmp_path / "menu.png") == link
        finally:
            subprocess.run([*KUHHANDEL, "stop"], capture_output=True, check=False)


def test_the_host_command_prints_a_code_that_scans(tmp_path):
    from tests.support.programs import KUHHANDEL, Terminal

    port = free_port()
    with Terminal(*KUHHANDEL, "host", "--port", free_port(), "--web-port", port) as terminal:
        link = scan(terminal, "/tv", tmp_path / "host.png")
    assert link == f"http://127.0.0.1:{port}"

"""The real program in a real pseudo-terminal."""

import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kuhhandel import __version__
from kuhhandel_client.cli import COMMANDS, main
from kuhhandel_server.storage.resuming import reopen, saved_games

termios = pytest.importorskip("termios", reason="needs a Unix terminal")

USUAL_SCREEN = "\x1b[?1049l"
SOLO = ("solo", "--pace", "instant", "--name", "Ann")
WITH_A_FAULT = """
import sys
from kuhhandel_client.cli import main
from kuhhandel_client.play.table.page import TablePage
def fail(self, choice):
    raise ValueError(self.session.view)
TablePage.choose = fail
sys.exit(main())
"""
WITH_A_FAULT_IN_READING_KEYS = """
import sys
from kuhhandel_client.cli import main
from kuhhandel_client.ui.terminal_input import Parser
Parser.feed = lambda self, data: [{}[data]] if data else []
sys.exit(main())
"""
# So that its output backs up at once, and not only after a few more pictures.
WITH_A_SHORT_QUEUE = """
import sys
from textual.drivers import _writer_thread
from kuhhandel_client.cli import main
_writer_thread.MAX_QUEUED_WRITES = 1
sys.exit(main())
"""


class Terminal:
    def __init__(self, *command):
        self.ours, self.theirs = os.openpty()
        termios.tcsetwinsize(self.theirs, (24, 80))
        self.modes = termios.tcgetattr(self.theirs)
        self.output = b""
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        self.process = subprocess.Popen([sys.executable, *command], **ends)

    def wait_for(self, words):
        while words.encode() not in self.output:
            assert select.select([self.ours], [], [], 60)[0], self.output[-2000:]
            self.output += os.read(self.ours, 65536)

    def press(self, keys):
        os.write(self.ours, keys.encode())

    def is_restored(self):
        self.wait_for(USUAL_SCREEN)
        self.process.wait(60)
        return termios.tcgetattr(self.theirs) == self.modes


@pytest.fixture
def terminal():
    opened = []

    def start(*command):
        opened.append(Terminal(*command))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.ours)
        os.close(each.theirs)


def test_quitting_asks_restores_the_terminal_and_remembers_the_name(terminal, home):
    ann = terminal("-m", "kuhhandel_client", *SOLO)
    ann.wait_for("Your money")
    ann.press("\x03")
    ann.wait_for("Keep playing")
    ann.press("y")
    assert ann.is_restored()
    assert ann.process.returncode == 0
    assert json.loads((home / "settings.json").read_text(encoding="utf-8"))["name"] == "Ann"


def test_being_told_to_stop_restores_the_terminal(terminal):
    ann = terminal("-m", "kuhhandel_client", *SOLO, "--lang", "de")
    ann.wait_for("Pferd")
    ann.process.send_signal(signal.SIGTERM)
    assert ann.is_restored()


def test_closing_the_window_ends_the_program_and_frees_its_game(terminal):
    ann = terminal("-c", WITH_A_SHORT_QUEUE, *SOLO)
    ann.wait_for("Your money")
    with Path(os.devnull).open() as nowhere:
        os.dup2(nowhere.fileno(), ann.ours)
    ann.process.send_signal(signal.SIGHUP)
    ann.process.wait(60)
    [game], _ = saved_games()
    reopen(game.file)[1].close()


def test_a_crash_leaves_a_terminal_a_sentence_and_a_log_without_a_hand(terminal, home):
    ann = terminal("-c", WITH_A_FAULT, *SOLO)
    ann.wait_for("Your money")
    ann.press("*")
    ann.wait_for("errors.log")
    assert ann.is_restored()
    assert ann.process.returncode == 1
    log = (home / "errors.log").read_text(encoding="utf-8")
    assert "ValueError" in log
    assert "hand=" not in log + ann.output.decode()


def test_a_crash_in_the_thread_that_reads_keys_is_reported_like_any_other(terminal):
    ann = terminal("-c", WITH_A_FAULT_IN_READING_KEYS, *SOLO)
    ann.wait_for("Your money")
    ann.press("*")
    ann.wait_for("errors.log")
    assert ann.is_restored()
    assert ann.process.returncode == 1
    assert b"Traceback" not in ann.output


def test_bytes_that_are_not_utf_8_do_not_end_the_game(terminal):
    ann = terminal("-m", "kuhhandel_client", *SOLO)
    ann.wait_for("Your money")
    os.write(ann.ours, b"\xfc\x1b[99999999999u\xff\x03")
    ann.wait_for("Keep playing")
    # cmd.exe would print the title's escapes, were they sent before Textual had taken over.
    assert ann.output.index(b"\x1b[?1049h") < ann.output.index(b"\x1b[22;2t")


def test_a_terminal_without_unicode_gets_plain_characters_unasked(terminal, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    ann = terminal("-m", "kuhhandel_client", *SOLO, "--lang", "ru")
    ann.wait_for("Vasi den'gi")
    assert b"+--" in ann.output
    assert b"??" not in ann.output


def test_apple_s_terminal_is_told_once_about_its_line_spacing(terminal, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "Apple_Terminal")
    terminal("-m", "kuhhandel_client").wait_for("Stripes")
    again = terminal("-m", "kuhhandel_client", *SOLO)
    again.wait_for("Your money")
    again.press("\x03")
    again.wait_for("Keep playing")
    again.press("y")
    assert again.is_restored()
    while select.select([again.ours], [], [], 0)[0]:
        again.output += os.read(again.ours, 65536)
    assert b"Stripes" not in again.output


def test_a_game_begun_from_the_command_line_says_that_only_afterwards(terminal, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "Apple_Terminal")
    ann = terminal("-m", "kuhhandel_client", *SOLO)
    ann.wait_for("Your money")
    ann.process.send_signal(signal.SIGTERM)
    ann.wait_for("Stripes")
    assert ann.output.index(USUAL_SCREEN.encode()) < ann.output.index(b"Stripes")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    assert main([command, "--help"]) == 0
    assert f"Usage: kuhhandel {command}" in capsys.readouterr().out


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"kuhhandel {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["solo", "--bots", "7"], "1<=x<=5"),
        (["solo", "--name", " "], "1 to 20 characters"),
        (["solo"], "needs a terminal"),
        (["--lang", "xx"], "'ru'"),
        (["dance"], "kuhhandel --help"),
    ],
)
def test_a_mistake_gets_one_line_of_advice(arguments, advice, capsys):
    assert main(arguments) != 0
    [line] = capsys.readouterr().err.splitlines()
    assert advice in line

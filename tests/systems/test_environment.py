"""The game starts whatever the user has set up for other programs, and its advice fits them."""

import json
import os
import sys
from pathlib import Path

import pytest

from kuhhandel.system.files import home as home_folder
from kuhhandel.text.problems import Problem
from kuhhandel_client import i18n
from kuhhandel_client.cli import built, main
from kuhhandel_client.cli.common import environment
from tests.support.network.processes import KUHHANDEL
from tests.support.network.terminal import Terminal

UNIX = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's shell or its paths")


@pytest.fixture(autouse=True)
def forget_the_command():
    environment.command.cache_clear()
    yield
    environment.command.cache_clear()


@UNIX
@pytest.mark.parametrize("redirection", ["2>errors.txt", "2>&-"])
async def test_the_screen_appears_among_stray_files_and_other_programs_settings(
    home, tmp_path, monkeypatch, redirection
):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"name": "Ann", "welcomed": True}))
    monkeypatch.chdir(tmp_path)
    for module in ("click", "random", "stray"):
        Path(f"{module}.py").write_text("raise SystemExit('A stray file was run')")
    theirs = {"TEXTUAL_DRIVER": "stray:Driver", "TEXTUAL_THEME": "none", "TEXTUAL_LOG": "log.txt"}
    theirs |= {"TEXTUAL_PRESS": "q", "COLUMNS": "40", "LINES": "10", "TTY_COMPATIBLE": "0"}
    command = ("sh", "-c", f'exec "$@" {redirection}', "sh", *KUHHANDEL)
    terminal = Terminal(*command, environment=os.environ | theirs)
    try:
        await terminal.shows("Host a table")
        await terminal.answers("h", "Open the table")
    finally:
        terminal.close()
    assert [file.read_text() for file in tmp_path.glob("*.txt")] in ([], [""])


@UNIX
def test_a_home_that_begins_like_an_unknown_user_is_a_folder_s_name(monkeypatch):
    monkeypatch.setenv("KUHHANDEL_HOME", "~nobody-at-all/games")
    assert home_folder() == Path("~nobody-at-all/games")


@UNIX
@pytest.mark.parametrize("language", ["en", "ru"])
def test_after_the_launcher_advice_names_the_launcher(tmp_path, monkeypatch, capsys, language):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(environment.LAUNCHER, f"/my {{own}}/python:{tmp_path}/scripts/launch.py")
    main(["bot", "--no-such-option", "--lang", language])
    assert "'/my {own}/python' scripts/launch.py bot --help" in capsys.readouterr().err
    sentence = environment.own_names("{who}: “kuhhandel doctor”").format(who="Ann")
    assert sentence == "Ann: “'/my {own}/python' scripts/launch.py doctor”"
    problem = Problem("Run “kuhhandel doctor”")
    assert i18n.explain(problem) == "Run “'/my {own}/python' scripts/launch.py doctor”"


@UNIX
def test_the_built_program_names_itself_and_never_python(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "kuhhandel"))
    assert environment.own_names("Run “kuhhandel tables”.") == "Run “./kuhhandel tables”."
    assert environment.own_names("Allow Python.") == "Allow kuhhandel."


def test_a_window_of_its_own_stays_open_until_an_error_has_been_read(monkeypatch, capsys):
    asked = []
    monkeypatch.setattr("builtins.input", asked.append)
    monkeypatch.setattr(sys, "argv", ["kuhhandel", "--own-window"])
    assert built.main() == 1
    assert "needs a terminal" in capsys.readouterr().err
    assert asked == ["Press Enter to close this window."]

"""An unexpected error leaves a short message, and a log with no one's hand in it."""

import logging
from pathlib import Path

import pytest

from kuhhandel import rules
from kuhhandel.system.files import spare_home
from kuhhandel_client import crashes
from kuhhandel_client.cli import main, tables

VIEW = rules.view_for(rules.new_game(3, 0), 0)
HAND = ", ".join(map(str, VIEW.hand))


def stumble(view=VIEW):
    try:
        {}[view.hand]
    except KeyError:
        error = ValueError(view)
        error.add_note(repr(view))
        raise ExceptionGroup(repr(view), [error])  # noqa: B904 - an error in a handler is the point


def caught():
    try:
        stumble()
    except ExceptionGroup as error:
        return error


def test_a_crash_gives_one_sentence_and_a_log_of_code_without_values(home, capsys, monkeypatch):
    monkeypatch.setattr(tables, "_list", lambda _: stumble())

    assert main(["tables"]) == 1
    [sentence] = capsys.readouterr().err.splitlines()
    log = (home / "errors.log").read_text(encoding="utf-8")
    assert str(home / "errors.log") in sentence
    assert all(word in log for word in ("in stumble", "ExceptionGroup", "ValueError", "KeyError"))
    assert HAND in repr(caught())
    assert HAND not in log + sentence


def log_error(level=logging.ERROR):
    error = caught()
    details = (type(error), error, error.__traceback__)
    crashes.QuietLog().emit(logging.LogRecord("lib", level, "", 0, repr(VIEW), (), details))


def test_what_a_library_logs_is_kept_without_its_words(home):
    log_error(logging.WARNING)
    assert not (home / "errors.log").exists()
    log_error()
    assert "in stumble" in (home / "errors.log").read_text(encoding="utf-8")
    assert HAND not in (home / "errors.log").read_text(encoding="utf-8")


def test_an_error_that_keeps_coming_does_not_fill_the_disk(home, monkeypatch):
    monkeypatch.setattr(crashes, "LOG_BYTES", 2000)
    for _ in range(50):
        log_error()
    assert sum(file.stat().st_size for file in home.iterdir()) < 10_000


def test_without_a_home_the_log_goes_to_the_spare_place(home):
    home.touch()
    assert str(spare_home() / "errors.log") in crashes.report(caught())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_disk_prints_nothing_over_the_screen(home, capsys):
    home.mkdir()
    (home / "errors.log").symlink_to("/dev/full")
    assert (crashes.write(caught()), capsys.readouterr().err) == (spare_home() / "errors.log", "")


def test_a_reset_that_asyncio_reports_on_windows_is_no_crash(home):
    reset = ConnectionResetError(10054, "forcibly closed by the remote host")
    details = (type(reset), reset, None)
    crashes.QuietLog().emit(logging.LogRecord("asyncio", logging.ERROR, "", 0, "", (), details))
    assert not (home / "errors.log").exists()

"""What the commands print arrives whole, whatever the system and wherever it goes."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kuhhandel_client.cli.common import options
from kuhhandel_client.plain_text import STAND_INS
from tests.support.network.processes import KUHHANDEL


def test_redirected_russian_is_utf_8(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    printed = subprocess.check_output([*KUHHANDEL, "--lang", "ru", "--help"])
    assert "Команды" in printed.decode()


def test_a_reader_that_has_had_enough_is_no_crash(home):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*KUHHANDEL, "replay", "--json", "no.jsonl"]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")
    assert not (home / "errors.log").exists()


def test_on_windows_wildcards_name_files_and_brackets_are_ordinary(tmp_path, monkeypatch):
    (folder := tmp_path / "games [old]").mkdir()
    files = [folder / name for name in ("a.jsonl", "b.jsonl", "c.txt")]
    for each in files:
        each.touch()
    patterns = (str(folder / "*.jsonl"), str(folder / "*.none"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        names = options.expand_wildcards(None, None, patterns)
    assert names == (str(files[0]), str(files[1]), patterns[1])


@pytest.mark.skipif(sys.platform != "win32", reason="other systems' shells expand wildcards")
def test_replay_expands_them(tmp_path):
    (tmp_path / "a.jsonl").touch()
    command = [*KUHHANDEL, "replay", "--json", tmp_path / "*.jsonl"]
    printed = subprocess.run(command, capture_output=True, check=False).stdout
    assert json.loads(printed)["file"] == str(tmp_path / "a.jsonl")


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("ascii", '+-"Jurgen" > Boris ??'), ("latin-1", '+-"Jürgen" > Boris ??')],
)
def test_what_an_encoding_lacks_is_replaced_by_its_like(encoding, shown):
    assert "╭─“Jürgen” → Борис 牛".encode(encoding, STAND_INS).decode(encoding) == shown


@given(st.text(st.characters()))
def test_any_text_can_be_printed(text):
    assert text.encode("ascii", STAND_INS).isascii()

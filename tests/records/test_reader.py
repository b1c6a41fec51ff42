import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kuhhandel import record
from kuhhandel.system.files import FileProblem, decode, write_atomically
from tests.support.short_record import HEADER, MOVES, TEXT

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)
KEYS = [*record.Header.__struct_fields__, "seat", "move", "card", "amount", "cards", "note"]


def assert_read_or_explained(data):
    problem = game = None
    try:
        game = record.parse(decode(data, "f"), "f").outcome()
    except FileProblem as error:
        problem = str(error)
    assert game or (problem.startswith("f, line ") and problem.isprintable())


@given(st.integers(0, len(TEXT)), st.integers(0, 400), st.binary(max_size=30))
def test_any_bytes_are_read_or_explained(start, cut, junk):
    data = TEXT.encode()
    assert_read_or_explained(junk)
    assert_read_or_explained(data[:start] + junk + data[start + cut :])


@given(st.sampled_from(KEYS), VALUES)
def test_any_value_in_any_field_is_read_or_explained(key, value):
    for changed in [HEADER, *MOVES]:
        line = json.dumps(json.loads(changed) | {key: value})
        assert_read_or_explained(TEXT.replace(changed, line).encode())


def test_what_is_read_is_written_back_the_same():
    parsed = record.parse(TEXT)
    lines = map(record.encode_line, [parsed.header, *parsed.entries.values()])
    assert b"".join(lines).decode() == TEXT


def test_a_strangers_header_is_harmless():
    nasty = "../\x1b[2J\u202e"
    fields = {"players": [nasty, "", "x" * 99], "id": nasty, "date": nasty, "table": nasty}
    header = record.parse(json.dumps(json.loads(HEADER) | fields | {"bots": [1, 4]})).header
    assert header.players == ("../[2J", "?", "x" * 20)
    assert header.id == header.date == header.table == "../[2J"
    assert header.bots == (1,)
    assert header.file_name == "2J-2J.jsonl"


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def fail(_):
        raise OSError("no space")

    (path := tmp_path / "game").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="no space"):
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]

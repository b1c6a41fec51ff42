"""Settings as people save them read the same; a damaged file stops nothing and is left alone."""

import codecs
import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.preferences import (
    MOST_RECENT,
    SIZE_LIMIT,
    Preferences,
    PreferencesFile,
)

TEXT = '{\n  "name": "Zoë Аня",\n  "bell": true\n}\n'


@pytest.fixture
def file(tmp_path):
    folder = tmp_path / "Zoë's Spiele"
    folder.mkdir()
    return folder / "settings.json"


SAVED = {
    "clean": TEXT.encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "blank lines": ("\n" + TEXT.replace("\n", "\n \n")).encode(),
    "no final newline": TEXT.rstrip().encode(),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 without bom": TEXT.encode("utf-16-le"),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_settings_as_people_save_them_read_the_same(file, data):
    file.write_bytes(data)
    preferences = PreferencesFile(file)
    assert (preferences.now, preferences.problem) == (Preferences("Zoë Аня", bell=True), None)


@pytest.mark.parametrize("typed", ["de", " DE ", "de.", "de_DE.UTF-8", "ｄｅ", "Deutsch"])
def test_a_language_as_people_type_it(file, typed):
    file.write_text(json.dumps({"language": typed}))
    assert PreferencesFile(file).now.language == "de"


DAMAGED = {
    "torn": (TEXT[:-8].encode(), "line 3: The text is not valid JSON"),
    "wrong type": (TEXT.replace("true", '"yes"').encode(), "line 3: A field is missing or wrong"),
    "unknown theme": (b'{\n\n\n"theme": "pink"}', "line 4: A field is missing or wrong"),
    "a list": (b"[]", "line 1: A field is missing or wrong"),
    "latin-1": ('{\n"name": "Zoë"}'.encode("latin-1"), "line 2: The text is not UTF-8"),
    "bottomless": (b"[" * 100_000, "line 1: The text is not valid JSON"),
    "huge": (b" " * (SIZE_LIMIT + 1), "The file is larger than 256 KB"),
}


@pytest.mark.parametrize(("data", "cause"), DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_file_gives_the_defaults_and_is_not_overwritten(file, data, cause):
    file.write_bytes(data)
    preferences = PreferencesFile(file)
    assert preferences.now == Preferences()
    assert str(preferences.problem).startswith(str(file))
    assert cause in str(preferences.problem)

    preferences.change(name="Anna")
    assert preferences.now.name == "Anna"
    assert file.read_bytes() == data


def test_a_file_damaged_while_the_game_runs_is_not_overwritten(file):
    preferences = PreferencesFile(file)
    file.write_text("{")
    preferences.change(name="Anna")
    assert file.read_text(encoding="utf-8") == "{"


def test_an_emptied_file_starts_afresh(file):
    file.write_text("\n")
    PreferencesFile(file).change(name="Anna")
    assert PreferencesFile(file).now.name == "Anna"


def test_a_change_keeps_what_other_clients_and_versions_wrote(file):
    file.write_text('{"from_the_future": 1}')
    first, second = PreferencesFile(file), PreferencesFile(file)
    first.change(name="Anna")
    second.change(bell=True)
    assert json.loads(file.read_text(encoding="utf-8")) == {
        "from_the_future": 1,
        "name": "Anna",
        "bell": True,
    }


@pytest.mark.skipif(os.name != "posix", reason="Windows needs a privilege to make links")
def test_a_linked_file_stays_linked(file, tmp_path):
    file.symlink_to(dotfile := tmp_path / "dotfile.json")
    dotfile.write_text("{}")
    PreferencesFile(file).change(name="Anna")
    assert PreferencesFile(dotfile).now.name == "Anna"


def test_a_folder_that_cannot_be_made_stops_nothing(file):
    file.write_text("")
    preferences = Storage(file / "home").preferences
    preferences.change(name="Anna")
    assert preferences.now.name == "Anna"


def test_the_latest_addresses_are_remembered_once_each(home):
    for last in (1, 2, 3, 4, 5, 6, 3):
        Storage(home).preferences.remember_address(f"10.0.0.{last}")
    remembered = Storage(home).remembered()
    assert remembered == [Endpoint(f"10.0.0.{last}") for last in (3, 6, 5, 4, 2)]
    assert len(remembered) == MOST_RECENT


_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters()),
    st.lists,
    max_leaves=4,
)
_objects = st.dictionaries(st.sampled_from(Preferences.__struct_fields__), _values, max_size=2)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.binary() | _objects.map(lambda fields: json.dumps(fields).encode()))
def test_any_file_is_either_read_or_named_as_damaged(file, data):
    file.write_bytes(data)
    storage = Storage(file.parent)
    assert storage.preferences.problem is None or storage.preferences.now == Preferences()
    assert "\x1b" not in storage.preferences.now.name
    assert all(each.port for each in storage.remembered())

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kuhhandel.text import NAME_LENGTH, clean, distinct


@pytest.mark.parametrize("name", ["Zoë", "Борис", "小明", "Ann 🐮", "[b]x[/b]", "अनिल", "Nguyễn"])
def test_accents_other_scripts_and_emoji_are_kept(name):
    assert clean(name) == name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[31mAnn\x07\x9b", "[31mAnn"),
        ("\u202eAnn\u2066", "Ann"),
        ("  Ann\r\n\tLee\u2028", "Ann Lee"),
        ("x" + "\u0301" * 50, "x\u0301\u0301"),
        ("\u0301Ann", "Ann"),
        ("Ann\u034f\u2800\U000e0100\u3164\udcff", "Ann"),
        ("e\u200b\u0301", "é"),
    ],
)
def test_whatever_would_not_stay_plain_text_is_dropped(typed, shown):
    assert clean(typed) == shown


@given(st.text() | st.text("ae \u200b\u0301\u0323\ufe0f\u1100\u1161"))
def test_clean_text_is_one_short_line_that_cleaning_again_leaves_alone(text):
    once = clean(text, NAME_LENGTH)
    assert len(once) <= NAME_LENGTH
    assert len(once.splitlines()) <= 1
    assert clean(once, NAME_LENGTH) == once


def test_a_numbered_name_still_fits():
    name = "x" * NAME_LENGTH
    assert distinct(name, [name, name[:-2] + " 2"]) == name[:-2] + " 3"

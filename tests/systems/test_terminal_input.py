"""No bytes from a terminal end the game, and keys arrive however the terminal sends them."""

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from textual.events import Key

from kuhhandel_client.ui.terminal_input import Decoder, Parser

NUMBERS = st.sampled_from(["", "0", "1", "3", "48", "115", "55296", "99999999999", "1:2", "::"])
SEQUENCES = st.builds(
    lambda start, numbers, end: f"\x1b[{start}{';'.join(numbers)}{end}".encode(),
    st.sampled_from(["", "<", "?"]),
    st.lists(NUMBERS, max_size=5),
    st.sampled_from("u~tMmRA"),
)


def keys(*reads, encoding="utf-8"):
    decode, parser = Decoder(encoding).decode, Parser()
    events = [event for data in reads for event in parser.feed(decode(data))]
    return [event.key for event in events if isinstance(event, Key)]


@hypothesis_settings(max_examples=300)
@given(st.lists(st.binary(min_size=1, max_size=8) | SEQUENCES, max_size=6))
def test_after_any_bytes_the_next_key_still_arrives(reads):
    assert keys(*reads, b"\x1b[A\x1b[Aq")[-1] == "q"


@pytest.mark.parametrize(
    ("encoding", "reads", "typed"),
    [
        ("utf-8", [b"\xfcq"], ["replacement_character", "q"]),
        ("utf-8", [b"\xd1", b"\x8b"], ["ы"]),
        ("koi8-r", [b"\xd9"], ["ы"]),
        ("ascii", [b"\xfcq"], ["replacement_character", "q"]),
    ],
)
def test_bytes_are_read_in_the_locale_s_encoding_past_any_wrong_ones(encoding, reads, typed):
    assert keys(*reads, encoding=encoding) == typed


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("\x1b[1099;;1099u", ["ы"]),
        ("\x1b[1099::115u", ["ы"]),
        ("\x1b[115:83;2;83u", ["S"]),
        ("\x1b[115;1:1u\x1b[115;1:3u", ["s"]),
        ("\x1b[1;1:2A", ["up"]),
        ("\x1b[57441;2u\x1b[57358;65u\x1b[57442;5u", []),
        ("\x1b[99999999999uq", ["q"]),
    ],
)
def test_the_kitty_protocol_s_presses_count_once_and_shift_alone_is_no_key(sent, typed):
    assert keys(sent.encode()) == typed


def test_a_window_of_an_impossible_size_is_not_believed():
    assert Parser().feed("\x1b[48;99999;99999;1;1t\x1b[48;0;0;0;0t") == []


def test_the_game_ends_when_its_terminal_goes_without_a_signal():
    programs = pytest.importorskip("tests.support.programs", reason="needs a Unix terminal")
    with programs.Terminal(*programs.KUHHANDEL, "solo", "--name", "Ann") as window:
        window.wait_for("Your money")
        window.vanish()
        assert window.process.wait(programs.PATIENCE) is not None

"""The key that a player reads is the key that does it. `Laptop.settle` checks every page."""

from types import SimpleNamespace

import pytest
from textual.events import Key

from kuhhandel.rules import Auction, Bid, Pass, Sell
from kuhhandel_client import i18n
from kuhhandel_client.play.core import keys
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.ui.terminal_input import Parser, key_name
from tests.support.screens.key_check import misleading_keys
from tests.support.screens.situations import staged


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        *((letter, "s") for letter in "sSыЫσΣדس"),
        ("٥", "5"),
        (" ", "space"),
        ("\r", "enter"),
        (",", "?"),
        ("+", "plus"),
        ("\x1b[1099;;1099u", "s"),
        ("\x1b[1099;65;1067u", "s"),
        ("\x1b[1089;5u", "ctrl+c"),
        ("\x1b[1081;69u", "ctrl+q"),
        ("\x1b[32;129;32u", "space"),
        ("\x1b[47;2u", "?"),
        ("\x1b[56;2;42u", "*"),
        ("\x1b[57404;129;53u", "5"),
        ("\x1b[57413;129;43u", "plus"),
        ("\x1b[57414;129u", "enter"),
        ("\x1b[106;3u", "alt+j"),
    ],
    ids=ascii,
)
def test_a_key_has_one_name_however_it_is_sent(sent, key):
    assert [key_name(each) for each in Parser().feed(sent) if isinstance(each, Key)] == [key]


def test_azertys_digits_need_no_shift_in_french():
    assert keys.name_of("-") == "minus"
    i18n.speak("fr")
    pressed = [each for each in Parser().feed("&é\"'(-è_çà") if isinstance(each, Key)]
    assert "".join(map(key_name, pressed)) == "1234567890"
    assert [keys.name_of(each) for each in "!=*?"] == list("!=*?")


def test_no_letter_lies_on_different_keys_in_two_layouts():
    places = {(letter, n) for row in keys.LAYOUTS.values() for n, letter in enumerate(row)}
    letters = [letter for letter, _n in places if letter != " "]
    assert len(letters) == len(set(letters))


@pytest.mark.parametrize("pair", ["af", "et", "ey", "is", "oj", "ph", "kr"])
def test_two_keys_that_one_letter_could_mean_are_caught(pair):
    choices = [Choice(key, "Label", print) for key in pair]
    assert misleading_keys(SimpleNamespace(shortcuts=lambda: choices, view=tuple))


@pytest.mark.parametrize(
    ("situation", "letter", "move"),
    [
        ("bidding", "р", Pass),
        ("bidding", "з", Pass),
        ("bidding", "л", Bid),
        ("choosing", "а", Auction),
        ("selling", "і", Sell),
    ],
    ids=ascii,
)
async def test_a_cyrillic_letter_does_what_a_russian_screen_shows(
    home, monkeypatch, situation, letter, move
):
    async with staged(home, situation, "ru") as me:
        played, page = [], me.app.visitor.pages[-1]
        # A solo game has more keys than any other.
        page.visit.solo = True
        monkeypatch.setattr(me.session, "play", lambda move, *_, **__: played.append(type(move)))
        await me.press(letter)
        assert played == [move]
        assert not page.visitor.hiding_money

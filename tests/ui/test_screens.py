"""Snapshots of every screen, as text. After a change: pytest tests/ui --snapshot-update."""

import time
from pathlib import Path

import pytest

from kuhhandel.protocol.news import Listing
from kuhhandel_client import i18n
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.hosting import Unfinished
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.play.help.three_cards import show_idea
from kuhhandel_client.play.home import page as home_page
from tests.support.languages import ON_SCREEN
from tests.support.screens.laptop import laptop, storage_in
from tests.support.screens.neighbourhood import Neighbourhood
from tests.support.screens.situations import SITUATIONS, staged
from tests.support.screens.terminal_puppets import LONG_NAMES

pytestmark = pytest.mark.usefixtures("still_clock")
in_each_language = pytest.mark.parametrize("language", ON_SCREEN)

# The language cannot be changed while one of these is open.
WORDED_ONCE = "talking", "taunts", "table_menu", "leaving", "help"
AT_HOME = {
    "home": (),
    "hosting": ("h",),
    "solo": ("s",),
    "address": ("a",),
    "continue": ("c",),
    "settings": ("o",),
    "name": ("o", "n"),
}

TABLES = (
    Nearby(Listing(1, "a", "Kitchen", "annas-laptop", 2, False, True), Endpoint("10.0.0.2")),
    Nearby(Listing(1, "b", "Kitchen", "pi", 5, True, False), Endpoint("10.0.0.3", 5846)),
)
GAME = Unfinished(Path(), "a", time.mktime((2026, 12, 24, 20, 15, 0, 0, 0, -1)), LONG_NAMES, 21)


@pytest.mark.parametrize("name", [each for each in SITUATIONS if each not in WORDED_ONCE])
async def test_at_a_table(home, snapshot, name):
    """Changing the language is much quicker than starting an app for each."""
    async with staged(home, name) as me:
        for language in ON_SCREEN:
            me.app.visitor.change_settings(language=language)
            await me.settle()
            assert me.overflowing() == []
            assert me.text == snapshot(name=language)


@in_each_language
@pytest.mark.parametrize("name", WORDED_ONCE)
async def test_over_a_table(home, snapshot, name, language):
    async with staged(home, name, language) as me:
        assert me.overflowing() == []
        assert me.text == snapshot


@in_each_language
@pytest.mark.parametrize("name", AT_HOME)
async def test_at_home(home, monkeypatch, snapshot, name, language):
    i18n.speak(language)
    monkeypatch.setattr(home_page, "Lookout", nearby := Neighbourhood(TABLES, [GAME]))
    async with laptop(storage_in(home, LONG_NAMES[0]), nearby) as me:
        await me.sees("10.0.0.2")
        await me.sees(" c  ")
        await me.press(*AT_HOME[name])
        assert me.overflowing() == []
        assert me.text == snapshot


@in_each_language
async def test_the_longest_of_the_three_cards(home, snapshot, language):
    async with staged(home, "lobby", language) as me:
        show_idea(me.app.visitor, index=2)
        await me.sees("3/3")
        assert me.overflowing() == []
        assert me.text == snapshot


@pytest.mark.parametrize("size", [(100, 30), (120, 36), (160, 48)], ids=str)
async def test_a_large_terminal(home, snapshot, size):
    async with staged(home, "bidding", size=size) as me:
        assert me.overflowing() == []
        assert me.text == snapshot


@pytest.mark.parametrize("name", ["bidding", "offering", "quartet", "help", "lobby", "settings"])
async def test_a_poor_font_gets_nothing_but_ascii_and_the_letters_of_names(home, name):
    async with staged(home, name, ascii=True) as me:
        assert {c for c in me.text if not c.isascii()} <= set("".join(LONG_NAMES))


async def test_no_color_leaves_only_greys(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with staged(home, "bidding") as me:
        styles = [segment.style for strip in me.strips for segment in strip if segment.style]
        colours = {c.get_truecolor() for s in styles for c in (s.color, s.bgcolor) if c}
        assert len(colours) > 3
        assert all(red == green == blue for red, green, blue in colours)

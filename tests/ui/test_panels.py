"""Repainting: single lines look as Textual would paint them, and a closed screen gets none."""

import pytest
from msgspec.structs import replace
from textual.strip import Strip

from kuhhandel.rules import Animal, Auction, Bid, Hammer, Pass
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.panel import Panel
from tests.support.screens.situations import staged
from tests.support.screens.terminal_puppets import position, seated


def cells(strips: list[Strip]):
    return [[(each, part.style) for part in strip for each in part.text] for strip in strips]


@pytest.mark.parametrize(
    ("size", "settings", "no_colour"),
    [((80, 24), {"ascii": True}, False), ((80, 24), {}, True), ((140, 42), {}, False)],
    ids=["plain", "no colour", "large"],
)
async def test_repainted_lines_look_like_a_fresh_painting(
    home, monkeypatch, size, settings, no_colour
):
    if no_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with seated(home, position(), size=size, settings=settings) as (me, table):
        await table.play(1, Auction(Animal.SHEEP))
        for seat, move in (2, Bid(10)), (0, Bid(120)), (2, Pass()), (None, Hammer()):
            before = me.text
            await table.play(seat, move)
            repainted = cells(me.strips)
            assert me.text != before
            for panel in me.app.screen.query(Panel):
                panel.refresh()
            assert repainted == cells(me.strips)


@pytest.mark.parametrize("situation", ["counting", "offering"])
async def test_every_panel_follows_a_switch_to_plain_characters(home, situation):
    async with staged(home, situation, "en", (140, 42)) as me:
        me.app.visitor.change_settings(ascii=True)
        await me.settle()
        switched = me.text
        for panel in me.app.screen.query(Panel):
            panel.draw()
        assert switched == me.text


async def test_news_that_arrives_while_the_app_closes_is_not_drawn(home, monkeypatch):
    async with seated(home, None) as (me, table):
        renamed = replace(table.table, name="Attic")
        monkeypatch.setattr(BaseScreen, "on_unmount", lambda _: table.on_news(renamed))
        session = me.session
    assert (session.table.name, me.app.crash) == ("Attic", None)

"""The garbage collector waits for a bid to be painted, and always comes back."""

import asyncio
import gc

from kuhhandel.rules import Animal, Auction
from kuhhandel_client.ui import garbage
from tests.support.screens.terminal_puppets import position, seated


async def test_news_pauses_the_collector_and_closing_the_app_ends_the_pause(home, monkeypatch):
    monkeypatch.setattr(garbage, "SECONDS_TO_PAINT", 3600)
    async with seated(home, position()) as (_, table):
        await table.play(1, Auction(Animal.SHEEP))
        assert not gc.isenabled()
    assert gc.isenabled()


async def test_a_stream_of_news_does_not_extend_a_pause(monkeypatch):
    pause, loop = garbage.CollectorPause(), asyncio.get_running_loop()
    monkeypatch.setattr(garbage, "SECONDS_TO_PAINT", 0)
    pause.begin()
    monkeypatch.setattr(garbage, "SECONDS_TO_PAINT", 3600)
    pause.begin()
    afterwards = asyncio.Event()
    loop.call_later(0, afterwards.set)
    await afterwards.wait()
    assert gc.isenabled()


async def test_a_collector_that_somebody_else_turned_off_stays_off():
    pause = garbage.CollectorPause()
    gc.disable()
    try:
        pause.begin()
        pause.end()
        assert not gc.isenabled()
    finally:
        gc.enable()

import asyncio
import subprocess
import sys

from kuhhandel.protocol.settings import Settings
from kuhhandel.rules import Animal, Auction
from kuhhandel_client import i18n
from kuhhandel_client.storage.tickets import Ticket, new_token
from tests.support.screens.pages import reader, seated
from tests.support.screens.puppets import NAMES, Puppets, position

EVERY_PAGE = """
import importlib, pkgutil, sys
from kuhhandel_client import play
for module in pkgutil.walk_packages(play.__path__, play.__name__ + "."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


def test_no_page_loads_any_of_textual():
    loaded = subprocess.check_output([sys.executable, "-c", EVERY_PAGE], text=True).split()
    assert "kuhhandel_client.play.table.decisions.bidding" in loaded
    assert [name for name in loaded if name.startswith("textual")] == []


async def test_visitors_in_one_process_each_read_their_own_language(tmp_path):
    both_here, one_has_switched = asyncio.Barrier(2), asyncio.Barrier(2)

    async def read(language, keys):
        with i18n.Language(language).in_use():
            async with seated(tmp_path / language, position()) as (me, table):
                await both_here.wait()
                await me.press(*keys)
                await one_has_switched.wait()
                await table.play(1, Auction(Animal.COW))
                return me.view.herds.title, me.title

    switching = ("m", "o", "l", "escape")
    first, second = await asyncio.gather(read("en", switching), read("ru", ()))
    assert (first[0], second[0]) == ("Herden", "Стада")
    assert first[1] != second[1]
    assert i18n.spoken() == "en"


async def test_a_menus_cursor_skips_what_is_disabled_and_stays_on_its_choice(home):
    def under_the_cursor():
        return me.view.menu.choices[me.view.menu.cursor].label

    async with seated(home, position(), seat=1) as (me, table):
        await me.press("m", "down", "down")
        assert under_the_cursor() == "Settings…"
        await table.change(owner=1)
        assert under_the_cursor() == "Settings…"
        await me.press("home", "up")
        assert under_the_cursor() == "Leave the table…"


async def test_joining_a_table_calls_off_the_one_that_is_still_being_opened(home):
    opening = asyncio.get_running_loop().create_future()
    asked = asyncio.Event()

    class SlowHosting:
        async def open(self, settings, bots):
            asked.set()
            return await opening

    async with reader(home) as me:
        me.entrance.host(SlowHosting(), Settings(name="Mine"))
        await asked.wait()
        me.entrance.enter(Puppets(position(), NAMES, 0), Ticket(new_token(), "Ann"))
        await me.sees("Kitchen table")
        assert opening.cancelled()

"""A real app under test, used as a person would: by reading the screen and pressing keys."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from kuhhandel_client.storage import Storage
from kuhhandel_client.ui.app import Kuhhandel
from kuhhandel_client.ui.widgets.panel import Panel
from tests.support.screens import style_sheets
from tests.support.screens.key_check import misleading_keys

PATIENCE = 45

style_sheets.share_between_apps()


class WatchedApp(Kuhhandel):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.painted = asyncio.Event()
        self.bells = 0

    def post_display_hook(self):
        self.painted.set()

    def _handle_exception(self, error):
        super()._handle_exception(error)
        self.painted.set()

    def bell(self):
        self.bells += 1


class Laptop:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def visit(self):
        return self.app.visitor.visit.visit

    @property
    def session(self):
        return self.visit.session

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    if self.app.crash:
                        raise self.app.crash
                    self.app.painted.clear()
                    await self.app.painted.wait()
        except TimeoutError:
            raise AssertionError(f"waited in vain at:\n{self.text}") from self.app.crash

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def settle(self):
        """Wait until every message so far has been handled, and what it changed is laid out."""
        for _ in range(3):
            await self.pilot._wait_for_screen()
            if self.app.is_running:
                await self.until(lambda: self.app.screen._compositor.widgets)
                self.app.screen._on_timer_update()
        # So that every page that any test visits is checked, with every key that it will ever get.
        for page in self.app.visitor.pages[-1:]:
            assert not (faults := misleading_keys(page)), faults

    def hammer(self, *keys):
        """Press these faster than the screen can follow."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, character))

    async def press(self, *keys):
        for key in keys:
            self.hammer(key)
            await self.settle()

    async def type(self, words):
        await self.press(*("space" if character == " " else character for character in words))

    async def click(self, words, *, across=0):
        """Click the last place where these words are shown."""
        await self.sees(words)
        y, line = [(y, s.text) for y, s in enumerate(self.strips) if words in s.text][-1]
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]) + across, y))
        await self.settle()

    def overflowing(self):
        """The lines of our panels that do not fit, and so are not shown whole."""
        return [
            line.plain
            for panel in self.app.screen.query(Panel)
            if panel.size.area
            for y, line in enumerate(panel.lines)
            if line.plain.strip()
            and (cell_len(line.plain.rstrip()) > panel.size.width or y >= panel.size.height)
        ]


def storage_in(folder, name="Ann", **settings):
    storage = Storage(folder)
    usual = {"name": name, "welcomed": True, "animations": False, "tips": False, "has_hosted": True}
    storage.preferences.change(**usual | settings)
    return storage


@asynccontextmanager
async def laptop(storage, hosting=None, opening=None, size=(80, 24), **options):
    app = WatchedApp(storage, hosting, opening, **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        yield Laptop(app, pilot)

"""A visitor with no screen, used as a person would: by reading the page and pressing keys."""

import asyncio
from contextlib import asynccontextmanager

from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.text import Span, plain
from kuhhandel_client.play.core.visitor import Visitor
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.visit.log import LogView
from kuhhandel_client.storage import Storage
from kuhhandel_client.storage.tickets import Ticket, new_token
from tests.support.screens.key_check import misleading_keys
from tests.support.screens.puppets import NAMES, PATIENCE, Puppets, name_at


def parts_of(view):
    """Every line, word and choice in a view."""
    if isinstance(view, str | Choice):
        yield view
    elif isinstance(view, LogView):
        yield from (plain(view.line(told)) for told in view.told if view.shows(told))
    elif isinstance(view, tuple) and view and all(isinstance(each, Span) for each in view):
        yield plain(view)
    elif isinstance(view, tuple | list):
        for part in view:
            yield from parts_of(part)


class Reader:
    """The `Display` of its own visitor."""

    def __init__(self, folder, name="Ann", **settings):
        storage = Storage(folder)
        usual = {"name": name, "welcomed": True, "animations": False, "tips": False}
        storage.preferences.change(**usual | settings)
        self.visitor = Visitor(storage, self)
        self.entrance = Entrance(self.visitor)
        self.toasts, self.title, self.ended, self.fault = [], "", False, None
        self.sounds = []
        self._drawn = asyncio.Event()

    @property
    def page(self):
        return self.visitor.pages[-1]

    @property
    def view(self):
        return self.page.view()

    @property
    def session(self):
        return self.visitor.visit.visit.session

    @property
    def choices(self):
        return [part for part in parts_of(self.view) if isinstance(part, Choice)]

    @property
    def text(self):
        parts = parts_of(self.view) if self.visitor.pages else ()
        return "\n".join(p if isinstance(p, str) else f"{p.label} {p.detail}" for p in parts)

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (self.fault or condition()):
                    self._drawn.clear()
                    await self._drawn.wait()
        except TimeoutError:
            raise AssertionError(f"waited in vain at:\n{self.text}") from None
        await self.settle()

    async def sees(self, words):
        await self.until(lambda: words in self.text)

    async def settle(self):
        if self.fault:
            raise self.fault

    async def press(self, *keys):
        for key in keys:
            assert not (faults := misleading_keys(self.page)), faults
            self.page.take_key(key)

    async def type(self, words):
        await self.press(*("space" if character == " " else character for character in words))

    def choice(self, label):
        return next(each for each in self.choices if each.label.startswith(label))

    async def click(self, label):
        self.page.take_click(self.choice(label))

    def show_pages(self, pages):
        self._drawn.set()

    def redraw(self, page):
        self._drawn.set()

    def toast(self, text, *, warning=False, seconds=None):
        self.toasts.append(text)
        self._drawn.set()

    def call_player(self, title, *, ring):
        self.title = title

    def play_sound(self, cue):
        self.sounds.append(cue)
        self._drawn.set()

    def end(self, why=None, *, failed=False):
        self.ended = why or True
        self._drawn.set()

    def fail(self, error):
        self.fault = error
        self._drawn.set()

    def apply_settings(self):
        pass

    def clear_toasts(self):
        self.toasts.clear()

    def open_chat(self):
        pass


@asynccontextmanager
async def reader(folder, name="Ann", **settings):
    me = Reader(folder, name, **settings)
    try:
        yield me
        await me.settle()
    finally:
        await me.visitor.depart()


@asynccontextmanager
async def seated(home, game, names=NAMES, seat=0, settings=(), table=()):
    puppets = Puppets(game, names, seat, **dict(table))
    async with reader(home, name_at(seat, names), **dict(settings)) as me:
        puppets.watcher = me
        me.entrance.enter(puppets, Ticket(new_token(), name_at(seat, names)))
        await me.sees(puppets.table.name)
        yield me, puppets

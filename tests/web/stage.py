"""The terminal tests' situations, and those after a game, put on a page in Chromium."""

import json
import time
from contextlib import asynccontextmanager

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.news import WholeRecord
from kuhhandel.protocol.pace import Pace
from kuhhandel_client.web import WebServer, guards, guest, guest_list
from kuhhandel_client.web.messages import Ending, Why
from tests.network.kit import eventually
from tests.play.puppets import LONG_NAMES, Puppets, position
from tests.review import records
from tests.ui.situations import BIDDING, GOING_ONCE, GUESTS, HANDS, HERDS, Held, Situation
from tests.ui.situations import SITUATIONS as AT_THE_TABLE
from tests.web.kit import Page

FINISHED = {"pace": Pace.INSTANT}, WholeRecord(records.text(records.whole(3, 5), list(LONG_NAMES)))
SITUATIONS = {name: each for name, each in AT_THE_TABLE.items() if name != "talking"} | {
    "result": Situation(1, FINISHED),
    "review": Situation(1, (*FINISHED, "r", *["down"] * 30, "right", "right", "!")),
    "charts": Situation(1, (*FINISHED, "c")),
    "closed": Situation(1, (*FINISHED, Ending(Why.DISMISSED, "The host has closed the table."))),
    "left": Situation(None, (Ending(Why.LEFT),)),
    "six_with_open_money": Situation(1, BIDDING, tips=True),
    "tv_lobby": Situation(None, (GUESTS,), seat=None),
}


class PagePuppets(Puppets):
    def hear_page(self):
        self.heard_at = time.monotonic()


class Stage:
    def __init__(self, evening, monkeypatch):
        self._evening = evening
        monkeypatch.setattr(guards, "STARTS", (10_000, 1))
        monkeypatch.setattr(guest, "PageRoute", lambda _port: self.table)
        monkeypatch.setattr(guest_list, "Guest", self._admit)
        self.guest = None

    async def open(self):
        host = await self._evening.host(web=False)
        server = WebServer(host.side_door)
        await server.start(self._evening.port)
        self._evening.stack.push_async_callback(server.stop)
        self._browser = await self._evening.chromium()
        return self

    @asynccontextmanager
    async def device(self, device, path="/", **settings):
        context = await self._browser.new_context(**device, reduced_motion="reduce")
        self.page = Page(await context.new_page())
        self._link, self._settings = self._evening.link + path, settings
        yield self.page
        await context.close()

    async def show(self, name, **situation):
        turn, script, seat, deck, tips = SITUATIONS[name]._replace(**situation)
        names = (*LONG_NAMES, "Zoë") if name.startswith("six") else LONG_NAMES
        game = None if turn is None else position(len(names), turn, HERDS, HANDS, deck)
        if name.endswith("open_money"):
            game = replace(game, variant=rules.Variant(open_money=True))
        variant = game.variant if game else rules.CLASSIC
        self.table = table = PagePuppets(game, names, seat, variant=variant)
        table.watcher, table.heard_at = self, time.monotonic()
        await self._arrive(name=LONG_NAMES[0], tips=tips, animations=False)
        for line in script:
            await self._act(line)
        if not self.guest.ended.done():
            await self.drawn()

    async def drawn(self):
        with self.visitor.language.in_use():
            self.guest.display.draw_if_changed()
        await self.page.page.evaluate(
            """async (frame) => {
              const { state } = await import("/state.js");
              while (state.frame < frame) await new Promise((done) => setTimeout(done, 5));
            }""",
            self.guest.display.frames.number,
        )

    async def settle(self):
        assert not self.guest.ended.done(), self.guest.ended.result()

    @property
    def visitor(self):
        return self.guest.display.visitor

    def _admit(self, arrival, address, door):
        self.guest = guest.Guest(
            replace(arrival, settings=self._brought, hiding_money=False), address, door
        )
        return self.guest

    async def _arrive(self, **settings):
        self._brought = json.dumps(self._settings | settings)
        before, self.guest = self.guest, None
        if before:
            before.end(Ending(Why.LEFT))
        if self.page.page.url == self._link:
            await self.page.page.locator(".reason + .row .primary").wait_for()
            await self.page.page.evaluate("import('/connection.js').then(({ join }) => join())")
        else:
            await self.page.page.goto(self._link)
        await eventually(lambda: self.guest and self.visitor.pages)

    async def _act(self, line):
        table = self.table
        with self.visitor.language.in_use():
            if isinstance(line, str):
                self.visitor.pages[-1].take_key(line)
            elif isinstance(line, dict):
                await table.change(**line)
            elif isinstance(line, Held):
                self.visitor.change_settings(animations=True)
                await table.hold(*line)
            elif isinstance(line, tuple):
                after, _ = rules.play(table.game, *line)
                bidding = table.table.pace.timed and isinstance(after.phase, rules.Bidding)
                await table.play(*line, GOING_ONCE if bidding else None)
            elif isinstance(line, Ending):
                self.guest.end(line)
                await self.page.page.locator(".reason + .row .primary").wait_for()
            else:
                await table.tell(line)

"""The terminal tests' situations, and those after a game, put on a page in Chromium."""

import json
import time
from contextlib import asynccontextmanager
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.codes import Denial, GoodbyeReason
from kuhhandel.protocol.news import (
    Goodbye,
    MemberKind,
    Profile,
    Refused,
    Story,
    Update,
    WholeRecord,
)
from kuhhandel.protocol.pace import Pace
from kuhhandel_client.play.core.dialogs import MenuDialog, TextPrompt
from kuhhandel_client.play.result import ResultPage
from kuhhandel_client.web import guards, guest, guest_list, words
from kuhhandel_client.web.messages import PageNotice, ShowNotice
from kuhhandel_client.words import answers
from tests.support import records
from tests.support.browser.kit import Page
from tests.support.network.kit import eventually
from tests.support.screens.puppets import LONG_NAMES, Puppets, position
from tests.support.screens.situations import (
    BIDDING,
    CHALLENGED,
    CHALLENGING,
    GOING_ONCE,
    GUESTS,
    HANDS,
    HERDS,
    TURNED,
    Held,
    Situation,
    players,
)
from tests.support.screens.situations import SITUATIONS as AT_THE_TABLE


class OnPage(NamedTuple):
    """Something that the page does by itself."""

    script: str


def changing(**state):
    return OnPage(f"import('/state.js').then(({{ change }}) => change({json.dumps(state)}))")


# For good, or the page would take its warning away again within a tenth of a second.
STALL = OnPage(
    """import("/state.js").then(({ state, change }) => {
      Object.defineProperty(state, "stalled", { get: () => true, set() {} });
      change();
    })"""
)
SCROLL = OnPage("document.querySelectorAll('.scrolling, main').forEach((it) => it.scroll(0, 9999))")


class Until(NamedTuple):
    """Something that takes its time comes to the front."""

    page: type


FINISHED = {"pace": Pace.INSTANT}, WholeRecord(records.text(records.whole(3, 5), list(LONG_NAMES)))
SIX = (*LONG_NAMES, "Zoë")
SIX_FINISHED = (
    GUESTS | {"pace": Pace.INSTANT, "games_played": 2},
    WholeRecord(records.text(records.whole(3, 6), list(SIX), kuhhandel=2, variant={})),
    Until(ResultPage),
)
NEXT_GAME = Story("next", ()), Update(rules.view_for(position(len(LONG_NAMES)), 0))
BOT = players(kind=MemberKind.BOT, level="normal", character="berta")
PLAYED = tuple(Profile(n, name, wins=n % 2, points=1230 * n) for n, name in enumerate(LONG_NAMES))
SITUATIONS = AT_THE_TABLE | {
    "talking": Situation(1, (*BIDDING, changing(open="chat"))),
    "more": Situation(1, (*BIDDING, changing(open="more"))),
    "six_with_open_money": Situation(1, BIDDING, tips=True),
    "everyones_open_money": Situation(1, (*BIDDING, "%")),
    "six_get_donkey_money": Situation(1, (Held(1, rules.Auction(rules.Animal.DONKEY), 0.9),)),
    "a_bot_passes_first": Situation(2, (BOT, (2, TURNED[1]), (1, rules.Pass()))),
    "palms": Situation(1, (CHALLENGED, Held(0, rules.Counter((10, 100)), 0.05))),
    "held_tie": Situation(0, (CHALLENGING, Held(1, rules.Counter((10, 50)), 0.9))),
    "stood_in_for": Situation(1, (players(stand_in=True),), seat=1),
    "members": Situation(1, (GUESTS, players(away=True), "m", "w")),
    "ending_early": Situation(1, ("m", "n")),
    "name": Situation(None),
    "passcode": Situation(None, (Until(TextPrompt),)),
    "three_cards": Situation(None, ("n", "n"), seat=2, tips=True),
    "adding_a_bot": Situation(None, ("b",)),
    "all_the_rules": Situation(None, ("r",)),
    "head_start": Situation(None, ("r", "v")),
    "seat_order": Situation(None, ("m",)),
    "refused": Situation(None, (Refused(Denial.NO_WEB.value),)),
    "lobby_scrolled": Situation(None, (GUESTS, SCROLL)),
    "tv_lobby": Situation(None, (GUESTS,), seat=None),
    "between_games": Situation(None, (GUESTS, {"games_played": 2, "players": PLAYED})),
    "result": Situation(1, FINISHED),
    "six_scores": Situation(1, SIX_FINISHED),
    "coach": Situation(1, (*FINISHED, "o", Until(MenuDialog))),
    "review": Situation(1, (*FINISHED, "r", *["down"] * 30, "right", "right", "!")),
    "review_start": Situation(1, (*FINISHED, "r")),
    "next_game_begun": Situation(1, (*FINISHED, "r", *NEXT_GAME)),
    "review_scrolled": Situation(1, (*FINISHED, "r", "end", SCROLL)),
    "highlights": Situation(1, (*FINISHED, "r", "h")),
    "review_keys": Situation(1, (*FINISHED, "r", "?")),
    "charts": Situation(1, (*FINISHED, "c")),
    "last_game": Situation(1, (*FINISHED, changing(open="last game"))),
    "last_game_scrolled": Situation(1, (*FINISHED, changing(open="last game"), SCROLL)),
    "six_and_closed": Situation(1, (*SIX_FINISHED, PageNotice.DISMISSED)),
    "left": Situation(None, (PageNotice.LEFT,)),
    "crowded": Situation(None, (PageNotice.CROWDED,)),
    # The last, since it stays.
    "stalled": Situation(1, (*BIDDING, STALL)),
}


class PagePuppets(Puppets):
    locked = False

    def hear_page(self):
        self.heard_at = time.monotonic()

    def send(self, request):
        if self.locked:
            self.on_news(Goodbye(GoodbyeReason.PASSCODE_NEEDED))
            self.close()
        else:
            super().send(request)


class Stage:
    def __init__(self, evening, monkeypatch):
        self._evening = evening
        monkeypatch.setattr(guards, "STARTS", (10_000, 1))
        monkeypatch.setattr(guest, "PageRoute", lambda _port: self.table)
        monkeypatch.setattr(guest_list, "Guest", self._admit)
        self.guest = None

    async def open(self):
        await self._evening.host()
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
        names = SIX if name.startswith("six") else LONG_NAMES
        game = None if turn is None else position(len(names), turn, HERDS, HANDS, deck)
        if name.endswith("open_money"):
            game = replace(game, variant=rules.Variant(open_money=True))
        variant = game.variant if game else rules.CLASSIC
        self.table = table = PagePuppets(game, names, seat, variant=variant)
        table.watcher, table.heard_at = self, time.monotonic()
        table.locked = name == "passcode"
        await self._arrive(name=LONG_NAMES[0] * (name != "name"), tips=tips, animations=False)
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

    def _admit(self, arrival, *rest):
        self.guest = guest.Guest(
            replace(arrival, settings=self._brought, hiding_money=False), *rest
        )
        return self.guest

    async def _arrive(self, **settings):
        self._brought = json.dumps(self._settings | settings)
        before, self.guest = self.guest, None
        if before:
            before.end(ShowNotice(PageNotice.LEFT))
        if self.page.page.url == self._link:
            await self.page.page.locator(".reason + .row .primary").wait_for()
            await self.page.page.evaluate(changing(lastGame=None, toasts=[]).script)
            await self.page.page.evaluate("import('/connection.js').then(({ join }) => join())")
        else:
            await self.page.page.goto(self._link)
        await eventually(lambda: self.guest and self.visitor.pages)

    async def _act(self, line):
        table = self.table
        with self.visitor.language.in_use():
            if isinstance(line, PageNotice):
                closed = words.notice_of(answers.goodbye(Goodbye(GoodbyeReason.CLOSED)))
                self.guest.end(closed if line == PageNotice.DISMISSED else ShowNotice(line))
                await self.page.page.locator(".reason + .row .primary").wait_for()
            elif isinstance(line, str):
                self.visitor.pages[-1].take_key(line)
            elif isinstance(line, dict):
                await table.change(**line)
            elif isinstance(line, OnPage):
                await self.drawn()
                await self.page.page.evaluate(line.script)
            elif isinstance(line, Until):
                await eventually(lambda: isinstance(self.visitor.pages[-1], line.page))
            elif isinstance(line, Held):
                self.visitor.change_settings(animations=True)
                await table.hold(*line)
            elif isinstance(line, tuple):
                after, _ = rules.play(table.game, *line)
                bidding = table.table.pace.timed and isinstance(after.phase, rules.Bidding)
                await table.play(*line, GOING_ONCE if bidding else None)
            else:
                await table.tell(line)

"""The terminal tests' situations and those after a game, at a table of six, as a page gets them.

Each is prepared once, without a browser. `layout.js` puts it on a page of any size.
"""

import json
import time
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.codes import Denial, GoodbyeReason
from kuhhandel.protocol.news import (
    Goodbye,
    MemberKind,
    OpenClaim,
    Profile,
    Refused,
    Said,
    Story,
    Update,
    WholeRecord,
)
from kuhhandel.protocol.pace import Pace
from kuhhandel.record.highlights import MOST_HIGHLIGHTS
from kuhhandel.rules import events
from kuhhandel_client.play.core.dialogs import MenuDialog, TextPrompt
from kuhhandel_client.play.result import ResultPage
from kuhhandel_client.web import guards, guest, guest_list, words
from kuhhandel_client.web.messages import PageNotice, ShowNotice
from kuhhandel_client.words import answers
from tests.support import records
from tests.support.browser.kit import parts_of
from tests.support.network.kit import eventually
from tests.support.screens.puppets import LONG_NAMES, Puppets, name_at, position
from tests.support.screens.situations import (
    BIDDING,
    CHALLENGED,
    CHALLENGING,
    GUESTS,
    HANDS,
    HERDS,
    TURNED,
    Held,
    Situation,
    act_out,
    players,
    sale,
)
from tests.support.screens.situations import SITUATIONS as AT_THE_TABLE


class OnPage(dict):
    """What the page has decided by itself, as fields of its `state`."""


class Added(NamedTuple):
    """More buttons and status lines than any view has so far."""

    count: int


class Until(NamedTuple):
    """Something that takes its time comes to the front."""

    page: type


SIX = (*LONG_NAMES, "Zoë")
PLAYED = tuple(Profile(n, name, wins=n % 2, points=1230 * n) for n, name in enumerate(SIX))
FINISHED = (
    GUESTS | {"pace": Pace.INSTANT, "games_played": 2},
    WholeRecord(records.text(records.whole(3, 6), list(SIX), kuhhandel=2, variant={})),
    {"playing": False, "players": PLAYED},
    Until(ResultPage),
)
SEVEN_TRADES = (
    {"horse": 1, "sheep": 1, "rooster": 2, "goat": 1},
    {"horse": 1, "rooster": 1},
    {"horse": 1, "sheep": 3},
    {"horse": 1, "pig": 4},
    {"goat": 2},
    {"rooster": 1},
)
TALK = tuple(Said(name, seat, text="Muh! " * (3 * seat + 1)) for seat, name in enumerate(SIX))
PAYING = (*sale(1, 0, 540), (1, rules.Sell()))
NEXT_GAME = Story("next", ()), {"playing": True}, Update(rules.view_for(position(len(SIX)), 0))
ASKING = {"spectators": (Profile(9, "Guest"),), "claims": (OpenClaim(9, 1, 0),)}
MISSED = tuple(events.TradeWon(seat, 0, rules.Animal.PIG, 2) for seat in range(1, 5))
BOT = players(kind=MemberKind.BOT, level="normal", character="berta")
SITUATIONS = AT_THE_TABLE | {
    "talking": Situation(1, (*BIDDING, OnPage(open="chat"))),
    "taunts": Situation(1, (OnPage(open="chat"),)),
    "more": Situation(None, (OnPage(open="more"),)),
    "seven_trades": Situation(0, ("c",), tips=True),
    "more_choices": Situation(1, (*BIDDING, Added(2))),
    "paying_unseen": Situation(1, (*PAYING, "*")),
    "peeking": Situation(1, (*PAYING, "*", OnPage(peeking=True))),
    "lobby_talk": Situation(None, (GUESTS, *TALK)),
    "open_money": Situation(1, BIDDING, tips=True),
    "everyones_open_money": Situation(1, (*BIDDING, "%")),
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
    "options": Situation(None, ("r",)),
    "a_seat": Situation(None, ("p", "enter")),
    "seat_order": Situation(None, ("m",)),
    "refused": Situation(None, (Refused(Denial.NO_WEB.value),)),
    "tv_lobby": Situation(None, (GUESTS,), seat=None),
    "who_are_you": Situation(1, (players(away=True), "a"), seat=None),
    "is_this_him": Situation(1, (ASKING,)),
    "stand_in_wanted": Situation(1, (players(away=True, idle=True),)),
    "missed": Situation(1, (Story("game", MISSED, len(MISSED)), *BIDDING)),
    "not_all_ready": Situation(None, (players(away=True), "s")),
    "between_games": Situation(None, (GUESTS, {"games_played": 2, "players": PLAYED})),
    "result": Situation(1, FINISHED),
    "coach": Situation(1, (*FINISHED, "o", Until(MenuDialog))),
    "review": Situation(1, (*FINISHED, "r", *["down"] * 30, "right", "right", "!")),
    "review_start": Situation(1, (*FINISHED, "r")),
    "next_game_begun": Situation(1, (*FINISHED, "r", *NEXT_GAME)),
    "review_end": Situation(1, (*FINISHED, "r", "end")),
    "highlights": Situation(1, (*FINISHED, "r", "h")),
    "review_keys": Situation(1, (*FINISHED, "r", "?")),
    "charts": Situation(1, (*FINISHED, "c")),
    "charts_and_next_game": Situation(1, (*FINISHED, "c", *NEXT_GAME)),
    "last_game": Situation(1, (*FINISHED, OnPage(open="last game"))),
    "closed": Situation(1, (*FINISHED, PageNotice.DISMISSED)),
    "left": Situation(None, (PageNotice.LEFT,)),
    "crowded": Situation(None, (PageNotice.CROWDED,)),
    "stalled": Situation(1, (*BIDDING, OnPage(stalled=True))),
}
# A television presses nothing, and sees one auction the same whoever is bidding.
ON_TELEVISION = """passcode tv_lobby lobby_talk waiting first_bid bidding a_bot_passes_first
    open_money donkey selling paying caught_short quartet no_bids under_the_palm accepted tie palms
    counting bluff_called held_tie watching_a_trade hand_laid_out donkey_money fanfare untimed away
    paused gathering result between_games closed crowded stalled rat rat_taken all_rats get_ready
    falling_count picking_rats duel_looking duel_shared"""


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


async def prepared(evening, names, themes, *, television=False):
    """Screens by language and name, for the evening's host. `themes` has one to each language."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        stage = _Stage(evening, monkeypatch)
        return {
            f"{language}-{name}": await stage.prepare(name, language, theme, television)
            for language, theme in themes.items()
            for name in names
        }


class _Stage:
    def __init__(self, evening, monkeypatch):
        self._evening = evening
        monkeypatch.setattr(guards, "STARTS", (10_000, 1))
        monkeypatch.setattr(guest, "PageRoute", lambda _port: self.table)
        monkeypatch.setattr(guest_list, "Guest", self._admit)
        self.guest = None

    async def prepare(self, name, language, theme, television):
        turn, script, seat, deck, tips, other_game = SITUATIONS[name]
        names = SIX[:-1] if name == "adding_a_bot" else SIX
        herds = SEVEN_TRADES if name == "seven_trades" else HERDS
        game = None if turn is None else other_game(position(len(names), turn, herds, HANDS, deck))
        names = names[: len(game.seats) if game else None]
        if name.endswith("open_money"):
            game = replace(game, variant=rules.Variant(open_money=True))
        variant = game.variant if game else rules.CLASSIC
        self.table = table = PagePuppets(game, names, None if television else seat, variant=variant)
        table.watcher, table.heard_at, table.locked = self, time.monotonic(), name == "passcode"
        own_name = name_at(seat, names)
        settings = {"name": own_name * (name != "name"), "language": language, "tips": tips}
        brought = json.dumps(settings | {"animations": False})
        tab = await self._evening.tab(settings=brought, television=television, has_keyboard=False)
        await tab.until(lambda: tab.pages)
        for line in script:
            await self._act(line)
        with self.visitor.language.in_use():
            self.guest.display.draw_if_changed()
        self.guest.end(ShowNotice(PageNotice.LEFT))
        ended_by_script = any(isinstance(line, PageNotice) for line in script)
        why = await tab.why()
        await tab.close()
        state = {
            "pages": tab.pages,
            "countdown": tab.frame["countdown"],
            "words": tab.last("setup")["words"],
            "hidingMoney": tab.last("setup")["hiding_money"],
            "lastGame": tab.last("last_game"),
            "toasts": [each for each in tab.heard if each["type"] == "toast"],
            "notice": tab.last("notice") | {"why": why, "final": True} if ended_by_script else None,
            "open": None,
            "stalled": False,
            "peeking": False,
        }
        # As many highlights as a game can have.
        for view in [each for each in parts_of(state) if "verdict" in each]:
            view["highlights"]["rows"] = (view["highlights"]["rows"] * 5)[:MOST_HIGHLIGHTS]
        for line in script:
            if isinstance(line, OnPage):
                state |= line
            elif isinstance(line, Added):
                view = tab.view
                view["choices"] += [view["choices"][-1] | {"place": None}] * line.count
                view["status"] += view["status"][-1:] * line.count
        return {"name": name, "language": language, "theme": theme, "state": state}

    async def settle(self):
        assert not self.guest.ended.done(), self.guest.ended.result()

    @property
    def visitor(self):
        return self.guest.display.visitor

    def _admit(self, *arrival):
        self.guest = guest.Guest(*arrival)
        return self.guest

    async def _act(self, line):
        table = self.table
        with self.visitor.language.in_use():
            if isinstance(line, OnPage | Added):
                pass
            elif isinstance(line, PageNotice):
                closed = words.notice_of(answers.goodbye(Goodbye(GoodbyeReason.CLOSED)))
                self.guest.end(closed if line == PageNotice.DISMISSED else ShowNotice(line))
            elif isinstance(line, str):
                self.visitor.pages[-1].take_key(line)
            elif isinstance(line, dict):
                await table.change(**line)
                if len(table.table.players) < len(SIX) and "players" in line:
                    await table.change(players=(*table.table.players, Profile(5, SIX[5])))
            elif isinstance(line, Until):
                await eventually(lambda: isinstance(self.visitor.pages[-1], line.page))
            else:
                await act_out(line, table, self.visitor)

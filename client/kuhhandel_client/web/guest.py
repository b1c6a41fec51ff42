"""One browser's visit to the table. It outlasts its tabs, so a reload finds it as it was."""

import asyncio
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Goodbye, TableState, WholeRecord
from kuhhandel.protocol.requests import Leave
from kuhhandel.record import Record
from kuhhandel_client import i18n
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Heard
from kuhhandel_client.play.core.settings import greet
from kuhhandel_client.play.entrance import Entrance
from kuhhandel_client.play.result import ResultPage
from kuhhandel_client.play.visit.visit import Visit
from kuhhandel_client.storage.tickets import Ticket
from kuhhandel_client.web import words
from kuhhandel_client.web.display import BrowserDisplay
from kuhhandel_client.web.messages import (
    AnyPress,
    Arrival,
    FromPage,
    LastGame,
    PageNotice,
    Pulse,
    RanOut,
    ShowNotice,
    Signal,
    Submit,
    ToPage,
)
from kuhhandel_client.web.presses import Presses
from kuhhandel_client.web.route import PageRoute
from kuhhandel_client.web.storage import BrowserStorage
from kuhhandel_client.web.views import Serialiser
from kuhhandel_client.words import answers, touch

SECONDS_OF_A_RESULT_ON_TV = 30.0


class Screen(Protocol):
    def send(self, message: ToPage) -> None: ...

    def dismiss(self, notice: ShowNotice) -> None: ...


def token_for(arrival: Arrival) -> str:
    """Hashed, so that no secret can be made to equal the token of a player in a terminal."""
    # One laptop may hold a seat in one window and be the television in another.
    kind = "television" if arrival.television else "browser"
    return hashlib.sha256(f"{kind} {arrival.secret}".encode()).hexdigest()


class Guest:
    def __init__(
        self, arrival: Arrival, address: str, door: asyncio.Server, drawing: asyncio.Lock
    ) -> None:
        """`door` leads to the table, which counts whoever comes through it as from `address`."""
        self.address = address
        self.tab: Screen | None = None
        self.route = PageRoute(door.sockets[0].getsockname()[1])
        self.ended: asyncio.Future[ShowNotice] = asyncio.get_running_loop().create_future()
        self._door = door
        self._token, self._television = token_for(arrival), arrival.television
        self._progress, self._tab_number = arrival.progress, arrival.tab
        self._visit: Visit | None = None
        self._finished: tuple[Record, str] | None = None
        self._last_game: LastGame | None = None
        self._last_notice = ShowNotice(PageNotice.STOPPED)
        storage = BrowserStorage(arrival.settings, lambda: self.display.send(Signal("download")))
        code = storage.preferences.now.language or arrival.language
        self._language = i18n.Language(code, instead=touch.WORDINGS)
        with self._language.in_use():
            self.display = BrowserDisplay(storage, self.end, drawing)
        self._visitor = visitor = self.display.visitor
        self._presses = Presses(visitor)
        visitor.hiding_money, visitor.has_keyboard = arrival.hiding_money, arrival.has_keyboard
        with self._acting():
            if self._television or visitor.settings.name:
                self._sit_down()
            else:
                greet(visitor, then=self._sit_down, cancelled=self.display.end)

    def connect(self, tab: Screen, arrival: Arrival) -> None:
        same_tab = arrival.returning and arrival.tab == self._tab_number
        if self.tab and arrival.returning and not same_tab:
            # It has woken up by itself, and its player has moved to the other.
            tab.dismiss(ShowNotice(PageNotice.REPLACED))
            return
        if self.tab:
            self.tab.dismiss(ShowNotice(PageNotice.REPLACED))
        if self.ended.done():
            tab.dismiss(self.ended.result())
            return
        self.tab, self._tab_number = tab, arrival.tab
        self.route.hear_page()
        if not same_tab:
            self.display.taken = 0
        with self._acting():
            self.display.connect(tab.send)
            if self._last_game:
                tab.send(self._last_game)

    def disconnect(self, tab: Screen) -> None:
        if self.tab is tab:
            self.tab = None
            self.display.connect(None)

    def take(self, message: FromPage) -> None:
        self.route.hear_page()
        if isinstance(message, Pulse) or self.ended.done():
            return
        with self._acting():
            if not isinstance(message, RanOut):
                self._take_press(message)
            elif self._visit:
                self._visit.session.confirm_time_up(message.number)

    def end(self, notice: ShowNotice | None = None) -> None:
        """Without a notice, the host has stopped serving browsers."""
        if not self.ended.done():
            self.ended.set_result(notice or self._last_notice)
            if self.tab:
                self.tab.dismiss(self.ended.result())

    async def depart(self) -> None:
        """Disconnect from the table, which keeps the seat as after any lost connection."""
        self._door.close()
        with self._language.in_use():
            self.display.connect(None)
            await self._visitor.depart()

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """In this guest's language, and with any fault ending this visit alone."""
        with self._language.in_use():
            try:
                yield
            except Exception as error:
                self.display.fail(error)

    def _take_press(self, press: AnyPress) -> None:
        display, frames = self.display, self.display.frames
        if press.number <= display.taken:
            return
        display.draw_if_changed()
        display.taken = press.number
        # A television may be told the passcode, and that is all.
        if frames.latest and (isinstance(press, Submit) or not self._television):
            with display.work.charged():
                self._presses.take(press, frames.find(press.frame), frames.latest)
            frames.note_press(self._visitor.pages)
        if self._visit and self._visit.session.unanswered:
            display.draw_with_the_answer()
        else:
            display.draw_soon()

    def _sit_down(self) -> None:
        entrance = Entrance(self._visitor)
        entrance.watch = self._television
        name = _("Television") if self._television else self._visitor.settings.name
        self._visit = visit = entrance.enter(self.route, Ticket(self._token, name))
        # It joins as a bot does, so it is offered no seat and does not keep an empty table open.
        visit.session.hello = replace(visit.session.hello, bot=self._television)
        if self._progress:
            # So that it can report a game that a resume has set back.
            visit.session.game_id = self._progress.game
            visit.session.moves_seen = self._progress.moves
        visit.session.listeners.insert(0, partial(self._hear, visit))

    def _hear(self, visit: Visit, heard: Heard) -> None:
        if isinstance(heard, TableState) and self._television and heard.seat is not None:
            # The owner has given it a seat, whose hand the whole room would see.
            visit.session.send(Leave())
            self.end(ShowNotice(PageNotice.LEFT))
        elif isinstance(heard, WholeRecord) and (record := visit.session.record):
            self._finished = record, heard.text
            if self._television:
                self._visitor.tasks.set_timer("result", SECONDS_OF_A_RESULT_ON_TV, self._move_on)
        elif isinstance(heard, Goodbye) and heard.reason in (
            GoodbyeReason.CLOSED,
            GoodbyeReason.ADJOURNED,
        ):
            self._last_notice = words.notice_of(answers.goodbye(heard))
        # Tonight's score comes with the table's state, which may follow the record.
        table = visit.session.table
        if self._finished and table and (isinstance(heard, TableState) or not table.playing):
            self._last_game, self._finished = _last_game(visit, *self._finished), None
            self.display.send(self._last_game)

    def _move_on(self) -> None:
        """Nobody presses "Play again" on a television, and latecomers need the lobby's code."""
        for page in self._visitor.pages:
            if isinstance(page, ResultPage) and not page.visit.ended:
                page.play_again()


def _last_game(visit: Visit, record: Record, text: str) -> LastGame:
    result = ResultPage(visit, record, lambda: None)
    result.finish_counting()
    views = (Serialiser().fields(page.view()) for page in (result, result.charts()))
    return LastGame(next(views), next(views), record.header.file_name, text, _("Download"))

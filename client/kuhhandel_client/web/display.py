"""A visitor's `Display` in a browser: it turns their pages into messages for a tab."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

import msgspec

from kuhhandel.text.problems import Problem
from kuhhandel_client import crashes
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.tasks import Tasks
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.table.page import TablePage
from kuhhandel_client.play.visit.visit import VisitPage
from kuhhandel_client.storage import Storage
from kuhhandel_client.web import words
from kuhhandel_client.web.frames import Frames
from kuhhandel_client.web.guards import WorkLimit
from kuhhandel_client.web.messages import (
    Appearance,
    PageNotice,
    PlaySound,
    Progress,
    ScreenUpdate,
    ShowNotice,
    Signal,
    TimeLeft,
    Toast,
    ToPage,
)

SECONDS_BETWEEN_LOOKS_AT_THE_CLOCK = 0.1
# By then the table has answered a move, and the rivals have been sent it.
SECONDS_FOR_AN_ANSWER = 0.012
SECONDS_UNTIL_A_SOUND = 0.015


class BrowserDisplay:
    def __init__(
        self, storage: Storage, ended: Callable[[ShowNotice], None], drawing: asyncio.Lock
    ) -> None:
        """Guests share `drawing` and take turns, so each frame is sent before the next is made."""
        self.visitor = Visitor(storage, self, in_browser=True)
        self.frames = Frames()
        self.work = WorkLimit()
        # The number of the page's last press that has been taken.
        self.taken = 0
        self._ended = ended
        self._drawing = drawing
        self._due = False
        self._tasks = Tasks(self.fail)
        self._send: Callable[[ToPage], None] | None = None
        self._title = _("Kuhhandel")
        self._setup: object = None

    def connect(self, send: Callable[[ToPage], None] | None) -> None:
        """Draw for this tab from now on, or with None for nobody."""
        self._send, self._setup = send, None
        self._tasks.cancel()
        self.frames.start_afresh()
        self.draw()

    def send(self, message: ToPage) -> None:
        if self._send:
            self._send(message)

    def draw(self) -> None:
        self._due = False
        self._tasks.stop_timer("answer")
        if not self._send:
            return
        with self.work.charged():
            self._send_setup()
            pages = self.visitor.pages
            updates = self.frames.next(pages)
            can_talk = any(isinstance(page, VisitPage) for page in pages)
            countdown = self._countdown()
            self.send(
                ScreenUpdate(
                    self.frames.number,
                    updates,
                    self._title,
                    countdown,
                    can_talk,
                    self.taken,
                    self._progress(),
                )
            )

    def draw_soon(self) -> None:
        """Once for all the news that arrives together."""
        if self._send and not (self._due or self._tasks.has_timer("answer")):
            self._due = True
            self._tasks.start(self._draw_in_turn())

    def draw_with_the_answer(self) -> None:
        """Put off drawing until the table has answered a move, and has told the rivals of it."""
        self._due = False
        self._tasks.set_timer("answer", SECONDS_FOR_AN_ANSWER, self.draw_soon)

    def draw_if_changed(self) -> None:
        if self._due or self._tasks.has_timer("answer"):
            self.draw()

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.draw_soon()

    def redraw(self, page: Page) -> None:
        self.draw_soon()

    def apply_settings(self) -> None:
        self.draw_soon()

    def toast(self, text: str, *, warning: bool = False, seconds: float | None = None) -> None:
        self.send(Toast(text, warning, seconds))

    def clear_toasts(self) -> None:
        self.send(Signal("clear_toasts"))

    def open_chat(self) -> None:
        self.send(Signal("open_chat"))

    def play_sound(self, cue: str) -> None:
        # Delayed, so that the frames, which are more urgent, go first.
        self._tasks.set_timer(cue, SECONDS_UNTIL_A_SOUND, partial(self.send, PlaySound(cue)))

    def call_player(self, title: str, *, ring: bool) -> None:
        self._title = title
        if ring:
            self.send(Signal("ring"))

    def end(self, why: Problem | None = None, *, failed: bool = False) -> None:
        self._send_setup()
        self._ended(words.notice_of(why))

    def fail(self, error: Exception) -> None:
        crashes.write(error)
        self._ended(ShowNotice(PageNotice.CRASHED))

    async def _draw_in_turn(self) -> None:
        if rest := self.work.seconds_to_rest:
            await asyncio.sleep(rest)
        async with self._drawing:
            if self._due:
                self.draw()
                await asyncio.sleep(0)

    def _send_setup(self) -> None:
        visitor = self.visitor
        settings, hiding, language = setup = (
            visitor.settings,
            visitor.hiding_money,
            visitor.language.code,
        )
        if setup != self._setup:
            self._setup = setup
            self.send(
                Appearance(msgspec.structs.asdict(settings), hiding, language, words.labels())
            )

    def _progress(self) -> Progress | None:
        session = next((p.session for p in self.visitor.pages if isinstance(p, VisitPage)), None)
        return (
            Progress(session.game_id, session.moves_seen) if session and session.game_id else None
        )

    def _countdown(self) -> TimeLeft | None:
        table = next((page for page in self.visitor.pages if isinstance(page, TablePage)), None)
        if table is None or (clock := table.session.countdown) is None:
            return None
        self._follow_clock(table, _call(table))
        return TimeLeft(clock.number, round(table.session.seconds_left * 1000), clock.running)

    def _follow_clock(self, table: TablePage, call: object) -> None:
        """The page runs the clock by itself, but "Going once…" must be sent."""
        if _call(table) != call:
            self.draw_soon()
        elif call and table.session.seconds_left:
            look = partial(self._follow_clock, table, call)
            self._tasks.set_timer("clock", SECONDS_BETWEEN_LOOKS_AT_THE_CLOCK, look)


def _call(table: TablePage) -> object:
    clock = table.clock()
    return clock and (clock.call, clock.urgent, bool(clock.seconds))

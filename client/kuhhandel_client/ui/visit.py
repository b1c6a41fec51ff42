"""A stay at one table: which screen it calls for, and how it ends."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kuhhandel.protocol.codes import Parting
from kuhhandel.protocol.news import Goodbye, TableState, WholeRecord
from kuhhandel.protocol.requests import Leave, Start
from kuhhandel.rules import Over
from kuhhandel.text import TITLE_LENGTH
from kuhhandel_client.hosting import OwnTable
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Heard, Session
from kuhhandel_client.storage.seat_keeper import SeatKeeper
from kuhhandel_client.storage.tickets import Ticket
from kuhhandel_client.ui.screens import leaving
from kuhhandel_client.ui.screens.base import BaseScreen, News, SessionScreen
from kuhhandel_client.ui.screens.dialogs import Dialog, Question
from kuhhandel_client.ui.screens.lobby import LobbyScreen
from kuhhandel_client.ui.screens.result import ResultScreen
from kuhhandel_client.ui.table.screen import TableScreen
from kuhhandel_client.words import answers

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel

SECONDS_ON_THE_LAST_MOVE = 2.0
_PASSCODE = (Parting.PASSCODE_NEEDED, Parting.WRONG_PASSCODE)


class Visit:
    def __init__(
        self, app: "Kuhhandel", session: Session, ticket: Ticket, own: OwnTable | None
    ) -> None:
        self.app = app
        self.session = session
        self.hosting = own is not None
        self.solo = bool(own and not own.lan)
        self.first_time_host = bool(own and own.lan) and not app.storage.preferences.now.has_hosted
        # The table has closed, and only its result is left to look at.
        self.ended = False
        self.adjourned = False
        self._keeper = SeatKeeper(ticket)
        self._own = own
        self._screen: SessionScreen | None = None
        self._result_read: str | None = None
        self._lingering = False
        if self.first_time_host:
            app.storage.preferences.change(has_hosted=True)
        session.listeners += [self._keeper.hear, self._hear]
        self._worker = app.run_worker(self._attend())

    @property
    def table(self) -> TableState:
        assert self.session.table
        return self.session.table

    @property
    def connected(self) -> bool:
        return self.session.online and not self.adjourned

    @property
    def saw_the_end(self) -> bool:
        return bool(self.session.view and isinstance(self.session.view.phase, Over))

    def back_to_lobby(self) -> None:
        if self.solo and self.table.mine:
            self.session.send(Start())
        else:
            self._result_read = self.session.game_id
            self._show_right_screen()

    def ask_to_leave(self, then: Callable[[], object]) -> None:
        leaving.ask_to_leave(self, then)

    def give_up_seat(self) -> None:
        if self.connected and self.table.seat is not None:
            self.session.send(Leave())
            self._keeper.give_up()

    async def close(self) -> None:
        self.session.listeners.clear()
        self._worker.cancel()
        self._keeper.close()
        if self._own:
            await self._own.close()

    async def _attend(self) -> None:
        try:
            goodbye = await self.session.run()
            while await self._may_return(goodbye):
                goodbye = await self.session.run()
        except OSError:
            self.app.go_home(answers.unreachable())
            return
        self.ended = True
        if goodbye.reason == Parting.CLOSED and self._has_result:
            self._hear(goodbye)
        else:
            self.app.go_home(answers.parting(goodbye), failed=self.session.table is None)

    async def _may_return(self, goodbye: Goodbye) -> bool:
        # A browser guest's process ends with the host, so it cannot wait for its return.
        can_wait = self.session.table and not (self._own or self.app.is_web)
        if goodbye.reason == Parting.ADJOURNED and can_wait:
            self.adjourned = True
            self._hear(goodbye)
            wire = await self.session.route.reconnect(self.table.id)
            wire.close()
            return True
        if goodbye.reason == Parting.REMOVED and self._own:
            # Going home would close the table on everyone, so its host stays to watch.
            self.session.hello = replace(self.session.hello, watch=True)
            return True
        return goodbye.reason in _PASSCODE and await self._ask_passcode(goodbye)

    async def _ask_passcode(self, goodbye: Goodbye) -> bool:
        wrong = goodbye.reason == Parting.WRONG_PASSCODE
        text = _("That is not the passcode. Try again.") if wrong else _("Ask the host for it.")
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        give_up = partial(answer.set_result, "")
        self.app.push_screen(
            Question(_("Passcode"), text, answer.set_result, limit=TITLE_LENGTH, cancelled=give_up)
        )
        self.session.hello = replace(self.session.hello, passcode=await answer)
        return bool(self.session.hello.passcode)

    @property
    def _has_result(self) -> bool:
        return self.session.record is not None and self._result_read != self.session.game_id

    def _hear(self, heard: Heard) -> None:
        if isinstance(heard, TableState):
            self.adjourned = False
        if isinstance(heard, WholeRecord) and self.session.record:
            self._keep_record()
        if self.session.table:
            self._show_right_screen()
        if self._screen:
            self._screen.post_message(News(heard))
            top = self.app.screen_stack[-1]
            if isinstance(top, Dialog) and top.ready:
                top.call_later(top.redraw)

    def _keep_record(self) -> None:
        record = self.session.record
        assert record
        if not self.app.storage.keep_record(record.header, self.session.record_text):
            self.app.notify(_("Your copy of this game could not be saved."), severity="warning")
        seconds = SECONDS_ON_THE_LAST_MOVE * self.table.pace.stretch if self.saw_the_end else 0
        if seconds and isinstance(self._screen, TableScreen):
            self._lingering = True
            self._screen.set_timer(seconds, self._stop_lingering)

    def _stop_lingering(self) -> None:
        self._lingering = False
        self.app.call_later(self._show_right_screen)

    def _show_right_screen(self) -> None:
        record = self.session.record
        if self.table.playing and record is None:
            self._lingering = False
            if self.session.view:
                self._show(TableScreen, partial(TableScreen, self))
        elif record and self._has_result:
            if not self._lingering:
                self._show(ResultScreen, partial(ResultScreen, self, record))
        elif not self.table.playing:
            self._show(LobbyScreen, partial(LobbyScreen, self))

    def _show(self, kind: type[BaseScreen], make: Callable[[], SessionScreen]) -> None:
        if not isinstance(self._screen, kind) and self.app.visit is self:
            before, self._screen = self._screen, make()
            # Or the rest of a half-typed line would land on the new screen as commands.
            self._screen.unsent = before.chat.draft if before else None
            self.app.show(self._screen)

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
from kuhhandel_client.storage.tickets import Ticket
from kuhhandel_client.ui.choices import Choice
from kuhhandel_client.ui.screens.base import BaseScreen, News, SessionScreen
from kuhhandel_client.ui.screens.dialogs import Dialog, MenuDialog, Question
from kuhhandel_client.ui.screens.lobby import LobbyScreen
from kuhhandel_client.ui.screens.result import ResultScreen
from kuhhandel_client.ui.table.screen import TableScreen
from kuhhandel_client.words import answers

if TYPE_CHECKING:
    from kuhhandel_client.ui.app import Kuhhandel

SECONDS_ON_THE_LAST_MOVE = 2.0
_PASSCODE = (Parting.PASSCODE_NEEDED, Parting.WRONG_PASSCODE)
_SEAT_IS_KEPT = (Parting.ADJOURNED, Parting.REPLACED)


class Visit:
    def __init__(
        self, app: "Kuhhandel", session: Session, ticket: Ticket, own: OwnTable | None
    ) -> None:
        self.app = app
        self.session = session
        self.solo = bool(own and not own.lan)
        self.first_time_host = bool(own and own.lan) and not app.storage.preferences.now.has_hosted
        # The table has closed, and only its result is left to look at.
        self.ended = False
        self.adjourned = False
        self._ticket = ticket
        self._own = own
        self._screen: SessionScreen | None = None
        self._question: MenuDialog | None = None
        self._result_read: str | None = None
        self._lingering = False
        if self.first_time_host:
            app.storage.preferences.change(has_hosted=True)
        session.listeners.append(self._hear)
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
        """Ask first whenever a game, or other people, would notice."""
        table = self.session.table
        if table is None or self.ended or self.adjourned:
            then()
            return
        seated = table.playing and table.seat is not None
        company = any(p.id != table.you and not p.level for p in table.players + table.spectators)
        stay = Choice("k", _("Keep playing") if seated else _("Stay"), lambda: None)
        saved = _("The game is saved: you can continue it from the home screen.")
        saved = saved if table.saving else _("The game is not being saved!")
        if self.solo and table.playing:
            text = saved
            choices = [Choice("y", _("Leave"), then)]
        elif self._own and (company or table.playing):
            text = _("You are hosting: if you go, the table stops for everyone.")
            text += f" {saved}" * table.playing
            give_up = partial(self.session.send, Leave())
            choices = [
                *[Choice("b", _("Give my seat to a bot, and keep hosting"), give_up)] * seated,
                Choice("y", _("Stop the table"), then),
            ]
        elif seated:
            text = _("The game is still on.")
            choices = [
                Choice("y", _("Go, but keep my seat"), then),
                Choice(
                    "b",
                    _("Go for good: a bot takes my seat"),
                    partial(self._give_up, then),
                    self.connected,
                ),
            ]
        else:
            self._give_up(then)
            return
        if self._question not in self.app.screen_stack:
            self._question = MenuDialog(lambda: _("Leave?"), lambda: [stay, *choices], text)
            self.app.push_screen(self._question)

    async def close(self) -> None:
        self.session.listeners.clear()
        self._worker.cancel()
        self._ticket.release()
        if self._own:
            await self._own.close()

    def _give_up(self, then: Callable[[], object]) -> None:
        if self.table.seat is not None:
            self.session.send(Leave())
        if self.session.online:
            self._ticket.tear_up()
        then()

    async def _attend(self) -> None:
        try:
            goodbye = await self.session.run()
            while await self._may_return(goodbye):
                goodbye = await self.session.run()
        except OSError:
            self.app.go_home(answers.unreachable())
            return
        self.ended = True
        if goodbye.reason not in _SEAT_IS_KEPT:
            self._ticket.tear_up()
        if goodbye.reason == Parting.CLOSED and self._has_result:
            self._hear(goodbye)
        else:
            self.app.go_home(answers.parting(goodbye), failed=self.session.table is None)

    async def _may_return(self, goodbye: Goodbye) -> bool:
        if goodbye.reason == Parting.ADJOURNED and self.session.table and not self._own:
            self.adjourned = True
            self._hear(goodbye)
            wire = await self.session.route.reconnect(self.table.id)
            wire.close()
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
            self._screen = make()
            self.app.show(self._screen)

"""A stay at one table, and what the pages there have in common."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from kuhhandel.protocol.news import Profile, TableState, Told
from kuhhandel.protocol.requests import Leave, Say, Taunt
from kuhhandel.rules import Over
from kuhhandel.text import clean
from kuhhandel.text.problems import Problem
from kuhhandel_client.net.hosting import OwnTable
from kuhhandel_client.net.session import Heard, Session
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.visit.guide import Guide
from kuhhandel_client.play.visit.retelling import Retelling
from kuhhandel_client.storage.seat_keeper import SeatKeeper
from kuhhandel_client.storage.tickets import Ticket
from kuhhandel_client.words.taunts import taunts


class Visit:
    def __init__(
        self,
        visitor: Visitor,
        session: Session,
        ticket: Ticket,
        own: OwnTable | None = None,
        closed: Callable[[list[Problem]], object] = lambda _warnings: None,
    ) -> None:
        """`own` is the table, if this visitor opened it, and `closed` gets its save warnings."""
        self.visitor = visitor
        self.session = session
        self.own = own
        self.solo = bool(own and not own.lan)
        # Only in a lesson.
        self.guide: Guide | None = None
        # The character that each of its rivals plays, by name: the host takes them for guests.
        self.cast: dict[str, str] = {}
        self.first_time_host = bool(own and own.lan) and not visitor.settings.has_hosted
        # The table has closed, and only its result is left to look at.
        self.ended = False
        self.adjourned = False
        # Whether their own table is to stop when they go. It outlives a crash or a lost terminal.
        self.stops_table = False
        # Where their copy of the last game is, if anywhere.
        self.record_file: Path | None = None
        self.came_to_watch = session.hello.watch
        # Asked for, and not yet confirmed by the table.
        self.wanted_name = ""
        self._ticket = ticket
        self._closed = closed
        self._keeper = SeatKeeper(ticket, session)
        self._retelling = Retelling(session, self.cast)
        if self.first_time_host:
            visitor.storage.preferences.change(has_hosted=True)
        session.listeners.append(self._keeper.hear)
        session.listeners.append(self._keep_new_name)

    @property
    def table(self) -> TableState:
        return self._retelling.table()

    @property
    def me(self) -> Profile:
        table = self.table
        return table.member(table.you) or Profile(table.you or 0, self.session.hello.name)

    @property
    def story(self) -> list[Told]:
        return self._retelling.story(remarks=self.visitor.settings.remarks)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.table.players]

    @property
    def simple(self) -> bool:
        """The lesson teaches the full view, and a spectator has nothing to decide."""
        return self.visitor.settings.simple_view and not self.guide and self.table.seat is not None

    @property
    def has_hints(self) -> bool:
        return not self.guide if self.solo else self.me.hints and self.table.seat is not None

    @property
    def connected(self) -> bool:
        return self.session.online and not self.adjourned

    @property
    def saw_the_end(self) -> bool:
        return bool(self.session.view and isinstance(self.session.view.phase, Over))

    def can_return(self) -> bool:
        """Whether their seat's ticket is on disk."""
        return self.solo or self._keeper.can_return()

    def keep_record(self) -> None:
        if (record := self.session.record) and not self.visitor.in_browser:
            storage = self.visitor.storage
            self.record_file = storage.save_record(record.header, self.session.record_text)

    def give_up_seat(self) -> None:
        if self.connected and self.table.seat is not None:
            self.session.send(Leave())
            self._keeper.give_up()

    async def close(self) -> None:
        self.session.listeners.clear()
        self._keeper.close()
        if self.own:
            self._closed(await (self.own.close() if self.stops_table else self.own.leave()))

    def _keep_new_name(self, heard: Heard) -> None:
        if isinstance(heard, TableState) and self.wanted_name == self.me.name:
            name, self.wanted_name = self.wanted_name, ""
            self._ticket.name = name
            self._keeper.can_return()
            self.session.hello = replace(self.session.hello, name=name)
            self.visitor.change_settings(name=name)


class VisitPage(Page):
    """The lobby, the table or the result. Each has a chat line, and ignores stray typing."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.visitor)
        self.visit = visit
        self.session = visit.session

    def hear(self, heard: Heard) -> None:
        """The session has taken this in, and the page is about to be drawn again."""

    def say(self, text: str) -> None:
        """A taunt goes as its number, so that everyone reads it in their own language."""
        if text in (phrases := taunts()):
            self.session.send(Taunt(phrases.index(text)))
        elif clean(text):
            self.session.send(Say(text))

    def typed_astray(self) -> None:
        """Keys are being ignored, because they look like a sentence."""

    def _answer(self, key: str, otherwise: Callable[[str], bool]) -> bool:
        guard = self.visitor.guard
        if guard.in_a_sentence:
            self.typed_astray()
        elif not (guard.carried_over or super()._answer(key, otherwise)):
            guard.meant_nothing()
            return False
        return True

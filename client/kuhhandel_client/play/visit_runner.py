"""Running a visit: staying connected, showing the page that the table calls for, and ending."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from kuhhandel.protocol.codes import GoodbyeReason, Happening
from kuhhandel.protocol.news import Goodbye, Notice, Story, TableState, Told, WholeRecord
from kuhhandel.protocol.requests import Reading, Start
from kuhhandel.system.interfaces import confinement, offline
from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Connectivity, Heard
from kuhhandel_client.net.trust import KeyChanged
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.play.core.dialogs import Dialog
from kuhhandel_client.play.core.tasks import Tasks
from kuhhandel_client.play.lobby.page import LobbyPage
from kuhhandel_client.play.result import ResultPage
from kuhhandel_client.play.review.charts import ChartsPage
from kuhhandel_client.play.review.page import ReviewPage
from kuhhandel_client.play.table.page import TablePage
from kuhhandel_client.play.visit import doubts, leaving, unsaved
from kuhhandel_client.play.visit.claiming import ClaimDialogs
from kuhhandel_client.play.visit.visit import Visit, VisitPage
from kuhhandel_client.words import answers
from kuhhandel_client.words.narration import narrate

SECONDS_ON_THE_LAST_MOVE = 2.0
_SECONDS_TO_NOTICE = 15
_PASSCODE = (GoodbyeReason.PASSCODE_NEEDED, GoodbyeReason.WRONG_PASSCODE)
_LAST_MOVE = "last move"


class VisitRunner:
    def __init__(self, visit: Visit, move_to: Callable[[Nearby], object]) -> None:
        self.visit = visit
        self._move_to = move_to
        self._table_offered: str | None = None
        self._visitor, self._session = visit.visitor, visit.session
        self._page: VisitPage | None = None
        # The ids of the game that the page was made for, and of the one whose result was left.
        self._game_shown: str | None = None
        self._result_read: str | None = None
        self._address_gone = False
        # As the table last heard it.
        self._reading = False
        self._claims = ClaimDialogs(visit)
        self._gone_back: Notice | None = None
        self._tasks = Tasks(self._visitor.display.fail)
        self._session.listeners.append(self._hear)
        self._tasks.start(self._attend())

    def ask_to_leave(self, then: Callable[[], object], *, quitting: bool = False) -> None:
        leaving.ask_to_leave(self.visit, then, quitting=quitting)

    def follow_pages(self) -> None:
        """Tell the table whether this player is still with the last game."""
        after_a_game = ResultPage | ReviewPage | ChartsPage
        reading = any(isinstance(page, after_a_game) for page in self._visitor.pages)
        if reading != self._reading and self._session.online and not self.visit.solo:
            self._reading = reading
            self._session.send(Reading(reading))

    async def close(self) -> None:
        self._tasks.cancel()
        await self.visit.close()

    async def _attend(self) -> None:
        try:
            goodbye = await self._stay()
            while await self._may_return(goodbye):
                goodbye = await self._stay()
        except Problem as problem:
            self._visitor.go_home(problem)
            return
        except OSError:
            # A table of their own says for itself what became of it.
            self._visitor.go_home(None if self.visit.own and self._page else answers.unreachable())
            return
        self.visit.ended = True
        self.visit.stops_table = goodbye.reason in (GoodbyeReason.CLOSED, GoodbyeReason.ADJOURNED)
        if goodbye.reason == GoodbyeReason.CLOSED and self._has_result:
            self._hear(goodbye)
        else:
            self._visitor.go_home(answers.goodbye(goodbye), failed=self._session.table is None)

    async def _stay(self) -> Goodbye:
        while True:
            try:
                return await self._session.run()
            except KeyChanged as changed:
                if not await doubts.trusts_new_key(self._visitor):
                    raise
                self._session.host_key = changed.key

    async def _may_return(self, goodbye: Goodbye) -> bool:
        visit, session = self.visit, self._session
        # A browser guest is served by the host, so cannot wait here for its return.
        can_wait = session.table and not (visit.own or self._visitor.in_browser)
        if goodbye.reason == GoodbyeReason.ADJOURNED and can_wait:
            visit.adjourned = True
            self._hear(goodbye)
            return True
        if goodbye.reason == GoodbyeReason.REMOVED and visit.own:
            # Its host stays to watch, and so can still stop it.
            session.hello = replace(session.hello, watch=True)
            return True
        if goodbye.reason == GoodbyeReason.REPLACED:
            take_back = await doubts.wants_seat_back(self._visitor)
            session.hello = replace(session.hello, take_back=take_back)
            return take_back
        if goodbye.reason not in _PASSCODE:
            return False
        wrong = goodbye.reason == GoodbyeReason.WRONG_PASSCODE
        passcode = await doubts.ask_passcode(self._visitor, was_wrong=wrong)
        session.hello = replace(session.hello, passcode=passcode)
        return bool(passcode)

    @property
    def _has_result(self) -> bool:
        return self._session.record is not None and self._result_read != self._session.game_id

    def _hear(self, heard: Heard) -> None:
        if isinstance(heard, TableState):
            self.visit.adjourned = False
            self._withdraw_offer()
            self._reading = self.visit.me.reading
        if isinstance(heard, Nearby) and heard.listing.id != self._table_offered:
            self._withdraw_offer()
            self._table_offered = heard.listing.id
            self._visitor.open(doubts.AnotherTableDialog(self._visitor, heard, self._move_to))
        if heard is Connectivity.LOST or isinstance(heard, TableState):
            self._check_address()
        if isinstance(heard, WholeRecord) and self._session.record:
            self._keep_record()
        if self._session.table:
            self._show_right_page()
        if isinstance(heard, Notice | Story):
            self._tell_if_gone_back(heard.told if isinstance(heard, Story) else [heard])
        if self._page:
            self._page.hear(heard)
            self._page.changed()
            self._claims.follow()
            self.follow_pages()
            if isinstance(front := self._visitor.pages[-1], Dialog):
                front.changed()

    def _tell_if_gone_back(self, told: Sequence[Told]) -> None:
        notices = [t for t in told if isinstance(t, Notice) and t.what == Happening.WENT_BACK]
        if notices and notices[-1] != self._gone_back:
            self._gone_back = notices[-1]
            text = str(narrate(notices[-1], []))
            self._visitor.display.toast(text, warning=True, seconds=_SECONDS_TO_NOTICE)

    def _withdraw_offer(self) -> None:
        self._table_offered = None
        for page in self._visitor.pages:
            if isinstance(page, doubts.AnotherTableDialog):
                page.close()

    def _check_address(self) -> None:
        """Tell a host once when the address that --interface named has gone."""
        address = confinement() if self.visit.own and not self.visit.solo else None
        suspect = not (self._session.online and self.visit.table.addresses)
        gone = bool(address and suspect and offline())
        if gone and not self._address_gone:
            text = _("This machine does not have the address {address} now: nobody can join.")
            self._visitor.display.toast(text.format(address=address), warning=True, seconds=30)
        self._address_gone = gone

    def _keep_record(self) -> None:
        visit = self.visit
        visit.keep_record()
        if visit.record_file is None and not self._visitor.in_browser:
            lost = _("Your copy of this game could not be saved.")
            self._visitor.display.toast(lost, warning=True)
        seconds = SECONDS_ON_THE_LAST_MOVE * visit.table.pace.stretch if visit.saw_the_end else 0
        if seconds and isinstance(self._page, TablePage):
            self._tasks.set_timer(_LAST_MOVE, seconds, self._show_right_page)

    def _play_again(self) -> None:
        if self.visit.solo and self.visit.table.mine:
            self._session.send(Start())
        else:
            self._result_read = self._session.game_id
            self._show_right_page()

    def _return_to_result(self) -> None:
        self._result_read = None
        self._show_right_page()

    def _show_right_page(self) -> None:
        visit, record = self.visit, self._session.record
        if visit.table.playing and record is None:
            self._tasks.stop_timer(_LAST_MOVE)
            if self._session.view:
                self._show(TablePage, partial(TablePage, visit))
        elif record and self._has_result:
            if not self._tasks.has_timer(_LAST_MOVE):
                self._show(ResultPage, partial(ResultPage, visit, record, self._play_again))
        elif not visit.table.playing:
            self._show(LobbyPage, partial(LobbyPage, visit, self._return_to_result))

    def _show(self, kind: type[VisitPage], make: Callable[[], VisitPage]) -> None:
        # Whoever was cut off may go from one game straight into the next.
        other_game = kind is TablePage and self._game_shown != self._session.game_id
        if (other_game or not isinstance(self._page, kind)) and self._visitor.visit is self:
            # Somebody else's "Play again" must not close a review that is being read.
            reading = [p for p in self._visitor.pages if isinstance(p, ReviewPage | ChartsPage)]
            self._page, self._game_shown = make(), self._session.game_id
            self._visitor.show(self._page)
            for page in reading:
                self._visitor.open(page)
            # The review says so on a button, which this would cover.
            if kind is TablePage and isinstance(self._visitor.pages[-1], ChartsPage):
                begun = _("The next game has begun. Go back to join it.")
                self._visitor.display.toast(begun, warning=True, seconds=_SECONDS_TO_NOTICE)
            if kind is TablePage:
                unsaved.warn_of_ticket(self.visit)

"""A visit to one table: what it has told us so far, over however many connections it takes."""

import asyncio
import time
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from msgspec.structs import replace

from kuhhandel import protocol, record
from kuhhandel.protocol import version1
from kuhhandel.protocol.codes import Parting
from kuhhandel.protocol.news import (
    Countdown,
    Goodbye,
    News,
    Notice,
    Refused,
    Said,
    Story,
    TableState,
    Told,
    Update,
    WholeRecord,
)
from kuhhandel.protocol.requests import Hello, Play, Request
from kuhhandel.rules import Bid, Bidding, Event, Move, Over, Pass, View, view_for
from kuhhandel.text.problems import Problem
from kuhhandel_client.net.routes import SECONDS_BETWEEN_TRIES, Route
from kuhhandel_client.net.sanity import makes_sense
from kuhhandel_client.net.wire import Wire

# The host hung up on a connection, not on the player.
_PASSING = (Parting.TOO_FAST, Parting.NO_HELLO)
# The first Hello may have won a seat and lost the answer, so it is worth saying again.
FIRST_TRIES = 3
SECONDS_TO_BE_LET_IN = 10
# A host that sends nonsense on this many brief connections in a row will never do better.
MOST_NONSENSE = 3
SECONDS_OF_A_BRIEF_CONNECTION = 10
# Far more than a host ever remembers.
MOST_TOLD = 250_000


class Line(Enum):
    LOST = auto()
    RESTORED = auto()


Heard: TypeAlias = News | Line


class Session:
    def __init__(
        self,
        route: Route,
        token: str,
        name: str,
        *,
        passcode: str = "",
        watch: bool = False,
        bot: bool = False,
    ) -> None:
        self.route = route
        self.hello = Hello(protocol.VERSION, token, name, passcode, watch, bot)
        self.listeners: list[Callable[[Heard], None]] = []
        self.online = False
        # Of the protocol, as spoken with this table: the lower of its host's and ours.
        self.version = protocol.VERSION
        self.table: TableState | None = None
        self.game_id: str | None = None
        self.told: list[Told] = []
        self.view: View | None = None
        self.countdown: Countdown | None = None
        # Of the game that has just ended.
        self.record: record.Record | None = None
        self.record_text = ""
        self._counted_at = 0.0
        self._wire: Wire | None = None
        self._goodbye: Goodbye | None = None
        self._unconfirmed: Play | None = None
        self._resend = False
        self._change = asyncio.Event()

    @property
    def seconds_left(self) -> float:
        if self.countdown is None:
            return 0.0
        passed = time.monotonic() - self._counted_at if self.countdown.running else 0.0
        return max(0.0, self.countdown.left / 1000 - passed)

    @property
    def events(self) -> list[Event]:
        return [told for told in self.told if not isinstance(told, Said | Notice)]

    async def run(self) -> Goodbye:
        """Stay at the table until it says goodbye. Raises OSError if it never answers."""
        wire = await self.route.connect()
        tries = nonsense = 0
        while True:
            began = time.monotonic()
            await self._attend(wire)
            tries += 1
            brief = time.monotonic() - began < SECONDS_OF_A_BRIEF_CONNECTION
            nonsense = nonsense + 1 if wire.brought_nonsense and brief else 0
            if self.table and nonsense == MOST_NONSENSE:
                self._goodbye = Goodbye(Parting.OLDER_CLIENT, wire.listing.version)
                self._tell(self._goodbye)
            patient = self.table is not None or tries < FIRST_TRIES
            if self._goodbye and not (patient and self._goodbye.reason in _PASSING):
                return self._goodbye
            if not patient:
                raise ConnectionAbortedError("the table hung up")
            if self.online:
                self.online = False
                self._tell(Line.LOST)
            # However a connection ends, a broken host is not hammered.
            await asyncio.sleep(began + SECONDS_BETWEEN_TRIES - time.monotonic())
            async with asyncio.timeout(None if self.table else SECONDS_TO_BE_LET_IN):
                # A lobby may come back as a new table; a game must be the same one.
                same = self.table.id if self.table and self.table.playing else None
                wire = await self.route.reconnect(same)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for news that makes the condition hold."""
        while not condition():
            self._change.clear()
            await self._change.wait()

    def can_send(self, kind: type[Request]) -> bool:
        """Whether the table's host knows such a request."""
        return self.version > 1 or kind not in version1.NEW_REQUESTS

    def send(self, request: Request) -> None:
        # A host hangs up on a request that it does not know.
        if self._wire and self.can_send(type(request)):
            self._wire.send(request)

    def play(self, move: Move, view: View) -> None:
        """Answer the view that the player was looking at, which may no longer be the latest."""
        price = view.phase.price if isinstance(view.phase, Bidding) else 0
        self._unconfirmed = Play(view.prompt_id, move, price)
        # While the line is down it waits, with any move that the old connection swallowed.
        self._resend = not self.online
        if self.online:
            self.send(self._unconfirmed)

    async def _attend(self, wire: Wire) -> None:
        self._wire, self._goodbye, self._resend = wire, None, True
        wire.on_news = self._hear
        # Asked anew each time: a host may be upgraded between two sittings of one game.
        self.version = max(1, min(self.hello.version, wire.listing.version))
        wire.send(replace(self.hello, version=self.version))

        def give_up() -> None:
            if not self.online:
                wire.abort()

        ignored = asyncio.get_running_loop().call_later(SECONDS_TO_BE_LET_IN, give_up)
        try:
            await wire.keep_alive()
        finally:
            ignored.cancel()
            self._wire = None
            wire.close()

    def _hear(self, news: News) -> None:
        if not makes_sense(news, self.table) or self._is_endless(news):
            assert self._wire
            self._wire.reject()
            return
        restored = isinstance(news, TableState) and self.table is not None and not self.online
        match news:
            case TableState():
                if self.table and len(self.table.players) != len(news.players):
                    self.view = None
                self.table, self.online = news, True
                # A host forgets a spectator whose line drops, and would seat them on their return.
                self.hello = replace(self.hello, watch=news.seat is None)
            case Story(game, told):
                if game != self.game_id:
                    self.view = self.record = self._unconfirmed = None
                self.game_id, self.told = game, list(told)
            case Update(view, events, countdown):
                self.view, self.countdown, self._counted_at = view, countdown, time.monotonic()
                self.told += events
                self._follow_up(view)
            case Said() | Notice():
                self.told.append(news)
            case Refused():
                self._unconfirmed = None
            case WholeRecord(text):
                self._keep(text)
            case Goodbye():
                assert self._wire
                self._goodbye = news
                self._wire.close()
        self._tell(news)
        if restored:
            self._tell(Line.RESTORED)

    def _is_endless(self, news: News) -> bool:
        return len(self.told) > MOST_TOLD and isinstance(news, Update | Said | Notice)

    def _follow_up(self, view: View) -> None:
        """Send again a move that the old connection swallowed."""
        if self._unconfirmed and not _still_open(self._unconfirmed, view):
            self._unconfirmed = None
        if self.table and self.table.hold:
            return  # A resumed game would refuse it until everyone is back.
        if self._resend and self._unconfirmed:
            self.send(self._unconfirmed)
        self._resend = False

    def _keep(self, text: str) -> None:
        try:
            whole = record.parse(text)
            game = whole.outcome()
        except Problem:
            return
        self.record, self.record_text = whole, text
        # It ended while we were away, so the last view still asks for a move.
        view = self.view
        if view and len(view.herds) == len(game.seats) and not isinstance(view.phase, Over):
            self.view, self.countdown, self._unconfirmed = view_for(game, view.seat), None, None

    def _tell(self, heard: Heard) -> None:
        for listener in list(self.listeners):
            listener(heard)
        self._change.set()


def _still_open(play: Play, view: View) -> bool:
    if play.prompt_id != view.prompt_id:
        return False
    match play.move, view.phase:
        case Bid(amount), Bidding(price=price):
            return amount > price
        case Pass(), Bidding(price=price, passes=passes):
            return price == play.price and (view.seat is None or passes.get(view.seat) != price)
    return True

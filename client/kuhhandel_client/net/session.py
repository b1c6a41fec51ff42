"""A visit to one table: news in and moves out, over however many connections it takes."""

import asyncio
import secrets
import time
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from msgspec.structs import replace

from kuhhandel import protocol
from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import (
    Goodbye,
    News,
    Notice,
    Refused,
    Said,
    Story,
    TableState,
    Update,
    WholeRecord,
)
from kuhhandel.protocol.requests import Hello, Play, Request, TimeUp
from kuhhandel.rules import Move, View
from kuhhandel_client.net.mirror import TableMirror
from kuhhandel_client.net.pending import NotCounted, PendingMoves
from kuhhandel_client.net.routes import SECONDS_BETWEEN_TRIES, Route
from kuhhandel_client.net.sanity import makes_sense
from kuhhandel_client.net.stalls import StallWatch
from kuhhandel_client.net.trust import check_host
from kuhhandel_client.net.wire import Nearby, Wire

# The host hung up on a connection, not on the player.
_PASSING = (GoodbyeReason.TOO_FAST, GoodbyeReason.NO_HELLO)
# The first Hello may have won a seat and lost the answer, so it is worth saying again.
FIRST_TRIES = 3
SECONDS_TO_BE_LET_IN = 10
# A host that sends nonsense on this many brief connections in a row will never do better.
MOST_NONSENSE = 3
SECONDS_OF_A_BRIEF_CONNECTION = 10
# Far more than a host ever remembers.
MOST_TOLD = 250_000
# A screen shows the clock a frame late, and a key takes a moment to arrive.
SECONDS_OF_SCREEN_LAG = 0.04


class Connectivity(Enum):
    LOST = auto()
    RESTORED = auto()
    # Still connected, but nothing is getting through. UNSTALLED or LOST follows.
    STALLED = auto()
    UNSTALLED = auto()


# A Nearby is another table, found in the place of ours while we try to reconnect.
Heard: TypeAlias = News | Connectivity | NotCounted | Nearby


class Session(TableMirror):
    def __init__(
        self,
        route: Route,
        token: str,
        name: str,
        *,
        host_key: str = "",
        passcode: str = "",
        watch: bool = False,
        bot: bool = False,
        remote_screen: bool = False,
    ) -> None:
        """With `remote_screen`, calling `confirm_time_up` is left to the caller."""
        super().__init__()
        self.route = route
        # The only one that is sent the token and passcode. If empty, the first that answers.
        self.host_key = host_key
        self.hello = Hello(
            protocol.VERSION, token, name, passcode, watch, bot, confirms_time_up=True
        )
        self.listeners: list[Callable[[Heard], None]] = []
        self._run, self._attempts = secrets.randbits(31), 0
        self.online = False
        self._wire: Wire | None = None
        self._goodbye: Goodbye | None = None
        self._pending = PendingMoves()
        self._stalls = StallWatch(self._tell_of_stall)
        self._remote_screen = remote_screen
        self._time_up: asyncio.TimerHandle | None = None
        # Whether this connection has brought a view yet. Until then, moves wait.
        self._caught_up = False
        self._change = asyncio.Event()

    @property
    def stalled(self) -> bool:
        return self._stalls.stalled

    @property
    def unanswered(self) -> list[Move]:
        """The player's moves that are on their way, oldest first."""
        return self._pending.moves

    async def run(self) -> Goodbye:
        """Stay at the table until it says goodbye.

        Raises OSError if it never answers, and what `check_host` raises.
        """
        wire = await (self.route.reconnect(self._tell) if self.table else self.route.connect())
        tries = nonsense = 0
        while True:
            began = time.monotonic()
            await self._attend(wire)
            tries += 1
            brief = time.monotonic() - began < SECONDS_OF_A_BRIEF_CONNECTION
            nonsense = nonsense + 1 if wire.brought_nonsense and brief else 0
            if self.table and nonsense == MOST_NONSENSE:
                self._goodbye = Goodbye(GoodbyeReason.MALFORMED)
                self._tell(self._goodbye)
            patient = self.table is not None or tries < FIRST_TRIES
            if self._goodbye and not (patient and self._goodbye.reason in _PASSING):
                return self._goodbye
            if not patient:
                raise ConnectionAbortedError("the table hung up")
            if self.online:
                self.online = False
                self._tell(Connectivity.LOST)
            # However a connection ends, a broken host is not hammered.
            await asyncio.sleep(began + SECONDS_BETWEEN_TRIES - time.monotonic())
            async with asyncio.timeout(None if self.table else SECONDS_TO_BE_LET_IN):
                wire = await self.route.reconnect(self._tell)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for news that makes the condition hold."""
        while not condition():
            self._change.clear()
            await self._change.wait()

    def send(self, request: Request) -> None:
        if self._wire:
            self._wire.send(request)

    def play(self, move: Move, view: View) -> None:
        """Answer the view that the player was looking at, which may no longer be the latest.

        The move outlives a lost connection. If it does not count, listeners hear NotCounted.
        """
        self._pending.add(Play(view.prompt_id, move, view.phase.price_to_beat), view.seat)
        if self._caught_up:
            self._send_moves()
            self._expect_answers()

    def confirm_time_up(self, number: int) -> None:
        """Tell the host that the countdown with this number has run out on the player's screen.

        The hammer waits for this, for six seconds at most. A remote screen reports it after
        every countdown that it was sent reaches zero, in order with the player's presses.
        """
        if self._caught_up and self.view and self.view.prompt:
            self.send(TimeUp(number))

    async def _attend(self, wire: Wire) -> None:
        self._goodbye = None
        try:
            self.host_key = await check_host(wire, self.host_key)
        except BaseException as error:
            wire.abort()
            if isinstance(error, OSError):
                return
            raise
        self._wire = wire
        wire.on_news, wire.on_bytes = self._hear, self._stalls.heard
        returning = self.table is not None
        wire.send(replace(self.hello, run=self._run, attempt=self._attempts, returning=returning))
        self._attempts += 1

        def give_up() -> None:
            if not self.online:
                wire.abort()

        ignored = asyncio.get_running_loop().call_later(SECONDS_TO_BE_LET_IN, give_up)
        try:
            await wire.keep_alive()
        finally:
            ignored.cancel()
            self._wire, self._caught_up = None, False
            self._pending.connection_lost()
            self._stalls.stop()
            self._stop_timing()
            wire.close()

    def _hear(self, news: News) -> None:
        if not makes_sense(news, self.table) or self._is_endless(news):
            assert self._wire
            self._wire.reject()
            return
        restored = isinstance(news, TableState) and self.table is not None and not self.online
        lost = self._pending.end_game() if self._is_new_game(news) else []
        self._apply(news)
        match news:
            case Update():
                self._caught_up = True
                self._pending.acknowledge(news.counted)
                # A resumed game would refuse a move that can still be made until everyone is back.
                self._send_moves(news.view if self.table and self.table.hold else None)
                self._time_the_clock()
            case TableState():
                self.online = True
                # A host forgets a spectator whose line drops, and would seat them on their return.
                self.hello = replace(self.hello, watch=news.seat is None, take_back=False)
            case Refused():
                lost = self._pending.refuse(news, self.view)
            case WholeRecord() if self.record and self.unanswered:
                lost = self._pending.end_game(self.record.moves)
            case Goodbye():
                assert self._wire
                self._goodbye = news
                self.online = self.online and news.reason != GoodbyeReason.REPLACED
                self._wire.close()
        self._expect_answers()
        self._tell(news)
        for each in lost:
            self._tell(each)
        if restored:
            self._tell(Connectivity.RESTORED)

    def _is_new_game(self, news: News) -> bool:
        return isinstance(news, Story) and news.game != self.game_id

    def _is_endless(self, news: News) -> bool:
        return len(self.told) > MOST_TOLD and isinstance(news, Update | Said | Notice)

    def _send_moves(self, unless_open_in: View | None = None) -> None:
        for play in self._pending.take_unsent(unless_open_in):
            self.send(play)

    def _expect_answers(self) -> None:
        # During a held moment the host keeps a move, and answers when it is over.
        self._stalls.expect_answer(None if self.held else self._pending.oldest_sent)

    def _time_the_clock(self) -> None:
        self._stop_timing()
        clock = self.countdown
        if clock and clock.number and (clock.running or not clock.left) and not self._remote_screen:
            self._time_up = asyncio.get_running_loop().call_later(
                clock.left / 1000 + SECONDS_OF_SCREEN_LAG, self.confirm_time_up, clock.number
            )

    def _stop_timing(self) -> None:
        if self._time_up:
            self._time_up.cancel()

    def _tell_of_stall(self) -> None:
        self._tell(Connectivity.STALLED if self.stalled else Connectivity.UNSTALLED)

    def _tell(self, heard: Heard) -> None:
        for listener in list(self.listeners):
            listener(heard)
        self._change.set()

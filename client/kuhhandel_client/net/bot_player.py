"""A bot at someone else's table, over the same connection as a person."""

import asyncio
from collections.abc import Hashable
from random import Random

from kuhhandel.bots import Bot, speaking
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import Refused, Story, Update, WholeRecord
from kuhhandel.rules import Bid, MayBid, Move, Reason, View
from kuhhandel_client.net.session import Heard, Session

# Losing a race to another bidder, or to a pause, is no fault of the bot's.
_BAD_LUCK = (Denial.STALE, Denial.PAUSED, Denial.NO_GAME, Reason.TOO_LOW, Reason.GAME_OVER)


class BotFailed(Exception):
    """The bot raised an exception, which is then the cause, or made an illegal move."""

    def __init__(self, view: View | None, move: Move | None = None, why: str = "") -> None:
        super().__init__(view, move, why)
        self.view, self.move, self.why = view, move, why


class BotPlayer:
    def __init__(self, session: Session, level: type[Bot], random: Random) -> None:
        self._session = session
        self._level = level
        self._random = random
        self._bot: Bot | None = None
        self._asked: Hashable = None
        self._move: Move | None = None
        self._thinking: asyncio.TimerHandle | None = None
        # Set when the game is over, or to BotFailed.
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        session.listeners.append(self._hear)

    def _hear(self, heard: Heard) -> None:
        if self.done.done():
            return
        match heard:
            case Story():
                self._bot = None
                self._stop_thinking()
            case Update():
                try:
                    self._follow(heard)
                except Exception as error:
                    self._fail(BotFailed(heard.view), error)
            case Refused(reason) if reason not in _BAD_LUCK:
                self._fail(BotFailed(self._session.view, self._move, reason))
            case WholeRecord():
                self.done.set_result(None)

    def _follow(self, update: Update) -> None:
        view, table = update.view, self._session.table
        if view.seat is None or table is None:
            return
        unheard = update.events if self._bot else self._session.events
        self._bot = self._bot or self._level(view.seat, len(view.herds), self._random)
        for event in unheard:
            self._bot.observe(event)
        question = speaking.question(view.prompt_id, view.phase)
        held = table.hold or update.held
        if held or not speaking.is_asked(view.seat, view.phase, view.turn, table.pace):
            self._stop_thinking()
        elif (question, table.pace) != self._asked:
            self._stop_thinking()
            self._asked = question, table.pace
            seconds = speaking.thinking_time(view, table.pace, self._random)
            self._thinking = asyncio.get_running_loop().call_later(seconds, self._speak)

    def _speak(self) -> None:
        view, table = self._session.view, self._session.table
        if not (self._bot and view and table and view.prompt and view.seat is not None):
            return
        try:
            self._move = move = self._bot.decide(view)
            if _is_underbid(move, view):
                self._fail(BotFailed(view, move, Reason.TOO_LOW))
            elif speaking.is_worth_saying(view.seat, move, view.phase, table.pace):
                self._session.play(move, view)
        except Exception as error:
            self._fail(BotFailed(view), error)

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking = self._asked = None

    def _fail(self, failure: BotFailed, cause: Exception | None = None) -> None:
        failure.__cause__ = cause
        if not self.done.done():
            self.done.set_exception(failure)


def _is_underbid(move: Move, view: View) -> bool:
    """The host's refusal would look like a lost race, and the table would wait for ever."""
    prompt = view.prompt
    return isinstance(move, Bid) and isinstance(prompt, MayBid) and move.amount < prompt.least

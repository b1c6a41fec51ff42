"""The bots that the host runs: for their own seats, as stand-ins, and when time runs out."""

import logging
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from kuhhandel import rules
from kuhhandel.bots import LEVELS, Bot, Normal, speaking
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import Auction, Event, Game, Move, Seat
from kuhhandel_server.deck import draw
from kuhhandel_server.room import Room
from kuhhandel_server.timing import Alarm, Time

log = logging.getLogger(__name__)


def _report(error: Exception) -> None:
    """A fault in a bot must not stall the evening. Its message stays out: it may name cards."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("A bot failed with %s\n%s", type(error).__name__, where)


class Crew:
    def __init__(self, room: Room, time: Time, random: Random, level: str) -> None:
        self._room = room
        self._random = random
        self._level = level
        self._bots: dict[Seat, Bot] = {}
        self._alarms = [Alarm(time) for _ in room.seating.players]

    def observe(self, events: Sequence[Event]) -> None:
        for seat, bot in list(self._bots.items()):
            try:
                for event in rules.seen_by(seat, events):
                    bot.observe(event)
            except Exception as error:
                _report(error)
                del self._bots[seat]

    def follow(self, game: Game, pace: Pace, wake: Callable[[Seat], None]) -> None:
        """Wake each bot that is being asked something, after a human moment."""
        for seat in (*game.clockwise_from(game.turn), game.turn):
            ours = self._room.seating.players[seat].played_by_host
            if ours and speaking.is_asked(seat, game.phase, game.turn, pace):
                occasion = speaking.question(game.prompt_id, game.phase), pace
                seconds = speaking.thinking_time(game.phase, pace, self._random)
                self._alarms[seat].set(occasion, seconds, partial(wake, seat))
            else:
                self._alarms[seat].clear()

    def rest(self) -> None:
        for alarm in self._alarms:
            alarm.clear()

    def decide(self, game: Game, seat: Seat) -> Move:
        view = rules.view_for(game, seat)
        try:
            move = self._bot(game, seat).decide(view)
            tried = Auction(draw(game, self._random)) if isinstance(move, Auction) else move
            rules.play(game, seat, tried)
        except Exception as error:
            _report(error)
            return Normal(seat, len(game.seats), self._random).decide(view)
        return move

    def _bot(self, game: Game, seat: Seat) -> Bot:
        if seat not in self._bots:
            level = LEVELS.get(self._room.seating.players[seat].level or self._level, Normal)
            bot = level(seat, len(game.seats), Random(self._random.getrandbits(64)))
            for event in self._room.events_for(seat):
                bot.observe(event)
            self._bots[seat] = bot
        return self._bots[seat]

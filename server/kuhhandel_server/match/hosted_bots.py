"""The bots that the host runs: for their own seats, as stand-ins, and when time runs out."""

import logging
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from kuhhandel import rules
from kuhhandel.bots import LEVELS, Bot, Normal, speaking
from kuhhandel.bots.loading import create
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import ClockKind, Event, Game, Move, Seat
from kuhhandel_server.match.deck import draw
from kuhhandel_server.people.member import Member
from kuhhandel_server.timing import Alarm, Time

log = logging.getLogger(__name__)


def _report(error: Exception) -> None:
    """Log where a bot failed, but not the error's message, which may name its cards."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("A bot failed with %s\n%s", type(error).__name__, where)


class HostedBots:
    def __init__(
        self, players: list[Member], events: Sequence[Event], time: Time, random: Random, level: str
    ) -> None:
        self._players = players
        # For a bot that starts in mid-game. Each is shown only what its seat saw.
        self._events = list(events)
        self._random = random
        self._level = level
        self._bots: dict[Seat, Bot] = {}
        self._alarms = [Alarm(time) for _ in players]

    def observe(self, events: Sequence[Event]) -> None:
        self._events += events
        for seat, bot in list(self._bots.items()):
            try:
                for event in rules.seen_by(seat, events):
                    bot.observe(event)
            except Exception as error:
                _report(error)
                del self._bots[seat]

    def follow(self, game: Game, pace: Pace, wake: Callable[[Seat], None]) -> None:
        """Call `wake` for each bot that is asked something, once its thinking time is up."""
        if not any(each.played_by_host for each in self._players):
            self.stop()
            return
        asked = speaking.asked(game.phase, game.turn, pace)
        for seat in (*game.clockwise_from(game.turn), game.turn):
            if seat in asked and self._players[seat].played_by_host:
                key = speaking.question(game.prompt_id, game.phase), pace
                seconds = speaking.thinking_time(rules.view_for(game, seat), pace, self._random)
                self._alarms[seat].set(key, seconds, partial(wake, seat))
            else:
                self._alarms[seat].clear()

    def stop(self) -> None:
        for alarm in self._alarms:
            alarm.clear()

    def decide(self, game: Game, seat: Seat) -> Move:
        view = rules.view_for(game, seat)
        try:
            move = self._bot(game, seat).decide(view)
            if game.phase.clock is ClockKind.COUNT:
                rules.name_claim(game, seat, move)
            else:
                rules.play(game, seat, rules.with_card(move, lambda: draw(game, self._random)))
        except Exception as error:
            _report(error)
            return Normal(seat, len(game.seats), self._random).decide(view)
        return move

    def _bot(self, game: Game, seat: Seat) -> Bot:
        if seat not in self._bots:
            player, luck = self._players[seat], Random(self._random.getrandbits(64))
            level = LEVELS.get(player.level or self._level, Normal)
            bot = create(level, seat, len(game.seats), luck, player.character)
            for event in rules.seen_by(seat, self._events):
                bot.observe(event)
            self._bots[seat] = bot
        return self._bots[seat]

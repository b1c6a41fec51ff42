"""Who plays in the chaos, and what they keep as evidence."""

import asyncio
from collections import Counter as Tally
from random import Random

from kuhhandel.bots import Normal, speaking
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import Refused, Story, Update
from kuhhandel.rules import Bid, Challenge, Claiming, Counter, Pass, Reoffer
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.pending import NotCounted
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.net.wire import Nearby

# Marks a claim or a pass for a pedigree card, of which only the winning one is recorded.
NAMED = "named"


class Restless(Normal):
    """Ties trades and overbids now and then, so that the rare phases are common."""

    def choose(self, view, prompt):
        move = super().choose(view, prompt)
        if isinstance(move, Challenge) and self.random.random() < 0.6:
            return Challenge(move.target, move.animal, ())
        return move

    def bid(self, view, prompt):
        luck = self.random.random()
        if prompt.leading or prompt.least > prompt.most or luck < 0.35:
            return Pass()
        return Bid(prompt.least) if luck > 0.9 else super().bid(view, prompt)

    def answer(self, view, prompt):
        # An empty palm looks like one card.
        tie = prompt.palm == 1 and not prompt.tied
        return Counter(()) if tie else super().answer(view, prompt)

    def reoffer(self, view, prompt):
        return Reoffer(view.hand[-1:])


def answer_to(prompt_id, phase, move):
    """What makes a move this one and no other."""
    if isinstance(phase, Claiming):
        return prompt_id, move, NAMED
    return prompt_id, move, phase.price if isinstance(move, Pass) else None


class Witness(Session):
    def __init__(self, port, name, *, bot):
        super().__init__(FixedRoute(Endpoint("127.0.0.1", port)), name * 16, name, bot=bot)
        # How often each answer was pressed, and the bids that were pressed with time showing.
        self.decided, self.in_time = Tally(), set()
        self.not_counted = []
        self.listeners.append(self._note)
        # Everything it had been told, each time that a Story was about to replace it.
        self.memories = []
        self.seat = None

    def play(self, move, view):
        self.seat = view.seat
        self.decided[answer := answer_to(view.prompt_id, view.phase, move)] += 1
        if isinstance(move, Bid) and self.seconds_left and view.prompt_id == self.view.prompt_id:
            self.in_time.add(answer)
        super().play(move, view)

    def describe(self):
        done = self.hello.bot and self.program.done.done() and self.program.done.exception()
        table = self.table and (self.table.seat, self.table.hold)
        return (
            f"{self.hello.name}: online {self.online} after {len(self.memories)} hellos, "
            f"seat and hold {table}, unanswered {self.unanswered}, failure {done!r}, "
            f"last lost {self.not_counted[-1:]}, {self.view and self.view.phase}"
        )

    def _note(self, heard):
        if isinstance(heard, NotCounted):
            self.not_counted.append(heard)
        elif isinstance(heard, Nearby) and not (self.table and self.table.playing):
            # A host that died before its first game opens a new table, and they agree to join it.
            self.route._table_id = heard.listing.id

    def _hear(self, news):
        if isinstance(news, Story):
            self.memories.append(self.events)
        super()._hear(news)


class Person:
    """Answers each question once, and trusts the client with the rest unless it is refused."""

    def __init__(self, session, random, storm):
        self._session, self._random, self._storm = session, random, storm
        self._question = self._move = None
        self._sent = False
        session.listeners.append(self._hear)

    def _hear(self, heard):
        if isinstance(heard, Refused) and heard.reason == Denial.PAUSED:
            self._sent = False
        view, table = self._session.view, self._session.table
        if view and not view.prompt:
            # A host that is killed forgets the numbers named for a pedigree card, and asks again.
            self._question = None
        if not (isinstance(heard, Update | Refused) and view and view.prompt) or table.hold:
            return
        if not speaking.is_asked(view.seat, view.phase, view.turn, table.pace):
            return
        if (question := speaking.question(view.prompt_id, view.phase)) != self._question:
            self._question, self._sent = question, False
            self._move = Restless(view.seat, len(view.herds), self._random).decide(view)
        if not self._sent:
            self._sent = True
            self._press(self._move, view)

    def _press(self, move, view):
        left = self._session.seconds_left
        if isinstance(move, Bid) and left and self._random.random() < 0.15:
            self._storm.last_instant_bids.add((view.prompt_id, move))
            asyncio.get_running_loop().call_later(left - 0.005, self._press_late, move, view)
        else:
            self._session.play(move, view)

    def _press_late(self, move, view):
        if self._session.view and self._session.view.prompt_id == view.prompt_id:
            self._session.play(move, view)


def seat_player(storm, number, seed):
    """The third at each table is the program behind `kuhhandel bot`."""
    witness, random = Witness(storm.port, f"P{number}", bot=number == 2), Random(f"{seed} {number}")
    if witness.hello.bot:
        witness.program = BotPlayer(witness, Restless, random)
    else:
        Person(witness, random, storm)
    return witness

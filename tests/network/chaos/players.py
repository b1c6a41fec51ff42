"""Who plays in the chaos, and what they keep as evidence."""

from random import Random

from kuhhandel.bots import Normal, speaking
from kuhhandel.protocol.news import Refused, Story, Update
from kuhhandel.rules import Bid, Challenge, Counter, Pass, Reoffer
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.bot_player import BotPlayer
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session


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
    return prompt_id, move, phase.price if isinstance(move, Pass) else None


class Witness(Session):
    def __init__(self, port, name, *, bot):
        super().__init__(FixedRoute(Endpoint("127.0.0.1", port)), name * 16, name, bot=bot)
        self.decided = set()
        # Everything it had been told, each time that a Story was about to replace it.
        self.memories = []
        self.seat = None

    def play(self, move, view):
        self.seat = view.seat
        self.decided.add(answer_to(view.prompt_id, view.phase, move))
        super().play(move, view)

    def _hear(self, news):
        if isinstance(news, Story):
            self.memories.append(self.events)
        super()._hear(news)


class Person:
    """Answers each question once, and trusts the client with the rest unless it is refused."""

    def __init__(self, session, random):
        self._session, self._random = session, random
        self._question = self._move = None
        self._sent = False
        session.listeners.append(self._hear)

    def _hear(self, heard):
        if isinstance(heard, Refused):
            self._sent = False
        view, table = self._session.view, self._session.table
        if not (isinstance(heard, Update | Refused) and view and view.prompt) or table.hold:
            return
        if not speaking.is_asked(view.seat, view.phase, view.turn, table.pace):
            return
        if (question := speaking.question(view.prompt_id, view.phase)) != self._question:
            self._question, self._sent = question, False
            self._move = Restless(view.seat, len(view.herds), self._random).decide(view)
        if not self._sent:
            self._sent = True
            self._session.play(self._move, view)


def seat_player(port, number, seed):
    """The third at each table is the program behind `kuhhandel bot`."""
    witness, random = Witness(port, f"P{number}", bot=number == 2), Random(f"{seed} {number}")
    if witness.hello.bot:
        witness.program = BotPlayer(witness, Restless, random)
    else:
        Person(witness, random)
    return witness

"""A table whose every move a test makes by hand."""

import asyncio

from msgspec.structs import replace

from kuhhandel import protocol, rules
from kuhhandel.protocol.news import (
    Held,
    Listing,
    MemberKind,
    Profile,
    Refused,
    Story,
    TableState,
    Update,
)
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Hello, Play
from kuhhandel.rules import Animal

PATIENCE = 45
# In milliseconds: so long that a moment stands still while a test looks at it.
_LONG_HOLD = 10**9

NAMES = ("Ann", "Boris", "Cleo")
LONG_NAMES = (
    "Maximiliane Hohenlob",
    "Maximilian Wolkenrot",
    "Александра Петровнаа",
    "山田太郎左衛門",
    "Bartholomew O'Malley",
)
RICH = (0, 0, 10, 10, 10, 50, 50, 100, 200, 500)


def name_at(seat, names):
    return "Guest" if seat is None else names[seat]


def position(players=3, turn=1, herds=(), hands=(), deck=None):
    game = rules.new_game(players, turn)
    herds = tuple({Animal(a): n for a, n in h.items()} for h in herds) + game.herds[len(herds) :]
    left = {animal: 4 - sum(herd.get(animal, 0) for herd in herds) for animal in Animal}
    return replace(
        game,
        herds=herds,
        hands=tuple(hands) + game.hands[len(hands) :],
        scores=tuple(map(rules.score, herds)),
        deck={animal: n for animal, n in left.items() if n} if deck is None else deck,
        dealt=4700,
    )


class Puppets:
    """Plays the route, the wire and the host."""

    brought_nonsense = may_cross_a_network = False

    def __init__(self, game, names, seat, **table):
        self.game, self.seat, self.sent = game, seat, []
        self.table = TableState(
            **{
                "id": "kitchen",
                "name": "Kitchen table",
                "you": 99 if seat is None else seat,
                "owner": 0,
                "players": tuple(Profile(n, name) for n, name in enumerate(names)),
                "pace": Pace.NORMAL,
                "playing": game is not None,
                "addresses": ("192.168.178.120",),
                "port": 5844,
            }
            | table
        )
        self.listing = Listing(protocol.VERSION, "kitchen", "Kitchen", "pi", 3, False, False)
        self._cut, self._heard = asyncio.Event(), asyncio.Event()

    @property
    def moves(self):
        return [request.move for request in self.sent if isinstance(request, Play)]

    async def connect(self):
        return self

    async def reconnect(self, on_another):
        await asyncio.Future()

    async def keep_alive(self):
        await self._cut.wait()

    def close(self):
        self._cut.set()

    def send(self, request):
        if not isinstance(request, Hello):
            self.sent.append(request)
            self._heard.set()
            return
        self.on_news(Story("game" if self.game else None, ()))
        self.on_news(self.table)
        if self.game:
            self.on_news(Update(rules.view_for(self.game, self.seat)))

    async def until(self, condition):
        while not condition():
            self._heard.clear()
            async with asyncio.timeout(PATIENCE):
                await self._heard.wait()

    async def tell(self, news):
        self.on_news(news)
        await self.watcher.settle()

    async def play(self, seat, move, countdown=None):
        self.game, events = rules.play(self.game, seat, move)
        seen = tuple(rules.seen_by(self.seat, events))
        view = rules.view_for(self.game, self.seat)
        await self.tell(Update(view, seen, countdown, counted=self._numbers(seat, move)))

    def _numbers(self, seat, move):
        """Of the requests that asked for this move."""
        asked = rules.without_card(move)
        plays = [r for r in self.sent if isinstance(r, Play) and seat == self.seat]
        return tuple(play.number for play in plays if play.move == asked)

    async def refuse(self, reason, amount=0):
        """The latest move."""
        await self.tell(Refused(reason, amount, [r for r in self.sent if isinstance(r, Play)][-1]))

    async def hold(self, seat, move, passed):
        """Make a move that holds the table, with this share of the hold already over."""
        before = rules.view_for(self.game, self.seat)
        self.game, events = rules.play(self.game, seat, move)
        self._held = Held(0, _LONG_HOLD, tuple(rules.seen_by(self.seat, events)), before)
        await self.hold_on(passed, self._held.events, self._numbers(seat, move))

    async def hold_on(self, passed, events=(), counted=(), **changes):
        held = replace(self._held, left=round(_LONG_HOLD * (1 - passed)), **changes)
        await self.tell(
            Update(rules.view_for(self.game, self.seat), events, held=held, counted=counted)
        )

    async def count(self, number):
        self.game = replace(self.game, phase=replace(self.game.phase, count=number))
        await self.release()

    async def release(self):
        await self.tell(Update(rules.view_for(self.game, self.seat)))

    async def change(self, **changes):
        self.table = replace(self.table, **changes)
        await self.tell(self.table)

    async def change_player(self, seat, **changes):
        players = list(self.table.players)
        players[seat] = replace(players[seat], **changes)
        await self.change(players=tuple(players))


PLAYERS = (
    Profile(0, "Ann"),
    Profile(1, "Berta", MemberKind.BOT, "clever", character="berta"),
    Profile(2, "Otto", MemberKind.BOT, "cunning", character="otto"),
    Profile(3, "Greta"),
)

"""The rules allow endless trading, so a bot must see to it that the game ends."""

from kuhhandel.rules import Animal, Event, MayAnswer, MayChoose, Trade, View
from kuhhandel.rules import events as told

# After so many trades with no card turned and no quartet closed, a game has stalled.
PATIENCE = 8
# After so many, no choice of trade has helped: three players can pass one card round for ever.
DEADLOCK = 30


def evenly_matched(view: View, prompt: MayChoose) -> list[Trade]:
    """The trades between equal holdings. Each leaves one owner fewer, whoever wins it."""
    return [t for t in prompt.trades if view.herd[t.animal] == view.herds[t.target][t.animal]]


class StallGuard:
    def __init__(self) -> None:
        self._idle_trades = 0

    def observe(self, event: Event) -> None:
        match event:
            case told.CardTurned() | told.RatTurned() | told.PedigreeTurned() | told.Drew():
                self._idle_trades = 0
            case told.QuartetClosed() | told.RatsGathered():
                self._idle_trades = 0
            case told.TradeWon():
                self._idle_trades += 1

    def gives_way(self, view: View, prompt: MayAnswer) -> bool:
        """Whether to end a deadlock by letting the challenger have its last card of the animal."""
        animal = prompt.trade.animal
        lead = view.herds[prompt.challenger][animal] - view.herd[animal]
        # Rats go the other way, so they gather with whoever gives way.
        return self._idle_trades >= DEADLOCK and (lead < 0 if animal is Animal.RAT else lead > 0)

    def trades(self, view: View, prompt: MayChoose) -> list[Trade]:
        """The trades to choose from: in a stalled game, only those that move it along."""
        if self._idle_trades < PATIENCE:
            return list(prompt.trades)
        return [] if prompt.auction else evenly_matched(view, prompt) or list(prompt.trades)

"""What it is worth to know a bot's style: each trick, tried on a table of each style.

python -m benchmarks.styles [--games N] [--seed S]
"""

import argparse
from random import Random

from kuhhandel import rules
from kuhhandel.arena import Bout
from kuhhandel.bots import Bot, Clever, Cunning
from kuhhandel.bots.levels.fallible import THICK_PILE, Fallible
from kuhhandel.protocol.characters import Style
from kuhhandel.rules import QUARTET, Animal, Cards, Event, Seat, Trade, View
from kuhhandel.rules import events as told


class NoTrick(Cunning):
    """`cunning` without a style of its own. Each trick changes one thing in it."""

    skill = Cunning.skill._replace(purse=1, temptation=0)

    def __init__(self, seat: int, players: int, random: Random) -> None:
        super().__init__(seat, players, random, Style.MISER)


class CallsCheaply(NoTrick):
    """For a bluffer: counters with its smallest coin where it might be bluffed."""

    def answer(self, view: View, prompt: rules.MayAnswer) -> rules.Accept | rules.Counter:
        coin = rules.cheapest_payment(view.hand, 1)
        closes = view.herds[prompt.challenger][prompt.trade.animal] + prompt.trade.stake == QUARTET
        if coin and not closes and not prompt.tied:
            return rules.Counter(coin)
        return super().answer(view, prompt)


class PadsThePile(NoTrick):
    """For a miser: offers a thick pile of its smallest cards."""

    def _offer(self, view: View, trade: Trade) -> Cards:
        usual, thick = super()._offer(view, trade), view.hand[:THICK_PILE]
        closes = view.herds[trade.target][trade.animal] + trade.stake == QUARTET
        return thick if len(thick) == THICK_PILE and not closes else usual


class SellsDear(NoTrick):
    """For a collector: lets it have the first animal that it got, and takes its money."""

    def __init__(self, seat: int, players: int, random: Random) -> None:
        super().__init__(seat, players, random)
        self._first: dict[Seat, Animal] = {}

    def observe(self, event: Event) -> None:
        super().observe(event)
        match event:
            case told.Purchased(seat, _, card) | told.KeptFree(seat, card):
                self._first.setdefault(seat, card)

    def choose(self, view: View, prompt: rules.MayChoose) -> rules.Auction | rules.Challenge:
        for trade in self._stall_guard.trades(view, prompt):
            if not view.deck and self._will_overpay(view, trade.target, trade.animal):
                return rules.Challenge(trade.target, trade.animal, ())
        return super().choose(view, prompt)

    def answer(self, view: View, prompt: rules.MayAnswer) -> rules.Accept | rules.Counter:
        if self._will_overpay(view, prompt.challenger, prompt.trade.animal):
            return rules.Accept()
        return super().answer(view, prompt)

    def _will_overpay(self, view: View, rival: Seat, animal: Animal) -> bool:
        has_money = self.memory.cash(view, rival) > 0.6 * view.dealt / self.players
        return has_money and self._first.get(rival) == animal


def in_style(level: type[Fallible], style: Style) -> type[Bot]:
    def begin(self: Fallible, seat: int, players: int, random: Random) -> None:
        level.__init__(self, seat, players, random, style)

    return type(level.__name__, (level,), {"__init__": begin})


def win_share(player: type[Bot], rival: type[Bot], games: int, seed: int) -> float:
    """Against two rivals. Every trick meets the same decks, from each seat in turn."""
    wins = 0.0
    for number in range(games):
        deck, seat = divmod(number, 3)
        kinds = [player if each == seat else rival for each in range(3)]
        bout = Bout(kinds, ["bot"] * 3, f"{seed}/{deck}", f"{seed}/luck/{number}")
        bout.play()
        if isinstance(over := bout.game.phase, rules.Over) and seat in over.winners:
            wins += 1 / len(over.winners)
    return wins / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=450)
    parser.add_argument("--seed", type=int, default=2028)
    given = parser.parse_args()
    print(f"{given.games} games a figure, seed {given.seed}")
    for level in (Clever, Cunning):
        for style in Style:
            rival = in_style(level, style)
            shares = (
                f"{player.__name__} {win_share(player, rival, given.games, given.seed):.1%}"
                for player in (NoTrick, CallsCheaply, PadsThePile, SellsDear)
            )
            print(f"two {level.__name__.lower()} {style}s:", ", ".join(shares), flush=True)


if __name__ == "__main__":
    main()

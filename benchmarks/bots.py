"""How fast the bots are, on one core."""

import time
from statistics import median, quantiles
from typing import ClassVar

from benchmarks.ladder import MASTER
from kuhhandel import record, rules
from kuhhandel.arena import Bout, Tournament
from kuhhandel.bots import Hard, Normal
from kuhhandel.bots.coach import review as coach
from kuhhandel.record.turns import turns
from kuhhandel.rules import CLASSIC, Move, View


class TimedHard(Hard):
    milliseconds: ClassVar[list[float]] = []

    def decide(self, view: View) -> Move:
        start = time.thread_time()
        move = super().decide(view)
        self.milliseconds.append((time.thread_time() - start) * 1000)
        return move


def _rules_alone(games: int) -> float:
    """Games a second when the moves are already known."""
    seconds = 0.0
    for number in range(games):
        bout = Bout([Normal] * 3, ["normal"] * 3, deck=str(number), luck=str(number))
        bout.play()
        start, game = time.process_time(), rules.new_game(3)
        for played in bout.moves:
            game, _ = rules.play(game, *played)
        seconds += time.process_time() - start
    return games / seconds


def _coach(games: int) -> str:
    seconds = []
    for number in range(games):
        bout = Bout([Normal] * 4, ["normal"] * 4, deck=str(number), luck=str(number))
        bout.play()
        game = record.parse(bout.record().decode())
        start = time.thread_time()
        coach.examine(list(turns(game)), 0)
        seconds.append(time.thread_time() - start)
    return f"{median(seconds) * 1000:.0f} ms a game"


def main() -> None:
    start = time.process_time()
    games = len(list(Tournament(("normal",) * 3, games=3000).results(jobs=1)))
    print(f"three normal bots: {games / (time.process_time() - start):.0f} games a second")
    print(f"floor, the rules with no bots: {_rules_alone(1000):.0f} games a second")
    for players, variant in (*((n, CLASSIC) for n in (2, 3, 4, 5)), (2, MASTER), (4, MASTER)):
        times = TimedHard.milliseconds = []
        for game in range(20):
            Bout([TimedHard] * players, ["hard"] * players, str(game), str(game), variant).play()
        print(
            f"{players} hard bots, {variant.edition_name}: a decision takes"
            f" {quantiles(times, n=100)[-1]:.1f} ms at p99"
            f" and {max(times):.1f} ms at most, of {len(times)}"
        )
    print(f"the coach, for one of four seats: {_coach(20)}")

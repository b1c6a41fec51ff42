"""A trade as a game of its own: how often to put down each sum, if the rival plays well too."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from operator import mul
from typing import NamedTuple

from kuhhandel.rules import Cards, sums

# How we stand after putting down the first sum against the second.
Outcome = Callable[[int, int], float]


class Mixture(NamedTuple):
    # By sum, the chance of putting it down.
    odds: dict[int, float]
    # How we can then expect to stand.
    value: float


def possible_sums(hand: Cards, palm: int | None = None) -> list[int]:
    """Ascending. With a `palm`, about those that so many cards can make."""
    if palm is None:
        return list(sums(hand))
    least = sum(hand[:palm]) if palm > 1 else 0
    return [total for total, cards in sums(hand).items() if len(cards) <= palm and total >= least]


def spread(totals: Sequence[int], most: float, beating: Sequence[int], count: int) -> list[int]:
    """About `count` of the totals from 0 to `most`, and the least above each of `beating`."""
    most = min(most, totals[-1])
    aims = [most * step / count for step in range(count + 1)] + [1] + [n + 1 for n in beating]
    return sorted({totals[min(bisect_left(totals, aim), len(totals) - 1)] for aim in aims})


def solve(
    ours: Sequence[int],
    theirs: Sequence[Sequence[int]],
    outcome: Outcome,
    rounds: int,
    habit: Mapping[int, float],
) -> Mixture:
    """Regret matching. `theirs` are the sums open to each hand that the rival may hold.

    `habit` is the chance of each sum that the rival puts down without thinking. For the rest,
    they are taken to play as well as they can.
    """
    columns = [[[outcome(mine, other) for mine in ours] for other in each] for each in theirs]
    thinking = (1 - sum(habit.values())) / len(theirs)
    rows = [[thinking * each[i] for hand in columns for each in hand] for i in range(len(ours))]
    habitual = [sum(odds * outcome(mine, other) for other, odds in habit.items()) for mine in ours]
    we, they = _Learner(len(ours)), [_Learner(len(each)) for each in theirs]
    total, value = [0.0] * len(ours), 0.0
    for weight in range(1, rounds + 1):
        against = [odds for rival in they for odds in rival.odds]
        payoffs = [sum(map(mul, row, against), h) for row, h in zip(rows, habitual, strict=True)]
        value += weight * we.learn(payoffs)
        for rival, hand in zip(they, columns, strict=True):
            rival.learn([-sum(map(mul, column, we.odds)) for column in hand])
        total = [before + weight * odds for before, odds in zip(total, we.odds, strict=True)]
    weights = sum(total)
    return Mixture(
        {n: odds / weights for n, odds in zip(ours, total, strict=True)}, value / weights
    )


class _Learner:
    def __init__(self, options: int) -> None:
        self.odds = [1 / options] * options
        self._regrets = [0.0] * options

    def learn(self, payoffs: Sequence[float]) -> float:
        """Lean to the options that would have paid more. Returns what the old odds paid."""
        paid: float = sum(map(mul, payoffs, self.odds))
        regrets = [
            regret + each - paid for regret, each in zip(self._regrets, payoffs, strict=True)
        ]
        self._regrets = [regret if regret > 0 else 0 for regret in regrets]
        if total := sum(self._regrets):
            self.odds = [regret / total for regret in self._regrets]
        return paid

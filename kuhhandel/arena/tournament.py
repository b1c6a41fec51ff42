"""Many games, on all cores. A game depends only on the seed and its number, never on its core."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple

from kuhhandel.arena.bout import Bout
from kuhhandel.bots import Bot, load
from kuhhandel.rules import CLASSIC, HouseRules, Over, Variant
from kuhhandel.text.problems import N_, Problem


class Result(NamedTuple):
    """One game, in the order the bots were given. Nobody wins an unfinished game."""

    wins: tuple[float, ...]
    scores: tuple[int, ...]
    finished: bool


class Standing(NamedTuple):
    name: str
    win_share: float
    stderr: float
    mean_score: float


@dataclass(frozen=True)
class Tournament:
    bots: tuple[str, ...]
    games: int
    seed: int = 0
    # A folder for the records.
    save: Path | None = None
    # A head start stays with its seat, so each bot has it in turn.
    variant: Variant = CLASSIC
    house: HouseRules | None = None

    def __post_init__(self) -> None:
        if len(self.bots) not in self.variant.edition.players:
            raise Problem(N_("Name 2 to 6 bots, such as: hard normal normal"))
        with redirect_stdout(sys.stderr):
            self._classes()

    def results(self, jobs: int | None = None) -> Iterator[Result]:
        jobs = min(jobs or _cores(), self.games)
        if jobs <= 1:
            yield from map(self.play, range(self.games))
            return
        batch = min(self.games // (jobs * 20) + 1, 20)
        # Ctrl+C reaches the workers too, and should end them without a traceback each.
        pool = ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_DFL))
        try:
            yield from pool.map(self.play, range(self.games), chunksize=batch)
        except BrokenProcessPool:
            raise Problem(N_("A process playing the games died: try again with --jobs 1")) from None
        finally:
            pool.shutdown(cancel_futures=True)

    def play(self, number: int) -> Result:
        """Each deck is played once from every seat, so that no bot has the better cards."""
        players = len(self.bots)
        deck, shift = divmod(number, players)
        seated = [(seat - shift) % players for seat in range(players)]
        # What a bot prints must not end up among the results.
        with redirect_stdout(sys.stderr):
            classes = self._classes()
            bout = Bout(
                [classes[entry] for entry in seated],
                [self.bots[entry] for entry in seated],
                deck=f"{self.seed}/deck/{deck}",
                luck=f"{self.seed}/luck/{number}",
                variant=self.variant,
                house=self.house,
            )
            try:
                bout.play()
            except Problem as cause:
                where = N_("Game {game} of seed {seed}: {cause}")
                raise Problem(where, game=number + 1, seed=self.seed, cause=cause) from cause
            finally:
                self._keep(number, bout)
        winners = bout.game.phase.winners if isinstance(bout.game.phase, Over) else ()
        seats = [seated.index(entry) for entry in range(players)]
        wins = tuple(1 / len(winners) if seat in winners else 0 for seat in seats)
        return Result(wins, tuple(bout.game.scores[seat] for seat in seats), bout.finished)

    def _classes(self) -> list[type[Bot]]:
        return [load(spec) for spec in self.bots]

    def _keep(self, number: int, bout: Bout) -> None:
        if self.save is None:
            return
        path = self.save / f"seed{self.seed}-game{number + 1:05}.jsonl"
        try:
            self.save.mkdir(parents=True, exist_ok=True)
            path.write_bytes(bout.record())
        except OSError as error:
            unwritable = N_("Records cannot be saved in {folder} ({why})")
            raise Problem(unwritable, folder=str(self.save), why=error.strerror) from None


def standings(names: Sequence[str], results: Sequence[Result]) -> list[Standing]:
    table = []
    for entry, name in enumerate(names):
        wins = [result.wins[entry] for result in results]
        error = pstdev(wins) / sqrt(max(len(wins) - 1, 1))
        score = fmean(result.scores[entry] for result in results)
        table.append(Standing(name, fmean(wins), error, score))
    return table


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    # Windows cannot wait on more workers.
    return min(os.cpu_count() or 1, 61)

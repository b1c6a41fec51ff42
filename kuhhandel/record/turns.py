"""A record cut into turns. Turning up a rat and the card after it are one."""

from collections.abc import Iterator
from typing import NamedTuple

from kuhhandel.record.entries import Played
from kuhhandel.record.replaying import AppliedEntry, Record
from kuhhandel.rules import Choosing, Game, Over


class Turn(NamedTuple):
    number: int
    # How many of the record's steps come before it.
    start: int
    before: Game
    steps: list[AppliedEntry]

    @property
    def after(self) -> Game:
        return self.steps[-1].game

    @property
    def positions(self) -> list[Game]:
        """The game before each step."""
        return [self.before, *(step.game for step in self.steps[:-1])]

    @property
    def end(self) -> int:
        return self.start + len(self.steps)


def turns(record: Record) -> Iterator[Turn]:
    """Those that were played to their end. Raises FileProblem at an illegal move."""
    turn = Turn(1, 0, record.header.new_game(), [])
    for step in record.steps():
        turn.steps.append(step)
        phase = step.game.phase
        if isinstance(step.entry, Played) and (phase == Choosing() or isinstance(phase, Over)):
            yield turn
            turn = Turn(turn.number + 1, turn.end, step.game, [])

"""A whole record, and playing it through the rules."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kuhhandel import rules
from kuhhandel.record.entries import Note, Played
from kuhhandel.record.header import Header
from kuhhandel.rules import Event, Game, Refusal, Seat
from kuhhandel.rules.refusals import SENTENCES
from kuhhandel.system.files import FileProblem
from kuhhandel.text.problems import Problem


class AppliedEntry(NamedTuple):
    """A line that changed the game, with the game after it."""

    entry: Played | Note
    game: Game
    events: list[Event]


class Record(NamedTuple):
    header: Header
    # By line number, for errors to name.
    entries: Mapping[int, Played | Note]
    file: object = ""

    @property
    def moves(self) -> list[Played]:
        return [entry for entry in self.entries.values() if isinstance(entry, Played)]

    def steps(self) -> Iterator[AppliedEntry]:
        """Play the record through the rules. Raises FileProblem at an illegal move."""
        game = self.header.new_game()
        for line, entry in self.entries.items():
            if isinstance(entry, Played):
                try:
                    game, events = rules.play(game, entry.seat, entry.move)
                except Refusal as refusal:
                    raise FileProblem(self.file, line, self._explain(entry, refusal)) from None
                yield AppliedEntry(entry, game, events)
            elif entry.ends_game and not isinstance(game.phase, rules.Over):
                game, events = rules.finish(game, early=True)
                yield AppliedEntry(entry, game, events)

    def outcome(self) -> Game:
        game = self.header.new_game()
        for step in self.steps():
            game = step.game
        return game

    def _explain(self, played: Played, refusal: Refusal) -> Problem:
        name = dict[Seat | None, str](enumerate(self.header.players)).get(played.seat, "")
        return Problem(SENTENCES[refusal.reason], name=name, amount=refusal.amount)

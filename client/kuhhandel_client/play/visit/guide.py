"""What the pages at a table ask of whoever leads the player through a lesson."""

from typing import Protocol

from kuhhandel.rules import Cards, Move


class Guide(Protocol):
    def advice(self, step_kind: str, picked: Cards, can_go_back: bool) -> tuple[str, str]:
        """A title and a tip. The kind is empty while the player is not asked anything."""

    def allows(self, move: Move) -> bool:
        """If not, the move is not sent, and the advice says why."""

    def conclude(self) -> None:
        """The result is up: sum the lesson up, and offer a game."""

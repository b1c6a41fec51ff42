"""Moves that have been accepted, and take effect once they are on disk."""

from collections.abc import Callable
from typing import NamedTuple

from kuhhandel.record import Note, Played
from kuhhandel.rules import Bid, Event, Game, Pass
from kuhhandel_server.storage.saving import Saver
from kuhhandel_server.timing import Time


class Step(NamedTuple):
    # A note is the one that ends a game early.
    entry: Played | Note
    game: Game
    events: list[Event]
    # By which its player's client knows the move, or 0.
    number: int = 0


class SaveQueue:
    """Until a step is handed to `apply`, the game stands as it was and nobody can hear of it."""

    def __init__(self, saver: Saver, time: Time, apply: Callable[[Step], None]) -> None:
        self.waiting: list[Step] = []
        self._saver = saver
        self._record = saver.records[-1]
        self._time = time
        self._apply = apply
        self._syncs = 0
        self._unsaved_allowed = False

    @property
    def has_no_room(self) -> bool:
        return not (self._saver.game_saved or self._unsaved_allowed)

    def add(self, step: Step) -> None:
        self._saver.append(step.entry)
        self.waiting.append(step)
        # A bid must be quick, so it is written but not synced. The next sync covers it.
        quick = isinstance(step.entry, Played) and isinstance(step.entry.move, Bid | Pass)
        if self._record.path and not quick:
            self._syncs += 1
            self._time.in_thread(self._record.sync, self._synced)
        else:
            self.release()

    def allow_unsaved(self) -> None:
        self._unsaved_allowed = True

    def release(self) -> None:
        # Once there is room again, the owner must be asked anew if the disk fills.
        self._unsaved_allowed = self._unsaved_allowed and not self._saver.game_saved
        while self.waiting and not (self._syncs or self.has_no_room):
            self._apply(self.waiting.pop(0))

    def _synced(self, worked: bool) -> None:
        self._syncs -= 1
        if self.waiting and not worked:
            self._saver.sync_failed()
        self.release()

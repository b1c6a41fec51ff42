"""The player's moves that the table has not answered yet, and why one did not count."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from msgspec.structs import replace

from kuhhandel.protocol.news import Refused
from kuhhandel.protocol.repeats import was_made
from kuhhandel.protocol.requests import Play
from kuhhandel.record import Played
from kuhhandel.rules import Bid, MayBid, Move, Over, Pass, Seat, View


class WhyNot(Enum):
    # The price had risen: another bid arrived first.
    OUTBID = auto()
    # The hammer had fallen.
    TOO_LATE = auto()
    # The decision had been made, by a bot for this seat or by an earlier press.
    ALREADY_MADE = auto()
    GAME_OVER = auto()
    # For the reason in `refused`: the game is paused, say, or the move is not allowed.
    REFUSED = auto()


@dataclass(frozen=True)
class NotCounted:
    move: Move
    why: WhyNot
    refused: Refused | None = None


@dataclass(eq=False)
class _Pending:
    play: Play
    seat: Seat | None
    # On the present connection. The host then acknowledges or refuses it.
    sent: bool = False


class PendingMoves:
    def __init__(self) -> None:
        self._pending: dict[int, _Pending] = {}
        # From a random start, so that an answer meant for an earlier window fits no move of ours.
        self._numbers = count(1 + secrets.randbits(30))

    @property
    def moves(self) -> list[Move]:
        return [each.play.move for each in self._pending.values()]

    @property
    def oldest_sent(self) -> Play | None:
        return next((each.play for each in self._pending.values() if each.sent), None)

    def add(self, play: Play, seat: Seat | None) -> None:
        if all(replace(each.play, number=0) != play for each in self._pending.values()):
            number = next(self._numbers)
            self._pending[number] = _Pending(replace(play, number=number), seat)

    def take_unsent(self, unless_open_in: View | None) -> list[Play]:
        """Without those that could still be made in the given view."""
        view = unless_open_in
        unsent = [each for each in self._pending.values() if not each.sent]
        due = [each for each in unsent if view is None or _is_overtaken(each.play, view)]
        for each in due:
            each.sent = True
        return [each.play for each in due]

    def connection_lost(self) -> None:
        for each in self._pending.values():
            each.sent = False

    def acknowledge(self, numbers: Collection[int]) -> None:
        for number in numbers:
            self._pending.pop(number, None)

    def refuse(self, refused: Refused, view: View | None) -> list[NotCounted]:
        play = refused.play
        if play is None or not self._pending.pop(play.number, None):
            return []
        why = _why(play, view) if view and _is_overtaken(play, view) else WhyNot.REFUSED
        return [NotCounted(play.move, why, refused)]

    def end_game(self, moves: Sequence[Played] = ()) -> list[NotCounted]:
        """No more is acknowledged, so the finished game's record must say what counted."""
        pending, self._pending = self._pending, {}
        return [
            NotCounted(each.play.move, WhyNot.GAME_OVER)
            for each in pending.values()
            if each.seat is None or not was_made(each.play, each.seat, moves)
        ]


def _is_overtaken(play: Play, view: View) -> bool:
    if play.prompt_id != view.prompt_id or view.seat is None or isinstance(view.phase, Over):
        return True
    outbid = isinstance(play.move, Bid) and play.move.amount <= view.phase.price_to_beat
    return outbid or view.phase.is_stale(view.seat, play.move, play.price)


def _why(play: Play, view: View) -> WhyNot:
    """For a move that the game has overtaken."""
    phase = view.phase
    if isinstance(phase, Over):
        return WhyNot.GAME_OVER
    if not isinstance(play.move, Bid | Pass):
        return WhyNot.ALREADY_MADE
    if play.prompt_id != view.prompt_id or view.seat is None:
        return WhyNot.TOO_LATE
    leading = isinstance(view.prompt, MayBid) and view.prompt.leading
    repeated = phase.price_to_beat == play.price if isinstance(play.move, Pass) else leading
    return WhyNot.ALREADY_MADE if repeated else WhyNot.OUTBID

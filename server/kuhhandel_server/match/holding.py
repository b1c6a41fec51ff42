"""Holding the table while the screens show a moment, such as a trade being decided."""

from collections.abc import Sequence

from kuhhandel import rules
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.moments import moments
from kuhhandel.protocol.news import Held
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Play
from kuhhandel.rules import Event, Game, Seat
from kuhhandel_server import limits
from kuhhandel_server.denied import Denied
from kuhhandel_server.people.member import Member
from kuhhandel_server.timing import Alarm, Time


class MomentHold:
    """A move that arrives during a hold is kept until its end, so a bot may ignore holds."""

    def __init__(self, time: Time, *, skippable: bool) -> None:
        self.skippable = skippable
        self._alarm = Alarm(time)
        self._before: Game | None = None
        self._events: Sequence[Event] = ()
        self._total = 0.0
        self._kept: list[tuple[Member, Play]] = []

    @property
    def running(self) -> bool:
        return self._before is not None

    def begin_if_called_for(self, before: Game, events: Sequence[Event], pace: Pace) -> None:
        if seconds := sum(each.seconds for each in moments(events, pace)):
            self._before, self._events, self._total = before, events, seconds
            self._alarm.set(before.moves, seconds, self.stop)

    def stop(self) -> None:
        self._alarm.clear()
        self._before = None

    def keep(self, player: Member, play: Play) -> None:
        """Raises Denied if the player has sent too many."""
        if (player, play) in self._kept:
            return
        if sum(each is player for each, _ in self._kept) >= limits.MOVES_KEPT_IN_A_HOLD:
            raise Denied(Denial.PAUSED)
        self._kept.append((player, play))

    def take_kept(self) -> list[tuple[Member, Play]]:
        kept, self._kept = self._kept, []
        return kept

    def held_for(self, seat: Seat | None) -> Held | None:
        if self._before is None:
            return None
        return Held(
            left=round(self._alarm.left * 1000),
            total=round(self._total * 1000),
            events=tuple(rules.seen_by(seat, self._events)),
            before=rules.view_for(self._before, seat),
            skippable=self.skippable,
        )

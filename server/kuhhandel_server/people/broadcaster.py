"""Everything the table says goes out through here, each seat getting only what it may know."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from random import Random

from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import News, Notice, Said, Story, Told
from kuhhandel.rules import Event, Seat
from kuhhandel.rules.events import sees
from kuhhandel_server import limits
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.seating import Seating
from kuhhandel_server.timing import Time


class Broadcaster:
    def __init__(self, seating: Seating, time: Time) -> None:
        self.seating = seating
        self._time = time
        self._timed_events: list[tuple[float, Event]] = []
        # They hear what a spectator does, without being members.
        self.listeners: list[Callable[[News], None]] = []
        self._game: str | None = None
        self._story: list[Told] = []
        self._talk = 0
        self._shuffler = Random()

    def send_each(self, compose: Callable[[Member | None], News]) -> None:
        members = self.seating.members
        # Whoever hears of a bid first can answer first, so the order is random.
        self._shuffler.shuffle(members)
        for member in members:
            if member.link:
                member.link.send(compose(member))
        for listener in self.listeners:
            listener(compose(None))

    def say(self, talk: Said | Notice) -> None:
        self._story.append(talk)
        self._talk += 1
        if self._talk >= 2 * limits.REMEMBERED_TALK:
            self._forget_old_talk()
        self.send_each(lambda _: talk)

    def announce(self, what: Happening, name: str = "", other: str = "") -> None:
        self.say(Notice(what, name, other))

    def begin_story(self, game: str, events: Iterable[Event]) -> None:
        self._game, self._story, self._talk = game, list(events), 0
        self._timed_events = []

    def remember(self, events: Sequence[Event]) -> None:
        self._story += events
        self._timed_events += [(self._time.now(), event) for event in events]

    def story_for(self, seat: Seat | None, missing_since: float | None = None) -> Story:
        told = (t for t in self._story if isinstance(t, Said | Notice) or sees(seat, t))
        since = inf if missing_since is None else missing_since
        missed = sum(time > since and sees(seat, event) for time, event in self._timed_events)
        return Story(self._game, tuple(told), missed)

    def send_story(self) -> None:
        self.send_each(lambda member: self.story_for(self.seating.seat_of(member)))

    def talk(self) -> Story:
        """The story for someone who had no part in the last game."""
        return Story(None, tuple(t for t in self._story if isinstance(t, Said | Notice)))

    def _forget_old_talk(self) -> None:
        kept: list[Told] = []
        for told in self._story:
            if isinstance(told, Said | Notice) and self._talk > limits.REMEMBERED_TALK:
                self._talk -= 1
            else:
                kept.append(told)
        self._story = kept

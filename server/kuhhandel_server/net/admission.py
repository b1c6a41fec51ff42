"""Coming and going: who may come in, and which seat is theirs."""

from kuhhandel import protocol
from kuhhandel.protocol.codes import GoodbyeReason, Happening
from kuhhandel.protocol.news import MemberKind
from kuhhandel.protocol.requests import SHORTEST_TOKEN, Hello
from kuhhandel.protocol.settings import digest
from kuhhandel.system.interfaces import is_from_the_internet
from kuhhandel.system.rate_limit import RateLimit
from kuhhandel_server import limits
from kuhhandel_server.limits import RateLimits
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.presence import Link
from kuhhandel_server.table.table import Table


def _kind(hello: Hello) -> MemberKind:
    return MemberKind.PROGRAM if hello.bot else MemberKind.PERSON


class Admission:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._seating = table.seating
        self._guesses = RateLimit(limits.GUESSES, table.time.now)
        self._guesses_by = RateLimits(limits.GUESSES_PER_ORIGIN, table.time.now)

    def admit(self, link: Link, hello: Hello) -> bool:
        if self._table.closed:
            link.hang_up(None)
            return False
        member = self._seating.by_token(hello.token) or self._solo_player()
        if member and member.presence.has_had_a_later(hello):
            # It was delayed on a connection that its client gave up, and would unseat the new one.
            link.hang_up(None)
            return False
        objection = self._objection(link, hello, known=member is not None)
        if objection := objection or self._has_moved(member, hello):
            link.hang_up(objection)
            return False
        with self._table.batch:
            if member:
                self._seating.move_to_device(member, digest(hello.token))
                self._table.welcome_back(member, link, hello)
            else:
                self._welcome(link, hello)
        return True

    def drop(self, link: Link) -> None:
        member = self._seating.by_link(link)
        if member is None or self._table.closed:
            return
        with self._table.batch:
            member.presence.disconnect()
            if member not in self._seating.players + self._seating.displaced:
                self._seating.remove(member)
            elif not member.stand_in_stays:
                self._table.broadcaster.announce(Happening.AWAY, member.name)

    def _has_moved(self, member: Member | None, hello: Hello) -> GoodbyeReason | None:
        """A window that wakes up must not take the seat from the one that its player is at now."""
        if hello.take_back or not self._table.settings.lan:
            return None
        if member is None:
            # Its token was dropped when an earlier device took the seat back.
            seated = self._seating.by_name(hello.name) in self._seating.people
            moved = hello.returning and seated and not (hello.watch or hello.bot)
        else:
            elsewhere = hello.returning and member.presence.is_in_another_window(hello)
            moved = elsewhere or digest(hello.token) != member.token_digest
        return GoodbyeReason.REPLACED if moved else None

    def _solo_player(self) -> Member | None:
        """Only this program can reach a solo game, so its one person needs no token."""
        away = (each for each in self._seating.players if each.away)
        return None if self._table.settings.lan else next(away, None)

    def _welcome(self, link: Link, hello: Hello) -> None:
        member = self._seating.enter(hello.name, _kind(hello), digest(hello.token))
        sits = self._has_seat_for(link, hello)
        self._table.broadcaster.announce(
            Happening.JOINED if sits else Happening.WATCHING, member.name
        )
        member.presence.connect(link, hello)
        if sits:
            self._seating.sit(member)
        self._table.catch_up(member)

    def _has_seat_for(self, link: Link, hello: Hello) -> bool:
        wanted = not (hello.watch or self._table.match)
        return wanted and self._seating.has_room_for(_kind(hello), digest(hello.token))

    def _objection(self, link: Link, hello: Hello, *, known: bool) -> GoodbyeReason | None:
        if hello.version != protocol.VERSION:
            newer = hello.version > protocol.VERSION
            return GoodbyeReason.NEWER_CLIENT if newer else GoodbyeReason.OLDER_CLIENT
        if len(hello.token) < SHORTEST_TOKEN:
            return GoodbyeReason.MALFORMED
        if is_from_the_internet(link.origin) and not self._table.settings.passcode_digest:
            return GoodbyeReason.FROM_THE_INTERNET
        if known:
            return None
        # Whoever runs the host may still watch: closing their window would close the table.
        removed = self._table.removals.keeps_out(digest(hello.token), link.origin, hello.name)
        if removed and not (link.local and hello.watch):
            return GoodbyeReason.REMOVED
        if objection := self._check_passcode(link.origin, hello.passcode):
            return objection
        origins = [each.link.origin for each in self._seating.members if each.link]
        if origins.count(link.origin) >= limits.CONNECTIONS_PER_ORIGIN:
            return GoodbyeReason.CROWDED
        if self._has_seat_for(link, hello):
            return None
        if hello.bot and not hello.watch:
            return GoodbyeReason.NO_SEAT
        return GoodbyeReason.CROWDED if len(self._seating.spectators) >= limits.SPECTATORS else None

    def _check_passcode(self, origin: str, passcode: str) -> GoodbyeReason | None:
        settings = self._table.settings
        if not settings.passcode_digest:
            return None
        if not passcode:
            return GoodbyeReason.PASSCODE_NEEDED
        rates = self._guesses_by[origin], self._guesses
        # Over the limit even the right passcode is refused, or a guesser could still try them.
        if not all(each.available() for each in rates):
            return GoodbyeReason.TOO_MANY_GUESSES
        if settings.opens_with(passcode):
            return None
        for each in rates:
            each.spend()
        return GoodbyeReason.WRONG_PASSCODE

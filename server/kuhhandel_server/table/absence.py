"""What time alone does to an absent player. It never takes a person's seat."""

from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import MemberKind
from kuhhandel_server.people.broadcaster import Broadcaster
from kuhhandel_server.timing import Alarms, Time

SECONDS_UNTIL_LONG_AWAY = 60


class Absences:
    def __init__(self, broadcaster: Broadcaster, time: Time) -> None:
        self._broadcaster = broadcaster
        self._seating = broadcaster.seating
        self._alarms = Alarms(time)

    def follow(self, *, playing: bool) -> None:
        players = self._seating.players
        away = [each for each in players if each.away]
        # Programs cannot call a stand-in, so among them one comes by itself.
        unasked = any(each.link for each in players) and self._seating.owner not in players
        for member in away:
            if playing and unasked and member.idle and not member.stand_in:
                member.call_stand_in(stays=False)
                self._broadcaster.announce(Happening.STAND_IN, member.name)
            elif not playing and member.presence.long_away and member.kind == MemberKind.PROGRAM:
                self._seating.remove(member)
                self._broadcaster.announce(Happening.LEFT, member.name)
        self._alarms.keep({m: (SECONDS_UNTIL_LONG_AWAY, m.presence.mark_long_away) for m in away})

    def stop(self) -> None:
        self._alarms.keep({})

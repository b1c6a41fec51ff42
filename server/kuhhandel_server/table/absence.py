"""What happens by itself when a player stays away."""

from functools import partial

from kuhhandel.protocol.codes import Happening
from kuhhandel_server.people.broadcaster import Broadcaster
from kuhhandel_server.people.member import Member
from kuhhandel_server.timing import Alarm, Time

SECONDS_UNTIL_STAND_IN = 60
SECONDS_A_LOBBY_SEAT_IS_KEPT = 60


class Absences:
    def __init__(self, broadcaster: Broadcaster, time: Time) -> None:
        self._broadcaster = broadcaster
        self._seating = broadcaster.seating
        self._time = time
        self._alarms: dict[Member, Alarm] = {}

    def follow(self, *, playing: bool) -> None:
        players = self._seating.players
        absent = [each for each in players if each.unattended]
        # No stand-in comes by itself while a seated owner can call one, or nobody is connected.
        deserted = not any(each.link for each in players)
        if absent and playing and (self._seating.owner in players or deserted):
            absent = []
        for member in self._alarms.keys() - absent:
            self._alarms.pop(member).clear()
        for member in absent:
            alarm = self._alarms.setdefault(member, Alarm(self._time))
            if playing:
                alarm.set("game", SECONDS_UNTIL_STAND_IN, partial(self._stand_in, member))
            else:
                alarm.set("lobby", SECONDS_A_LOBBY_SEAT_IS_KEPT, partial(self._free_seat, member))

    def stop(self) -> None:
        for alarm in self._alarms.values():
            alarm.clear()

    def _stand_in(self, member: Member) -> None:
        member.call_stand_in(by_owner=False)
        self._broadcaster.announce(Happening.STAND_IN, member.name)

    def _free_seat(self, member: Member) -> None:
        self._seating.remove(member)
        self._broadcaster.announce(Happening.LEFT, member.name)

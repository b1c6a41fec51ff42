"""What happens by itself when a player stays away."""

from collections.abc import Callable
from functools import partial

from kuhhandel.protocol.codes import Happening
from kuhhandel_server.room import Room
from kuhhandel_server.seating import Member
from kuhhandel_server.timing import Alarm, Time

SECONDS_UNTIL_STAND_IN = 60
SECONDS_A_LOBBY_SEAT_IS_KEPT = 60


class Absences:
    def __init__(self, room: Room, time: Time, changed: Callable[[], None]) -> None:
        self._room = room
        self._time = time
        self._changed = changed
        self._alarms: dict[Member, Alarm] = {}

    def follow(self, *, playing: bool) -> None:
        seating = self._room.seating
        missed = [each for each in seating.players if each.missed]
        # A seated person decides about stand-ins if there is one; an empty room just waits.
        deserted = not any(each.link for each in seating.players)
        if playing and (seating.owner in seating.players or deserted):
            missed = []
        for member in self._alarms.keys() - missed:
            self._alarms.pop(member).clear()
        for member in missed:
            alarm = self._alarms.setdefault(member, Alarm(self._time))
            if playing:
                alarm.set("game", SECONDS_UNTIL_STAND_IN, partial(self._stand_in, member))
            else:
                alarm.set("lobby", SECONDS_A_LOBBY_SEAT_IS_KEPT, partial(self._free_seat, member))

    def stop(self) -> None:
        for alarm in self._alarms.values():
            alarm.clear()

    def _stand_in(self, member: Member) -> None:
        member.stand_in = True
        self._room.announce(Happening.STAND_IN, member.name)
        self._changed()

    def _free_seat(self, member: Member) -> None:
        self._room.seating.remove(member)
        self._room.announce(Happening.LEFT, member.name)
        self._changed()

"""What each request from a member does to the table."""

from kuhhandel.bots import LEVELS
from kuhhandel.protocol import requests
from kuhhandel.protocol.codes import Denial, Happening, Parting
from kuhhandel.protocol.news import MemberKind, Refused, Said
from kuhhandel.protocol.requests import Request
from kuhhandel.record import BOT_TOOK_SEAT, SEAT_GIVEN, Note
from kuhhandel.rules import FEWEST_PLAYERS, Refusal, Seat
from kuhhandel_server import limits
from kuhhandel_server.limits import RateLimits
from kuhhandel_server.match import Match
from kuhhandel_server.seating import Denied, Link, Member
from kuhhandel_server.table import Table


class Steward:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._room = table.room
        self._seating = table.seating
        self._chat = RateLimits(limits.CHAT, table.time.now)

    def serve(self, link: Link, request: Request) -> None:
        member = self._seating.by_link(link)
        if member is None or self._table.closed:
            return
        try:
            if not isinstance(request, requests.OwnersCommand):
                self._serve_member(member, request)
            elif member is self._seating.owner:
                self._serve_owner(member, request)
                self._table.changed()
            else:
                raise Denied(Denial.NOT_OWNER)
        except Denied as denied:
            link.send(Refused(denied.reason.value))
        except Refusal as refusal:
            link.send(Refused(refusal.reason.value, refusal.amount))

    def _serve_member(self, member: Member, request: Request) -> None:
        match request:
            case requests.Play():
                match, seat = self._match(), self._seat(member)
                match.submit(seat, request)
                self._wake(member)
            case requests.Say(text) if text:
                self._talk(member, Said(member.name, self._seating.seat_of(member), text))
            case requests.Taunt(number):
                self._talk(member, Said(member.name, self._seating.seat_of(member), taunt=number))
            case requests.Pause(paused):
                self._pause(member, paused)
            case requests.Sit() if member in self._seating.players:
                self._wake(member)
            case requests.Sit():
                self._in_lobby()
                self._seating.sit(member)
                self._room.announce(Happening.JOINED, member.name)
                self._table.changed()
            case requests.Leave():
                self._leave(member)

    def _serve_owner(self, owner: Member, command: Request) -> None:
        settings, players = self._table.settings, self._seating.players
        match command:
            case requests.AddBot(level):
                self._in_lobby()
                if level not in LEVELS:
                    raise Denied(Denial.NO_SUCH_LEVEL)
                self._room.announce(Happening.JOINED, self._seating.add_bot(level).name)
            case requests.Remove(number):
                others = [each for each in self._seating.members if each is not owner]
                self._remove(self._seating.by_id(number, others))
            case requests.Start():
                self._in_lobby()
                if len(players) < FEWEST_PLAYERS:
                    raise Denied(Denial.TOO_FEW_PLAYERS)
                self._table.start()
            case requests.SetPace(pace):
                settings.pace = pace
            case requests.SetHouseRules(house_rules):
                self._in_lobby()
                settings.house_rules = house_rules
            case requests.SetWeb(on):
                if not settings.lan:
                    raise Denied(Denial.NO_WEB)
                settings.web = on
            case requests.HandOver(number):
                heir = self._seating.by_id(number, players)
                if heir.kind != MemberKind.PERSON:
                    raise Denied(Denial.NOT_A_PERSON)
                self._seating.holder, self._seating.settled = heir, True
            case requests.StandIn(number):
                self._stand_in(self._seating.by_id(number, players))
            case requests.GiveSeat(number, newcomer):
                absent = self._seating.by_id(number, players)
                self._give_seat(absent, self._seating.by_id(newcomer, self._seating.spectators))
            case requests.Adjourn():
                self._adjourn()
            case requests.EndNow():
                if self._match().over:
                    raise Denied(Denial.NO_GAME)
                self._match().end_early()

    def _adjourn(self) -> None:
        match = self._match()
        self._table.mend()
        if not match.ledger.sound:
            raise Denied(Denial.NOT_SAVED)
        self._table.close(Parting.ADJOURNED)

    def _talk(self, member: Member, said: Said) -> None:
        if not self._chat[member.token_digest].spend():
            raise Denied(Denial.TOO_TALKATIVE)
        self._room.say(said)

    def _wake(self, member: Member) -> None:
        if member.stand_in:
            self._room.announce(Happening.BACK, member.name)
        if member.idle or member.stand_in:
            member.idle = member.stand_in = False
            self._table.changed()

    def _pause(self, member: Member, paused: bool) -> None:
        match = self._match()
        self._seat(member)
        if paused != match.paused or (match.gathering and not paused):
            match.paused = paused
            match.gathering &= paused
            self._room.announce(Happening.PAUSED if paused else Happening.RESUMED, member.name)
            self._table.changed()

    def _leave(self, member: Member) -> None:
        seat = self._seat(member)
        if match := self._table.match:
            link, kind, token_digest = member.link, member.kind, member.token_digest
            self._seating.disown(member)
            member.give_way_to_bot(self._table.settings.level)
            spectator = self._seating.enter(member.name, kind, token_digest)
            spectator.link = link
            # The bot plays on under their name, so they keep it too.
            spectator.name = member.name
            # Only a person would ever end a pause.
            match.paused &= any(each.kind == MemberKind.PERSON for each in self._seating.players)
            match.ledger.append(Note({"note": BOT_TOOK_SEAT, "seat": seat}))
            self._room.announce(Happening.LEFT_TO_BOT, member.name)
        else:
            self._seating.remove(member)
            self._seating.spectators.append(member)
            self._room.announce(Happening.LEFT, member.name)
        self._table.changed()

    def _remove(self, member: Member) -> None:
        if member in self._seating.players:
            self._in_lobby()
        self._seating.remove(member)
        if member.link:
            member.link.part(Parting.REMOVED)
        self._room.announce(Happening.REMOVED, member.name)

    def _stand_in(self, member: Member) -> None:
        self._match()
        if member.played_by_host or not (member.away or member.idle):
            raise Denied(Denial.STILL_PLAYING)
        member.stand_in = True
        self._room.announce(Happening.STAND_IN, member.name)

    def _give_seat(self, absent: Member, newcomer: Member) -> None:
        match, seat = self._match(), self._seat(absent)
        if absent.link:
            raise Denied(Denial.STILL_PLAYING)
        self._seating.take_over(seat, newcomer)
        match.ledger.append(Note({"note": SEAT_GIVEN, "seat": seat, "name": newcomer.name}))
        self._room.announce(Happening.SEAT_GIVEN, newcomer.name, absent.name)
        self._table.catch_up(newcomer)

    def _match(self) -> Match:
        if self._table.match is None:
            raise Denied(Denial.NO_GAME)
        return self._table.match

    def _in_lobby(self) -> None:
        if self._table.match:
            raise Denied(Denial.GAME_RUNNING)

    def _seat(self, member: Member) -> Seat:
        seat = self._seating.seat_of(member)
        if seat is None:
            raise Denied(Denial.NOT_SEATED)
        return seat

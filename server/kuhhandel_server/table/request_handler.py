"""What each request from a member does to the table."""

from msgspec.structs import replace

from kuhhandel.bots import LEVELS
from kuhhandel.protocol import requests
from kuhhandel.protocol.codes import Denial, GoodbyeReason, Happening
from kuhhandel.protocol.news import MemberKind, Said
from kuhhandel.protocol.requests import Request
from kuhhandel.rules import FEWEST_PLAYERS, Refusal, Seat
from kuhhandel_server import limits
from kuhhandel_server.denied import Denied, refusal_of
from kuhhandel_server.limits import RateLimits
from kuhhandel_server.match.match import Match
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.presence import Link
from kuhhandel_server.table.table import Table


class RequestHandler:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._broadcaster = table.broadcaster
        self._seating = table.seating
        self._chat = RateLimits(limits.CHAT, table.time.now)

    def serve(self, link: Link, request: Request) -> None:
        member = self._seating.by_link(link)
        if member is None or self._table.closed:
            return
        try:
            with self._table.batch:
                if not isinstance(request, requests.OwnersCommand):
                    self._serve_member(member, request)
                elif member is self._seating.owner:
                    self._serve_owner(member, request)
                else:
                    raise Denied(Denial.NOT_OWNER)
        except (Denied, Refusal) as error:
            link.send(refusal_of(request, error))

    def _serve_member(self, member: Member, request: Request) -> None:
        match request:
            case requests.Play():
                match, seat = self._match(), self._seat(member)
                match.submit(seat, request)
                member.presence.note_move()
                self._mark_active(member)
            case requests.TimeUp(number):
                # Never refused: the client sent it by itself, and its player would be puzzled.
                if self._table.match and member in self._seating.players:
                    self._table.match.confirm_time_up(self._seat(member), number)
            case requests.SkipMoment():
                self._match().skip_moment()
            case requests.Say(text) if text:
                self._talk(member, Said(member.name, self._seating.seat_of(member), text))
            case requests.Taunt(number):
                self._talk(member, Said(member.name, self._seating.seat_of(member), taunt=number))
            case requests.Pause(paused):
                self._pause(member, paused)
            case requests.Sit() if member in self._seating.players:
                self._mark_active(member)
            case requests.Sit():
                self._in_lobby()
                self._check_not_removed(member)
                self._seating.sit(member)
                self._broadcaster.announce(Happening.JOINED, member.name)
            case requests.Leave():
                self._leave(member)
            case requests.Rename(name) if name and name != member.name:
                self._rename(member, name)
            case requests.Reading(on):
                member.presence.reading = on
                member.idle = member.idle and on
            case requests.ClaimSeat(None):
                self._table.claims.withdraw(member)
            case requests.ClaimSeat(int(number)):
                self._check_not_removed(member)
                self._count_talk(member)
                self._table.claims.make(member, self._member(number))
            case requests.AnswerClaim(claimant, number, yes):
                self._table.claims.answer(
                    member, self._member(claimant), self._member(number), yes=yes
                )
            case requests.StandIn(number):
                self._stand_in(self._seating.by_id(number, self._seating.players), member)
            case requests.SawFurther(moves) if member in self._seating.players:
                self._table.gone_back.report(member, moves)

    def _serve_owner(self, owner: Member, command: Request) -> None:
        settings, players = self._table.settings, self._seating.players
        match command:
            case requests.AddBot(level):
                self._in_lobby()
                if level not in LEVELS:
                    raise Denied(Denial.NO_SUCH_LEVEL)
                self._broadcaster.announce(Happening.JOINED, self._seating.add_bot(level).name)
            case requests.Remove(number):
                others = [each for each in self._seating.members if each is not owner]
                self._remove(self._seating.by_id(number, others))
            case requests.LetBack(number):
                self._table.removals.let_back(number)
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
            case requests.SetVariant(variant):
                self._in_lobby()
                settings.variant = replace(variant, head_start=())
            case requests.SetHeadStart(number, on):
                self._in_lobby()
                self._seating.by_id(number, players).set_head_start(on)
            case requests.SetHints(number, on):
                people = [each for each in players if each.kind == MemberKind.PERSON]
                self._set_hints(self._seating.by_id(number, people), on)
            case requests.MoveToSeat(number, seat):
                self._in_lobby()
                self._seating.move(self._seating.by_id(number, players), seat)
            case requests.SetWeb(on):
                if not settings.lan:
                    raise Denied(Denial.NO_WEB)
                settings.web = on
                # The table's state changes only once the host has opened or shut the port.
                self._table.on_change()
            case requests.HandOver(number):
                heir = self._seating.by_id(number, players)
                if heir.kind != MemberKind.PERSON:
                    raise Denied(Denial.NOT_A_PERSON)
                # Whoever only acts for the owner cannot keep the table, or give it away.
                if owner is not self._seating.rightful_owner:
                    raise Denied(Denial.NOT_OWNER)
                self._seating.hand_over(heir)
            case requests.GiveSeat(number, newcomer):
                absent = self._seating.by_id(number, players)
                self._give_seat(absent, self._seating.by_id(newcomer, self._seating.spectators))
            case requests.Adjourn():
                self._adjourn()
            case requests.PlayUnsaved():
                if self._match().play_unsaved():
                    self._broadcaster.announce(Happening.PLAYING_UNSAVED, owner.name)
            case requests.EndNow():
                if self._match().over:
                    raise Denied(Denial.NO_GAME)
                self._match().end_early()

    def _set_hints(self, member: Member, on: bool) -> None:
        if on != member.hints:
            member.set_hints(on)
            self._broadcaster.announce(Happening.HINTS if on else Happening.NO_HINTS, member.name)

    def _adjourn(self) -> None:
        self._match()
        if not self._table.adjourn():
            raise Denied(Denial.NOT_SAVED)

    def _talk(self, member: Member, said: Said) -> None:
        self._count_talk(member)
        self._broadcaster.say(said)

    def _count_talk(self, member: Member) -> None:
        if not self._chat[member.token_digest].spend():
            raise Denied(Denial.TOO_TALKATIVE)

    def _rename(self, member: Member, name: str) -> None:
        before, seat = member.name, self._seating.seat_of(member)
        self._count_talk(member)
        self._seating.rename(member, name)
        if self._table.match and seat is not None:
            self._table.match.note_renamed(seat, name)
        self._broadcaster.announce(Happening.RENAMED, name, before)

    def _mark_active(self, member: Member) -> None:
        if member.stand_in:
            self._broadcaster.announce(Happening.BACK, member.name)
        member.mark_active()

    def _pause(self, member: Member, paused: bool) -> None:
        match = self._match()
        self._seat(member)
        if match.set_paused(paused):
            what = Happening.PAUSED if paused else Happening.RESUMED
            self._broadcaster.announce(what, member.name)

    def _leave(self, member: Member) -> None:
        seat = self._seat(member)
        if match := self._table.match:
            self._seating.leave_to_bot(member, self._table.settings.level)
            match.note_left_to_bot(seat)
            self._broadcaster.announce(Happening.LEFT_TO_BOT, member.name)
        else:
            self._seating.stand_up(member)
            self._broadcaster.announce(Happening.LEFT, member.name)

    def _remove(self, member: Member) -> None:
        if member in self._seating.players:
            self._in_lobby()
        owns = member is self._seating.rightful_owner
        if owns and not member.presence.long_away:
            raise Denied(Denial.TOO_SOON)
        if member in self._seating.displaced:
            raise Denied(Denial.GAME_RUNNING)
        self._seating.remove(member)
        # A deputy may free the owner's seat, but not lock the owner out.
        if member.kind != MemberKind.BOT and not owns:
            self._table.removals.add(member, self._seating.members)
        if member.link:
            member.link.hang_up(GoodbyeReason.REMOVED)
        self._broadcaster.announce(Happening.REMOVED, member.name)

    def _stand_in(self, member: Member, caller: Member) -> None:
        self._match()
        if member.played_by_host or not (member.absent or member.idle):
            raise Denied(Denial.STILL_PLAYING)
        if caller is not self._seating.owner:
            self._seat(caller)
            if not member.idle:
                raise Denied(Denial.TOO_SOON)
        member.call_stand_in()
        self._broadcaster.announce(Happening.STAND_IN, member.name)

    def _give_seat(self, absent: Member, newcomer: Member) -> None:
        self._match()
        if absent.link:
            raise Denied(Denial.STILL_PLAYING)
        if absent.away and not absent.presence.long_away:
            raise Denied(Denial.TOO_SOON)
        if newcomer.away:
            raise Denied(Denial.NO_SUCH_MEMBER)
        self._table.give_seat(self._seat(absent), newcomer)

    def _check_not_removed(self, member: Member) -> None:
        if self._table.removals.keeps_out(member.token_digest, member.presence.origin, member.name):
            raise Denied(Denial.REMOVED)

    def _member(self, number: int) -> Member:
        return self._seating.by_id(number, self._seating.members)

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

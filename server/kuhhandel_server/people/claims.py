"""People who come back on another device and say who they are, and who is asked about that."""

from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import MemberKind, OpenClaim, Refused
from kuhhandel_server.denied import Denied
from kuhhandel_server.people.member import Member
from kuhhandel_server.people.seating import Seating


class Claims:
    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        # From each claimant to whom they say they are.
        self._open: dict[Member, Member] = {}
        self._confirmed: set[Member] = set()

    @property
    def listed(self) -> tuple[OpenClaim, ...]:
        judges = {each: self._judge(each, person) for each, person in self._open.items()}
        return tuple(
            OpenClaim(each.id, self._open[each].id, judge.id if judge else None)
            for each, judge in judges.items()
        )

    def make(self, claimant: Member, person: Member) -> None:
        if not self._is_possible(claimant, person):
            raise Denied(Denial.NO_SUCH_MEMBER)
        self._open[claimant] = person

    def withdraw(self, claimant: Member) -> None:
        self._open.pop(claimant, None)

    def answer(self, judge: Member, claimant: Member, person: Member, *, yes: bool) -> None:
        if self._open.get(claimant) is not person:
            raise Denied(Denial.NO_SUCH_MEMBER)
        if judge is not self._judge(claimant, person):
            raise Denied(Denial.NOT_OWNER)
        if yes:
            self._confirmed.add(claimant)
        else:
            self.withdraw(claimant)
            if claimant.link:
                claimant.link.send(Refused(Denial.NOT_RECOGNISED.value))

    def next_granted(self) -> tuple[Member, Member] | None:
        """A claimant and whom they are. Rival claims to the same person end with it."""
        self._open = {c: person for c, person in self._open.items() if self._is_possible(c, person)}
        self._confirmed &= self._open.keys()
        for claimant, person in self._open.items():
            if claimant in self._confirmed or self._needs_no_judge(claimant, person):
                self._open = {c: other for c, other in self._open.items() if other is not person}
                return claimant, person
        return None

    def _is_possible(self, claimant: Member, person: Member) -> bool:
        seating = self._seating
        if claimant is person:
            return bool(claimant.link) and person in seating.displaced
        unknown = claimant in seating.spectators or (
            claimant in seating.players and claimant.newcomer
        )
        here = claimant.kind == MemberKind.PERSON and claimant.link is not None
        return unknown and here and person in seating.people + seating.displaced

    def _needs_no_judge(self, claimant: Member, person: Member) -> bool:
        if claimant is person and person is self._seating.rightful_owner:
            return True
        others = [each for each in self._seating.people if each not in (claimant, person)]
        # Whoever has left their own seat to a bot is somebody else, for certain.
        others += [e for e in self._seating.players if e.left_by == claimant.token_digest]
        nobody_to_ask = self._judge(claimant, person) is None
        return nobody_to_ask and (claimant.at_the_host or not others)

    def _judge(self, claimant: Member, person: Member) -> Member | None:
        able = (each for each in self._seating.line_of_command() if each is not claimant)
        return next((each for each in able if not self._may_gain(each, claimant, person)), None)

    def _may_gain(self, judge: Member, claimant: Member, person: Member) -> bool:
        """Whether the judge could be handing somebody's seat to a second window of their own."""
        if judge is person or judge.presence.origin != claimant.presence.origin:
            return False
        # At the host's machine a player whose device has died can borrow a window at once.
        return not (person.presence.long_away or (judge.at_the_host and person.away))

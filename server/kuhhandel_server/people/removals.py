"""Those whom the owner has removed, and who stay out until the owner lets them back."""

from collections.abc import Iterable
from typing import NamedTuple

from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import Profile
from kuhhandel.text import likeness
from kuhhandel_server import limits
from kuhhandel_server.denied import Denied
from kuhhandel_server.people.member import Member


class _Removal(NamedTuple):
    member: Member
    # Whether their address stands for them, whatever name they give.
    had_own_address: bool


class Removals:
    """A removed client throws its token away, so it is also recognised by address and name."""

    def __init__(self) -> None:
        self._removals: dict[int, _Removal] = {}

    @property
    def profiles(self) -> tuple[Profile, ...]:
        members = (each.member for each in self._removals.values())
        return tuple(Profile(each.id, each.name, each.kind) for each in members)

    def add(self, member: Member, others: Iterable[Member]) -> None:
        shared = member.presence.local or any(
            each.presence.origin == member.presence.origin for each in others
        )
        self._removals[member.id] = _Removal(member, had_own_address=not shared)
        if len(self._removals) > limits.REMOVALS:
            del self._removals[next(iter(self._removals))]

    def let_back(self, number: int) -> None:
        if number not in self._removals:
            raise Denied(Denial.NO_SUCH_MEMBER)
        del self._removals[number]

    def keeps_out(self, token_digest: str, origin: str, name: str) -> bool:
        return any(
            token_digest in (member.token_digest, *member.former_tokens)
            or (
                member.presence.origin == origin
                and (had_own_address or likeness(name) == likeness(member.name))
            )
            for member, had_own_address in self._removals.values()
        )

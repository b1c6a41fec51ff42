"""Getting one's seat back on another device: saying who one is, and vouching for somebody."""

from collections.abc import Callable
from functools import partial

from kuhhandel.protocol.news import MemberKind, OpenClaim, Profile
from kuhhandel.protocol.requests import AnswerClaim, ClaimSeat
from kuhhandel.text import likeness
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.dialogs import Interruption, MenuDialog
from kuhhandel_client.play.visit.naming import ask_new_name, offer_changed_name
from kuhhandel_client.play.visit.visit import Visit


def claim_choice(visit: Visit, *, even_if_unlikely: bool = False) -> tuple[Choice, ...]:
    label = _("My seat back…") if visit.me.displaced else _("I have a seat…")
    offered = any(even_if_unlikely or _is_likely(visit, each) for each in _claimable(visit))
    return only_if(offered, Choice("a", label, lambda: _ask_who(visit, everyone=True)))


class ClaimDialogs:
    """Keeps the dialogs in step with the table's open claims."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._visitor = visit, visit.visitor
        # As whom this visitor was last greeted. A table that has forgotten them gives a new id.
        self._greeted_as: int | None = None
        self._answered: set[OpenClaim] = set()

    def follow(self) -> None:
        visit, table = self._visit, self._visit.table
        # An answer may have been lost with the connection.
        self._answered &= set(table.claims if visit.connected else ())
        mine = [each for each in table.claims if table.you in (each.claimant, each.judge)]
        due = [each for each in mine if each not in self._answered and visit.connected]
        shown = [page for page in self._visitor.pages if isinstance(page, _Waiting | _Question)]
        for page in shown:
            if page.claim not in due:
                page.close()
        if due and not any(page.claim in due for page in shown):
            self._show(due[0])
        greeted_as, self._greeted_as = self._greeted_as, table.you
        if greeted_as is None or (greeted_as != table.you and visit.me.newcomer):
            self._greet()

    def _greet(self) -> None:
        visit = self._visit
        if visit.solo or visit.came_to_watch:
            return
        if any(_is_likely(visit, each) for each in _claimable(visit)):
            _ask_who(visit, everyone=False)
        elif not visit.me.newcomer:
            offer_changed_name(visit)

    def _show(self, claim: OpenClaim) -> None:
        visit, clock = self._visit, self._visit.session.countdown

        def answer(yes: bool) -> None:
            self._answered.add(claim)
            mine = claim.claimant == visit.table.you
            visit.session.send(
                ClaimSeat() if mine else AnswerClaim(claim.claimant, claim.member, yes)
            )

        person = visit.table.member(claim.member)
        view = visit.session.view
        bidding = clock and clock.number and clock.running and view and view.prompt
        if person and claim.claimant == visit.table.you:
            self._visitor.open(_Waiting(visit, claim, person, partial(answer, False)))
        # The question must not come between its reader and a bid.
        elif person and not bidding:
            self._visitor.open(_Question(visit, claim, person, answer))


class _Waiting(MenuDialog):
    def __init__(
        self, visit: Visit, claim: OpenClaim, person: Profile, withdraw: Callable[[], None]
    ) -> None:
        self.claim = claim
        if (judge := visit.table.member(claim.judge)) is None:
            text = _(
                "Nobody is there to ask. On the host's machine, start Kuhhandel and join this "
                "table: it will ask there."
            )
        elif judge.id == person.id:
            text = _("Your other screen is still open. Say yes there, or close it.")
        else:
            text = _("Asking {name} to confirm it…").format(name=judge.name)
        title, stop = _("I am {name}").format(name=person.name), _("Stop asking")
        choices = [Choice("n", stop, withdraw)]
        super().__init__(visit.visitor, lambda: title, lambda: choices, text, withdraw)


class _Question(Interruption):
    def __init__(
        self, visit: Visit, claim: OpenClaim, person: Profile, answer: Callable[[bool], None]
    ) -> None:
        self.claim = claim
        title = _("Is this you?") if person.id == visit.table.you else _("Is this {name}?")
        text = _("Somebody on another screen asks for the seat and the cards of {name}.")
        title, text = (each.format(name=person.name) for each in (title, text))
        no, yes = partial(answer, False), partial(answer, True)
        choices = [Choice("n", _("No"), no), Choice("y", _("Yes"), yes)]
        super().__init__(visit.visitor, lambda: title, lambda: choices, text, no)


def _claimable(visit: Visit) -> list[Profile]:
    """Whom this visitor could be, the likeliest first."""
    table, me = visit.table, visit.me
    if me.displaced:
        return [me]
    if me.kind != MemberKind.PERSON or (table.seat is not None and not me.newcomer):
        return []
    people = [*table.players, *(each for each in table.spectators if each.displaced)]
    people = [each for each in people if each.kind == MemberKind.PERSON and each.id != me.id]
    return sorted(people, key=lambda each: (not _is_namesake(visit, each), not each.away))


def _is_namesake(visit: Visit, person: Profile) -> bool:
    return person.id == visit.me.id or likeness(person.name) == likeness(visit.session.hello.name)


def _is_likely(visit: Visit, person: Profile) -> bool:
    return person.away or _is_namesake(visit, person)


def _ask_who(visit: Visit, *, everyone: bool) -> None:
    def choice(person: Profile) -> Choice:
        claim = partial(visit.session.send, ClaimSeat(person.id))
        label, detail = _("I am {name}").format(name=person.name), _("away") if person.away else ""
        return Choice("", label, claim, detail=detail, about=person.id)

    def choices() -> list[Choice]:
        people = [each for each in _claimable(visit) if everyone or _is_likely(visit, each)]
        if visit.me.displaced:
            watch = Choice("n", _("Just watch"), lambda: None)
            return [choice(visit.me)._replace(label=_("Ask for my seat back")), watch]
        if people and _is_namesake(visit, people[0]):
            other = Choice("n", _("I am somebody else"), partial(ask_new_name, visit))
            return [*map(choice, people), other]
        return [Choice("n", _("I am new here"), lambda: None), *map(choice, people)]

    text = _("If you have played at this table on another screen, your seat is waiting.")
    if visit.me.displaced:
        text = _("While you were away, your seat was given to somebody else.")
    for file in [] if visit.visitor.in_browser else visit.visitor.storage.tickets.damaged()[:1]:
        text += "\n\n" + _("This file is damaged: {file}").format(file=file)
    visit.visitor.open(Interruption(visit.visitor, lambda: _("Who are you?"), choices, text))

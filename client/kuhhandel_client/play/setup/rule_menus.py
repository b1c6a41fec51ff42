"""Every rule singly: a control for each declared one, and the clock."""

from collections.abc import Callable

from msgspec.structs import replace

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Setup
from kuhhandel_client.i18n import _
from kuhhandel_client.optional_rules import OPTIONAL_RULES, OptionalRule
from kuhhandel_client.play.core.choices import Choice, dial
from kuhhandel_client.words import terms


def rule_dials(setup: Setup, change: Callable[[Setup], object]) -> list[Choice]:
    def control(rule: OptionalRule) -> Choice:
        now = rule.value(setup)
        # A flag may have set a value that the control does not step through.
        labels = {value: rule.label(value) for value in (*rule.values, now)}
        turn = dial(rule.key, _(rule.title), labels, now, lambda to: change(rule.set(setup, to)))
        return turn._replace(note=_(rule.help))

    clock = clock_dial(setup, change)._replace(note=_("How long the auction clock runs."))
    return [*map(control, OPTIONAL_RULES), clock]


def clock_dial(setup: Setup, change: Callable[[Setup], object], *, enabled: bool = True) -> Choice:
    # Instant is for tests, and shown only where it is already set.
    paces = {each: terms.pace(each) for each in Pace if each != Pace.INSTANT or each == setup.pace}

    def turn(to: Pace) -> None:
        change(replace(setup, pace=to))

    return dial("c", _("Auction clock"), paces, setup.pace, turn, enabled=enabled)

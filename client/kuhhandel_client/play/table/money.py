"""A player's own money, a stack to each value."""

from collections.abc import Sequence
from typing import NamedTuple

from kuhhandel.rules import View
from kuhhandel_client.i18n import _
from kuhhandel_client.play.table.decisions import Step


class Stack(NamedTuple):
    value: int
    held: int
    # Set aside to pay or to offer.
    picked: int
    under_cursor: bool


class MoneyView(NamedTuple):
    title: str
    stacks: Sequence[Stack] = ()
    # Why there are no stacks to show.
    instead: str = ""
    # Whether cards can be picked just now.
    picking: bool = False
    # While money is hidden: a stack to every value in the game, held or not. A touch screen shows
    # their values to be tapped, and their sizes only while its player holds the eye.
    covered: Sequence[Stack] = ()
    # And how many cards the pile seems to have, and the value of the one to take back first.
    face_down: int = 0
    on_top: int = 0


def money_view(view: View, step: Step | None, *, hidden: bool) -> MoneyView:
    hand = view.hand
    picked, cursor = (step.picked, step.cursor) if step else (view.offer, None)
    values = view.variant.edition.money_cards if hidden else set(hand)
    stacks = [Stack(v, hand.count(v), picked.count(v), v == cursor) for v in sorted(values)]
    picking = bool(step and step.picks_cards and (hand or hidden))
    if hidden:
        # Like an empty palm, an empty suggestion looks like one card.
        face_down = len(picked) or int(bool(step and step.ready_made))
        on_top = step.last_picked if step else 0
        instead = _("Hidden. Press * to look.")
        return MoneyView(_("Your money"), (), instead, picking, stacks, face_down, on_top)
    title = _("Your money: {total}").format(total=sum(hand))
    return MoneyView(title, stacks, "" if hand else _("Not a penny."), picking)

"""A player's own money, a stack to each value."""

from collections.abc import Sequence
from typing import NamedTuple

from kuhhandel.rules import Cards
from kuhhandel_client.i18n import _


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


def money_view(hand: Cards, picked: Cards, cursor: int | None, *, hidden: bool) -> MoneyView:
    if hidden:
        return MoneyView(_("Your money"), instead=_("Hidden. Press * to look."))
    stacks = [Stack(v, hand.count(v), picked.count(v), v == cursor) for v in sorted(set(hand))]
    title = _("Your money: {total}").format(total=sum(hand))
    return MoneyView(title, stacks, "" if hand else _("Not a penny."), cursor is not None)

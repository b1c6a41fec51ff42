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
    # While money is hidden: a stack to every value in the game, held or not. A touch screen shows
    # their values to be tapped, and their sizes only while its player holds the eye.
    covered: Sequence[Stack] = ()


def money_view(
    hand: Cards, picked: Cards, cursor: int | None, in_the_game: frozenset[int], *, hidden: bool
) -> MoneyView:
    values = in_the_game if hidden else set(hand)
    stacks = [Stack(v, hand.count(v), picked.count(v), v == cursor) for v in sorted(values)]
    picking = cursor is not None
    if hidden:
        return MoneyView(_("Your money"), (), _("Hidden. Press * to look."), picking, stacks)
    title = _("Your money: {total}").format(total=sum(hand))
    return MoneyView(title, stacks, "" if hand else _("Not a penny."), picking)

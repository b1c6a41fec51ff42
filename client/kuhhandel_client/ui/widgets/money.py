"""A hand of money cards, a stack to each value."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region

from kuhhandel.rules import Cards
from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import Panel, Zone


class Purse(NamedTuple):
    hand: Cards
    # Set aside to pay or to offer.
    picked: Cards = ()
    cursor: int | None = None
    hidden: bool = False


class Money(Panel):
    def __init__(self, pick: Callable[[int], object]) -> None:
        super().__init__("money")
        self._pick = pick
        self._purse: Purse | None = None

    def show(self, purse: Purse) -> None:
        title = _("Your money") if purse.hidden else _("Your money: {total}")
        self.entitle(Content(title.format(total=sum(purse.hand))))
        if purse != self._purse or purse.hidden or not purse.hand:
            self._purse = purse
            self.draw()

    def draw(self) -> None:
        purse, (width, height) = self._purse, self.size
        if not purse:
            return
        if purse.hidden or not purse.hand:
            words = _("Hidden. Press h to look.") if purse.hidden else _("Not a penny.")
            self.put([Content(), paint.centre(paint.text(words, paint.QUIET), width)])
            return
        values = sorted(set(purse.hand))
        inside = 5 if width >= 47 else 4 if len(values) < 6 else 3
        gap = int(len(values) * (inside + 3) - 1 <= width)
        cards = [self._card(purse, value, inside, tall=height >= 5) for value in values]
        zones = [
            Zone(Region(n * (inside + 2 + gap), 0, inside + 2, 5), partial(self._pick, value))
            for n, value in enumerate(values)
        ]
        self.put([Content(" " * gap).join(row) for row in zip(*cards, strict=True)], zones)

    def _card(self, purse: Purse, value: int, inside: int, *, tall: bool) -> list[Content]:
        frame = "╔╗╚╝═║" if value == purse.cursor else "╭╮╰╯─│"
        flat, side = frame[4], frame[5]
        picked = purse.picked.count(value)
        margin = [side + " " * inside + side] * tall
        rows = [
            frame[0] + (f"▲{picked}" if picked else "").center(inside, flat) + frame[1],
            *margin,
            side + str(value).center(inside) + side,
            *margin,
            frame[2] + f"×{purse.hand.count(value)}".center(inside, flat) + frame[3],
        ]
        style = paint.money_style(value)
        lifted = "bold $on-primary on $primary" if picked else style
        return [paint.text(row, style if y else lifted) for y, row in enumerate(rows)]

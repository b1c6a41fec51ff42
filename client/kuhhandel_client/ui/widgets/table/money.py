"""A hand of money cards, a stack to each value."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.geometry import Region

from kuhhandel_client.play.table.money import MoneyView, Stack
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import ViewPanel, Zone


class Money(ViewPanel[MoneyView]):
    def __init__(self, pick: Callable[[int], object]) -> None:
        super().__init__("money")
        self._pick = pick

    def lay_out(self, view: MoneyView) -> None:
        self.entitle(view.title)
        stacks, (width, height) = view.stacks, self.size
        if not stacks:
            self.put([Content(), paint.centre(paint.text(view.instead, paint.QUIET), width)])
            return
        # With no frame there is no title, so the total stands beside the cards.
        total = f" = {sum(each.value * each.held for each in stacks)}" * (not self.styles.border)
        width -= len(total)
        inside = 5 if width >= 47 else 4 if len(stacks) < 6 else 3
        gap = int(len(stacks) * (inside + 3) - 1 <= width)
        cards = [_card(stack, inside, tall=height >= 5) for stack in stacks]
        across = inside + 2
        if len(stacks) * across > width:
            # Each covers the edge of the one before it, as in a hand.
            across -= 1
            cards[:-1] = [[row[:-1] for row in card] for card in cards[:-1]]
        zones = [
            Zone(Region(n * (across + gap), 0, across, 5), partial(self._pick, stack.value))
            for n, stack in enumerate(stacks)
        ]
        rows = [Content(" " * gap).join(row) for row in zip(*cards, strict=True)]
        rows[1] += paint.text(total, "bold")
        self.put(rows, zones)


def _card(stack: Stack, inside: int, *, tall: bool) -> list[Content]:
    frame = "╔╗╚╝═║" if stack.under_cursor else "╭╮╰╯─│"
    flat, side = frame[4], frame[5]
    margin = [side + " " * inside + side] * tall
    rows = [
        frame[0] + (f"▲{stack.picked}" if stack.picked else "").center(inside, flat) + frame[1],
        *margin,
        side + str(stack.value).center(inside) + side,
        *margin,
        frame[2] + f"×{stack.held}".center(inside, flat) + frame[3],
    ]
    style = paint.money_style(stack.value)
    lifted = "bold $on-primary on $primary" if stack.picked else style
    return [paint.text(row, style if y else lifted) for y, row in enumerate(rows)]

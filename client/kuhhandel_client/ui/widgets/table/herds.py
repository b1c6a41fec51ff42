"""Who owns which animals: a farmyard where there is room, and a grid elsewhere."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.geometry import Size

from kuhhandel.rules import Animal, Seat
from kuhhandel_client.play.table.herds import HerdsView
from kuhhandel_client.ui.ink import ink_of
from kuhhandel_client.ui.widgets.panel import ViewPanel, Zone
from kuhhandel_client.ui.widgets.table.farmyard import farmyard, has_room
from kuhhandel_client.ui.widgets.table.herd_grid import grid

_NARROWEST, _LOWEST = 49, 14


class Herds(ViewPanel[HerdsView]):
    def __init__(self, pick: Callable[[Seat, Animal], object] = lambda _s, _a: None) -> None:
        super().__init__("herds")
        self._pick = pick
        self._covered = 0

    def cover(self, rows: int) -> None:
        """A held moment hides this many rows at the top. The grid moves below them, if it fits."""
        if rows != self._covered:
            self._covered = rows
            self.draw()

    def lay_out(self, view: HerdsView) -> None:
        if self.size.width < _NARROWEST:
            return
        if self._covered:
            left = Size(self.size.width, self.size.height - self._covered)
            beneath = grid(view, left).lines if left.height >= _LOWEST else []
            self.put([*[Content()] * self._covered, *beneath])
            return
        if has_room(view, self.size):
            lines, places = farmyard(view, self.size, ink_of(self))
        else:
            lines, places = grid(view, self.size)
        self.put(lines, [Zone(at, partial(self._pick, *cell)) for cell, at in places.items()])

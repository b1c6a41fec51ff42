"""Textual asks every widget for its lines whenever one changes. Keeping them speeds up a bid."""

from typing import Any, Self

from textual.containers import Grid, Horizontal
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


class KeepsLines(Widget):
    """Answers with the lines that it painted last, until it is refreshed.

    List it after another base: Textual takes styles from the first alone.
    """

    _kept: list[Strip]
    _kept_for: tuple[Region, Size] | None = None

    def refresh(self, *regions: Region, **what: Any) -> Self:
        self._kept_for = None
        return super().refresh(*regions, **what)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._kept_for = None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._kept_for != (wanted := (crop, self.outer_size)):
            self._kept, self._kept_for = super().render_lines(crop), wanted
        return self._kept


class KeptGrid(Grid, KeepsLines):
    pass


class KeptRow(Horizontal, KeepsLines):
    pass

"""A list of any length that builds only the rows in sight."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.events import MouseScrollDown, MouseScrollUp
from textual.geometry import Region

from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import Panel, Zone


class Rows(Panel):
    def __init__(
        self,
        id: str,
        row: Callable[[int | None, int], Content],
        moved: Callable[["Rows"], object],
        chosen: Callable[[], object] = lambda: None,
    ) -> None:
        """`row` gives the line for an index, or the heading for None, within a width."""
        super().__init__(id)
        self._row, self._moved, self._chosen = row, moved, chosen
        self.count = self.cursor = self._top = 0
        self.active = False

    def draw(self) -> None:
        width, page = self.size.width, self._page
        self.cursor = max(min(self.cursor, self.count - 1), 0)
        self._top = max(min(self._top, self.cursor, self.count - page), self.cursor - page + 1, 0)
        if width < 20:
            return
        lines, zones = [Content(" ") + self._row(None, width - 2).stylize(paint.QUIET)], []
        for index in range(self._top, min(self._top + page, self.count)):
            here = self.active and index == self.cursor
            line = paint.text("▸" if here else " ", paint.LOUD) + self._row(index, width - 2)
            zones.append(Zone(Region(0, len(lines), width, 1), partial(self._click, index)))
            lines.append(paint.pad(line, width).stylize_before("on $panel") if here else line)
        place = _("{number} of {count}").format(number=self.cursor + 1, count=self.count)
        self.border_subtitle = Content(place if self.count > page else "")
        self.put(lines, zones)

    def press(self, key: str) -> bool:
        step = {
            "up": -1,
            "down": 1,
            "pageup": -self._page,
            "pagedown": self._page,
            "home": -self.count,
            "end": self.count,
        }.get(key)
        if step is not None:
            self._move(self.cursor + step)
        return step is not None

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        self.press("up")

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        self.press("down")

    @property
    def _page(self) -> int:
        return max(self.size.height - 1, 1)

    def _move(self, to: int) -> None:
        self.cursor = max(min(to, self.count - 1), 0)
        self._moved(self)

    def _click(self, index: int) -> None:
        if self.active and index == self.cursor:
            self._chosen()
        else:
            self._move(index)

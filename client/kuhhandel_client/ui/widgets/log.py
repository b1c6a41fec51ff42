"""The game so far, in sentences. Only the lines in sight are ever worded or wrapped."""

from collections.abc import Iterator
from itertools import zip_longest

from textual.content import Content
from textual.events import MouseScrollDown, MouseScrollUp

from kuhhandel.protocol.news import Told
from kuhhandel_client.play.visit.log import LogView
from kuhhandel_client.play.visit.remarks import Remark
from kuhhandel_client.ui import paint, pictures
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.widgets.panel import Panel

_FACE = 8
# With fewer rows, a portrait beside a bot's remark would push people's talk out.
_ROWS_FOR_A_FACE = 8


class Log(Panel):
    def __init__(self, id: str = "log") -> None:
        super().__init__(id)
        self._view = LogView((), (), None)
        self._drawn: tuple[object, ...] = ()
        # Scrolled back: how many entries come before the bottom edge.
        self._end: int | None = None

    def show(self, view: LogView) -> None:
        before, self._view, told = self._view, view, view.told
        latest = next((n for n in reversed(range(len(told))) if view.shows(told[n])), None)
        # Most bids add nothing to the log, and wrapping its lines again would delay them.
        drawn = latest, view[1:], view.title()
        if told is not before.told or drawn != self._drawn:
            self._drawn = drawn
            self.draw()

    def draw(self) -> None:
        end = min(self._end or len(self._view.told), len(self._view.told))
        lines: list[Content] = []
        for _index, entry in self._entries(range(end - 1, -1, -1)):
            # An entry that does not fit whole is left out, unless the log is scrolled back.
            if lines and len(lines) + len(entry) > self.size.height and self._end is None:
                break
            lines[:0] = entry
            if len(lines) >= self.size.height:
                break
        self.entitle(self._view.title(scrolled_back=self._end is not None))
        at_start = end <= self._first_page() if self._end else False
        self.put(lines[: self.size.height] if at_start else lines[-self.size.height :])

    def scroll_by(self, entries: int) -> None:
        end = min(self._end or len(self._view.told), len(self._view.told))
        onward = range(end, len(self._view.told)) if entries > 0 else range(end - 2, -1, -1)
        shown = (index for index in onward if self._view.shows(self._view.told[index]))
        reached = [index + 1 for _step, index in zip(range(abs(entries)), shown, strict=False)]
        at_latest = entries > 0 and next(shown, None) is None
        end = max(reached[-1] if reached else 0, self._first_page())
        self._end = None if at_latest or end >= len(self._view.told) else end
        self.draw()

    def press(self, key: str) -> bool:
        page, whole = max(self.size.height // 2, 1), len(self._view.told) + 1
        step = {"pageup": -page, "pagedown": page, "home": -whole, "end": whole}.get(key)
        if step:
            self.scroll_by(step)
        return step is not None

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        self.scroll_by(-1)

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        self.scroll_by(1)

    def _first_page(self) -> int:
        """How many entries from the start it takes to fill the panel."""
        lines = 0
        for index, entry in self._entries(range(len(self._view.told))):
            lines += len(entry)
            if lines >= self.size.height:
                return index + 1
        return len(self._view.told)

    def _entries(self, indices: range) -> Iterator[tuple[int, list[Content]]]:
        for index in indices:
            if self._view.shows(told := self._view.told[index]):
                yield index, self._rows(told)

    def _rows(self, told: Told) -> list[Content]:
        words, (width, height) = paint.line(self._view.line(told)), self.size
        if not isinstance(told, Remark) or height < _ROWS_FOR_A_FACE or ink_of(self) is Ink.ASCII:
            return paint.wrap(words, width)
        face = pictures.card(told.portrait, _FACE, ink_of(self))
        beside = [Content(), *paint.wrap(words, width - _FACE - 1)]
        return [
            (left or Content(" " * _FACE)) + " " + (right or "")
            for left, right in zip_longest(face, beside)
        ]

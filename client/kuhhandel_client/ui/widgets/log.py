"""The game so far, in sentences. Only the lines in sight are ever worded or wrapped."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.events import MouseScrollDown, MouseScrollUp

from kuhhandel.protocol.news import Notice, Told
from kuhhandel.rules import Seat, events
from kuhhandel_client.i18n import _, spoken
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.words.narration import is_private, narrate

_LOUD = (events.QuartetClosed, events.DonkeyPaid, events.CaughtShort, events.GameOver)
_QUIET = (events.BidMade, events.Passed, events.Skipped, Notice)


class Log(Panel):
    def __init__(self, id: str = "log", *, brief: bool = True) -> None:
        """A brief log leaves out bids and passes, which the stage shows."""
        super().__init__(id)
        self._left_out = (events.BidMade, events.Passed) if brief else ()
        self._told: Sequence[Told] = ()
        self._names: Sequence[str] = ()
        self._me: Seat | None = None
        self._secrets = True
        self._drawn: tuple[object, ...] = (None,)
        # Scrolled back: how many entries come before the bottom edge.
        self._end: int | None = None

    def show(
        self, told: Sequence[Told], names: Sequence[str], me: Seat | None, *, secrets: bool = True
    ) -> None:
        self._told, self._names, self._me, self._secrets = told, names, me, secrets
        latest = next((n for n in reversed(range(len(told))) if self._is_shown(told[n])), None)
        # A brief log has nothing to say about a bid, and bids must be quick.
        drawn = told, latest, list(names), me, secrets, spoken()
        if told is not self._drawn[0] or drawn[1:] != self._drawn[1:]:
            self._drawn = drawn
            self.draw()

    def draw(self) -> None:
        end = min(self._end or len(self._told), len(self._told))
        lines: list[Content] = []
        for _index, entry in self._entries(range(end - 1, -1, -1)):
            # The tail of a sentence says nothing; only scrolling back shows one.
            if lines and len(lines) + len(entry) > self.size.height and self._end is None:
                break
            lines[:0] = entry
            if len(lines) >= self.size.height:
                break
        title = _("Table talk") if self._end is None else _("Table talk (earlier)")
        self.entitle(Content(title))
        at_start = end <= self._first_page() if self._end else False
        self.put(lines[: self.size.height] if at_start else lines[-self.size.height :])

    def scroll_by(self, entries: int) -> None:
        end = min(self._end or len(self._told), len(self._told))
        onward = range(end, len(self._told)) if entries > 0 else range(end - 2, -1, -1)
        shown = (index for index in onward if self._is_shown(self._told[index]))
        reached = [index + 1 for _step, index in zip(range(abs(entries)), shown, strict=False)]
        at_latest = entries > 0 and next(shown, None) is None
        end = max(reached[-1] if reached else 0, self._first_page())
        self._end = None if at_latest or end >= len(self._told) else end
        self.draw()

    def press(self, key: str) -> bool:
        page, whole = max(self.size.height // 2, 1), len(self._told) + 1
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
        for index, entry in self._entries(range(len(self._told))):
            lines += len(entry)
            if lines >= self.size.height:
                return index + 1
        return len(self._told)

    def _is_shown(self, told: Told) -> bool:
        return not isinstance(told, self._left_out) and (self._secrets or not is_private(told))

    def _entries(self, indices: range) -> Iterator[tuple[int, list[Content]]]:
        for index in indices:
            if self._is_shown(told := self._told[index]):
                yield index, paint.wrap(self._line(told), self.size.width)

    def _line(self, told: Told) -> Content:
        said = narrate(told, self._names, self._me)
        if is_private(told):
            return paint.text(_("(private)") + " ", "$secondary") + paint.sentence(said, "italic")
        if isinstance(told, _LOUD):
            return paint.sentence(said, paint.LOUD)
        return paint.sentence(said, paint.QUIET if isinstance(told, _QUIET) else "")

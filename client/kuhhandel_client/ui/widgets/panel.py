"""A widget of ready-made lines, parts of which can be clicked."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from textual.content import Content
from textual.events import Click
from textual.geometry import Region
from textual.strip import Strip

from kuhhandel_client.play.core.text import Line
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.widgets.keeping import KeepsLines

LEFT_BUTTON = 1
_BLANK = Content()

_View = TypeVar("_View")


class Zone(NamedTuple):
    """A part of a panel that can be clicked."""

    region: Region
    action: Callable[[], object]


class Panel(KeepsLines):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Content] = ()
        self._zones: Sequence[Zone] = ()
        self._ink: Ink | None = None
        self._title = Content()
        self._footer: Line = ()

    def draw(self) -> None:
        """Work out the lines again, for a panel whose lines depend on its size or ink."""

    def put(self, lines: Sequence[Content], zones: Sequence[Zone] = ()) -> None:
        """Repaints only the lines that differ, with no layout pass, so that a bid shows at once."""
        before, self.lines, self._zones = self.lines, lines, zones
        changed = [
            y
            for y, (old, new) in enumerate(zip_longest(before, lines, fillvalue=_BLANK))
            if old is not new and not old.is_same(new)
        ]
        if changed:
            self.refresh(*(Region(0, y, self.outer_size.width, 1) for y in changed))

    def entitle(self, words: str | Content) -> None:
        title = Content(words) if isinstance(words, str) else words
        if not title.is_same(self._title):
            self._title = title
            self.border_title = title

    def set_footer(self, footer: Line) -> None:
        """Write it into the lower border."""
        if footer != self._footer:
            self._footer = footer
            self.border_subtitle = paint.line(footer)

    def render_line(self, y: int) -> Strip:
        line, width = self.lines[y] if y < len(self.lines) else _BLANK, self.size.width
        line = paint.pad(line.truncate(width, ellipsis=True), width)
        runs = line.render(self.visual_style, end="", parse_style=self._get_style)
        return Strip(Segment(words, style.rich_style) for words, style in runs)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        before, self._ink = self._ink, ink_of(self)
        if before not in (None, self._ink):
            self.draw()

    def on_resize(self) -> None:
        self.draw()

    def on_click(self, event: Click) -> None:
        if event.button == LEFT_BUTTON and (spot := event.get_content_offset(self)) is not None:
            for zone in self._zones:
                if zone.region.contains_point(spot):
                    zone.action()
                    return


class ViewPanel(Panel, Generic[_View]):
    """Draws one part of a page's view, and is hidden while that part is None."""

    _view: _View | None = None

    def show(self, view: _View | None) -> None:
        self.display = view is not None
        if view != self._view:
            self._view = view
            self.draw()

    def draw(self) -> None:
        if self._view is not None:
            self.lay_out(self._view)

    def lay_out(self, view: _View) -> None:
        raise NotImplementedError

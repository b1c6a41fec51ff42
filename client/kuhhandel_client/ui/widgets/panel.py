"""A widget of ready-made lines.

A bid changes two or three lines. Repainting just those, with no layout pass, is most of what
makes bids feel instant.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content
from textual.events import Click
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from kuhhandel_client.play.text import Line, fitting
from kuhhandel_client.ui import paint

LEFT_BUTTON = 1
_NO_STYLE = Style()

_View = TypeVar("_View")


class Zone(NamedTuple):
    """A part of a panel that can be clicked."""

    region: Region
    action: Callable[[], object]


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        self._painted: dict[tuple[Region, Size], list[Strip]] = {}
        super().__init__(id=id, classes=classes)
        self.lines: Sequence[Content] = ()
        self._zones: Sequence[Zone] = ()
        self._strips: dict[int, Strip] = {}
        self._rich_styles: dict[Style | str, RichStyle] = {}
        self._title = Content()
        self._footer: Line = ()

    def draw(self) -> None:
        """Work out the lines again, for a panel whose lines depend on its size."""

    def put(self, lines: Sequence[Content], zones: Sequence[Zone] = ()) -> None:
        before, self.lines, self._zones = self.lines, lines, zones
        changed = []
        for y in range(max(len(before), len(lines))):
            if y >= min(len(before), len(lines)) or not before[y].is_same(lines[y]):
                self._strips.pop(y, None)
                changed.append(y)
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def entitle(self, title: Content) -> None:
        if not title.is_same(self._title):
            self._title = title
            self.border_title = title

    def set_footer(self, wordings: Sequence[Line]) -> None:
        """Write the first that fits into the lower border."""
        footer = fitting(wordings, self.outer_size.width - 6) if wordings else ()
        if footer != self._footer:
            self._footer = footer
            self.border_subtitle = paint.line(footer)

    def refresh(self, *regions: Region, **what: Any) -> Self:
        self._painted.clear()
        return super().refresh(*regions, **what)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget for its lines and border whenever any one of them changes.
        if (key := (crop, self.outer_size)) not in self._painted:
            self._painted[key] = super().render_lines(crop)
        return self._painted[key]

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        if y not in self._strips or self._strips[y].cell_length != width:
            line = self.lines[y] if y < len(self.lines) else Content()
            strip = Strip(self._segments(line.truncate(width, ellipsis=True)))
            self._strips[y] = strip.adjust_cell_length(width, self._rich_style(_NO_STYLE))
        return self._strips[y]

    def _segments(self, line: Content) -> list[Segment]:
        """Most lines have no overlapping styles, and so skip Textual's slow way to stack them."""
        text, segments, at = line.plain, [], 0
        for start, end, style in line.spans:
            if start < at:
                runs = line.render(self.visual_style, end="", parse_style=self._get_style)
                return [Segment(words, each.rich_style) for words, each in runs]
            segments.append(Segment(text[at:start], self._rich_style(_NO_STYLE)))
            segments.append(Segment(text[start:end], self._rich_style(style)))
            at = end
        segments.append(Segment(text[at:], self._rich_style(_NO_STYLE)))
        return [segment for segment in segments if segment.text]

    def _rich_style(self, style: Style | str) -> RichStyle:
        if style not in self._rich_styles:
            own = self._get_style(style) if isinstance(style, str) else style
            self._rich_styles[style] = (self.visual_style + own).rich_style
        return self._rich_styles[style]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()
        self._rich_styles.clear()
        self._painted.clear()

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

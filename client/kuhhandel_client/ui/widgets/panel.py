"""A widget of ready-made lines.

A bid changes two or three lines. Repainting just those, with no layout pass, is most of what
makes bids feel instant.
"""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.content import Content
from textual.events import Click
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style

from kuhhandel_client.play.core.text import Line, fitting
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.widgets.keeping import KeepsLines

LEFT_BUTTON = 1
_NO_STYLE = Style()
_BLANK = Content()

_View = TypeVar("_View")


class Zone(NamedTuple):
    """A part of a panel that can be clicked."""

    region: Region
    action: Callable[[], object]


class _Frame(NamedTuple):
    """What Textual puts around and over each line, and takes long to work out."""

    inside: Region
    left: Strip
    right: Strip
    background: Color


class Panel(KeepsLines):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.lines: Sequence[Content] = ()
        self._zones: Sequence[Zone] = ()
        self._unpainted: set[int] = set()
        self._frame: _Frame | None = None
        self._rich_styles: dict[Style | str, RichStyle] = {}
        self._ink: Ink | None = None
        self._title = Content()
        self._footer: Line = ()

    def draw(self) -> None:
        """Work out the lines again, for a panel whose lines depend on its size or ink."""

    def put(self, lines: Sequence[Content], zones: Sequence[Zone] = ()) -> None:
        before, self.lines, self._zones = self.lines, lines, zones
        changed = [
            y
            for y, (old, new) in enumerate(zip_longest(before, lines, fillvalue=_BLANK))
            if old is not new and not old.is_same(new)
        ]
        if changed:
            kept_for, width = self._kept_for, self.outer_size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))
            self._kept_for = kept_for
            self._unpainted.update(changed)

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

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._unpainted and crop != self.outer_size.region:
            self._kept_for = None
        if self._kept_for != (crop, self.outer_size):
            self._frame = None
        elif self._unpainted:
            self._repaint_changes()
        self._unpainted.clear()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return Strip(self._filled(y, self.size.width))

    def _repaint_changes(self) -> None:
        inside, left, right, background = self._frame = self._frame or self._find_frame()
        filters = self.get_line_filters()
        for y in self._unpainted.intersection(range(inside.height)):
            segments = self._filled(y, inside.width)
            for each in filters:
                segments = each.apply(segments, background)
            self._kept[inside.y + y] = Strip([*left, *segments, *right], self.outer_size.width)

    def _find_frame(self) -> _Frame:
        inside = self.outer_size.region.shrink(self.styles.gutter)
        row = self._kept[inside.y] if inside.height else Strip([])
        left, right = row.crop(0, inside.x), row.crop(inside.right)
        return _Frame(inside, left, right, self.background_colors[1])

    def _filled(self, y: int, width: int) -> list[Segment]:
        line = (self.lines[y] if y < len(self.lines) else _BLANK).truncate(width, ellipsis=True)
        segments = self._segments(line)
        if (rest := width - line.cell_length) > 0:
            segments.append(Segment(" " * rest, self._rich_style(_NO_STYLE)))
        return segments

    def _segments(self, line: Content) -> list[Segment]:
        """Most lines have no overlapping styles, and so skip Textual's slow way to stack them."""
        text, segments, at, plain = line.plain, [], 0, self._rich_style(_NO_STYLE)
        for start, end, style in line.spans:
            if start < at:
                runs = line.render(self.visual_style, end="", parse_style=self._get_style)
                return [Segment(words, each.rich_style) for words, each in runs]
            if at < start:
                segments.append(Segment(text[at:start], plain))
            if start < end:
                segments.append(Segment(text[start:end], self._rich_style(style)))
            at = end
        return [*segments, Segment(text[at:], plain)] if at < len(text) else segments

    def _rich_style(self, style: Style | str) -> RichStyle:
        if style not in self._rich_styles:
            own = self._get_style(style) if isinstance(style, str) else style
            self._rich_styles[style] = (self.visual_style + own).rich_style
        return self._rich_styles[style]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._rich_styles.clear()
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

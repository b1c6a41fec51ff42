"""The middle of the table: a picture, a number, a few words and the clock."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from kuhhandel_client.play.table.stage.motions import Show
from kuhhandel_client.play.table.stage.scenes import Scene
from kuhhandel_client.play.table.status import Clock
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.ink import Ink, ink_of
from kuhhandel_client.ui.pictures import picture
from kuhhandel_client.ui.widgets.numerals import big_number
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.table.transitions import Frame, frames_for

_LARGE = (48, 20)


class Stage(Panel):
    def __init__(self) -> None:
        super().__init__("stage")
        self._scene: Scene | None = None
        self._show = Show()
        self._clock: Clock | None = None
        self._frames: list[Frame] = []
        self._still: list[Content] = []

    def on_mount(self) -> None:
        self._frame_timer = self.set_interval(1 / 15, self._next_frame, pause=True)

    def show(self, scene: Scene, show: Show, clock: Clock | None = None) -> None:
        if show.number != self._show.number:
            self._frames = [frame for motion in show.motions for frame in frames_for(motion)]
            self._frame_timer.resume()
        elif self._scene and scene.picture != self._scene.picture:
            self._frames = []
        if (scene, show) == (self._scene, self._show):
            self.tick(clock)
            return
        self._scene, self._show, self._clock = scene, show, clock
        self.entitle(paint.line(scene.title))
        self.draw()

    def tick(self, clock: Clock | None) -> None:
        self._clock = clock
        self._put_with_clock()

    def draw(self) -> None:
        scene, (width, height) = self._scene, self.size
        if not scene or width < 20:
            return
        large = width >= _LARGE[0] and height >= _LARGE[1]

        def art(name: str) -> Sequence[Content]:
            return picture(name, large=large, ink=ink_of(self))

        rows = self._frames[0](art) if self._frames else art(scene.picture)
        across = rows[0].cell_length
        room = width - across - 1
        beside = [Content()] * (3 * large)
        if scene.number is not None:
            beside += big_number(scene.number, 0 if ink_of(self) is Ink.ASCII else room)
        beside += [line for words in scene.beside for line in paint.wrap(paint.line(words), room)]
        self._still = [
            *[Content()] * (height >= _LARGE[1] + 3),
            *(
                row + (Content(" ") + paint.centre(words, room)) if words else row
                for row, words in zip_longest(rows, beside[: len(rows)], fillvalue=Content())
            ),
            paint.centre(paint.line(scene.caption), across),
            *(line for words in scene.below for line in paint.wrap(paint.line(words), width)),
        ]
        self._put_with_clock()

    def _put_with_clock(self) -> None:
        lines, clock, (width, height) = self._still, self._clock, self.size
        if clock and height > 2:
            filled = round(clock.share * width)
            bar = paint.text("█" * filled, "$error" if clock.urgent else "$primary")
            lines = [
                *(lines + [Content()] * height)[: height - 2],
                paint.spread(paint.line(clock.call), paint.text(clock.seconds, paint.QUIET), width),
                bar + paint.text("░" * (width - filled), "$frame"),
            ]
        self.put(lines)

    def _next_frame(self) -> None:
        del self._frames[:1]
        if not self._frames:
            self._frame_timer.pause()
        self.draw()

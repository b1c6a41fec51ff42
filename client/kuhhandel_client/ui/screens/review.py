"""The review."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import MouseScrollDown, MouseScrollUp

from kuhhandel_client.play.core import keys
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.review.page import ReviewPage, ReviewView
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.widgets.bars import Buttons, CommandBar
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.ui.widgets.review import Hands, Highlights, Opinion, Timeline
from kuhhandel_client.ui.widgets.table.herds import Herds
from kuhhandel_client.ui.widgets.table.stage import Stage

_ROOMY = (116, 38)
_HANDS_THAT_FIT = 5


class ReviewScreen(BaseScreen[ReviewPage]):
    CSS_PATH = "review.tcss"

    def body(self) -> ComposeResult:
        page = self.page
        self._drawn_at = page.at
        self._timeline, self._hands = Timeline(page.go), Hands(page.replay)
        self._herds, self._stage, self._log = Herds(), Stage(), Log()
        self._highlights = Highlights(page.take_click)
        # The advice takes the stage's place, unless there is room for both.
        self._over_stage, self._below = Opinion("over"), Opinion("below")
        self._buttons = Buttons(page.take_click, "buttons")
        self._commands = CommandBar(page.take_click, "commands")
        yield self._timeline
        yield Horizontal(self._herds, self._stage, self._over_stage, id="board")
        left = Vertical(self._hands, self._highlights, self._below, id="open")
        yield Horizontal(left, self._log, id="lap")
        yield from (self._buttons, self._commands)

    def redraw(self) -> None:
        self.page.longest_name = 20 if self.size.width >= _ROOMY[0] else 10
        view = self.page.view()
        self._timeline.show(view.timeline)
        self._herds.show(view.herds)
        self._stage.show(view.scene, view.show)
        self._hands.show(view.hands)
        self.set_class(len(view.hands.hands) > _HANDS_THAT_FIT, "crowded")
        self._log.show(view.log)
        if self.page.at != self._drawn_at:
            self._drawn_at = self.page.at
            self._log.press("end")
        self._draw_asides(view)
        self._buttons.offer(self._fitting(view.choices))
        self._commands.offer(view.commands)

    def press(self, key: str) -> bool:
        return self._log.press(key)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        if event.widget is not self._log:
            self.page.go(self.page.at - 1)

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        if event.widget is not self._log:
            self.page.go(self.page.at + 1)

    def _draw_asides(self, view: ReviewView) -> None:
        roomy = self.size.width >= _ROOMY[0] and self.size.height >= _ROOMY[1]
        self._over_stage.show(None if roomy else view.opinion)
        self._below.show(view.opinion if roomy else None)
        self._stage.display = not self._over_stage.display
        wanted = roomy and view.highlights.rows and not view.opinion
        self._highlights.show(view.highlights if wanted else None)

    def _fitting(self, steps: Sequence[Choice]) -> list[Choice]:
        """Long words leave no room for the button to the previous turn. Its key still works."""
        faces = (keys.label(step.key, plain=self.page.visitor.plain) + step.label for step in steps)
        crowded = sum(len(face) + 5 for face in faces) > self.size.width + 1
        return [step for step in steps if not (crowded and step.key == "up")]

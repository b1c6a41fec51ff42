"""The review: the table, drawn from a record instead of a session."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import MouseScrollDown, MouseScrollUp
from textual.timer import Timer

from kuhhandel.record import Record
from kuhhandel.rules import Bidding, Choosing, Over, view_for
from kuhhandel_client.i18n import _, pgettext
from kuhhandel_client.ui import keys, paint
from kuhhandel_client.ui.choices import Choice, find
from kuhhandel_client.ui.review.opinion import Opinion
from kuhhandel_client.ui.review.reel import Reel
from kuhhandel_client.ui.review.widgets import Hands, Moments, Timeline, telling
from kuhhandel_client.ui.screens.base import BaseScreen
from kuhhandel_client.ui.screens.dialogs import MenuDialog, message
from kuhhandel_client.ui.table import scenes
from kuhhandel_client.ui.widgets.bars import Buttons, Hints
from kuhhandel_client.ui.widgets.herds import Herds, Standing
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.ui.widgets.stage import Stage
from kuhhandel_client.words import highlights as words

# How long a move stays when the game plays by itself.
SECONDS_A_BID, SECONDS_A_MOVE, SECONDS_A_RESULT = 0.45, 1.1, 2.0
_SPEEDS = (0.5, 1, 2, 4, 8)
_ROOMY = (116, 38)


class ReviewScreen(BaseScreen):
    CSS_PATH = "review.tcss"
    AUTO_FOCUS = ""

    def __init__(self, game: Record | Reel, at: int = 0) -> None:
        super().__init__()
        self.reel = game if isinstance(game, Reel) else Reel(game)
        self.at = at
        self._advising = False
        self._speed = _SPEEDS.index(1)
        self._next_move: Timer | None = None

    def body(self) -> ComposeResult:
        self._timeline, self._hands = Timeline(self.reel, self.go), Hands(self.reel)
        self._herds, self._stage, self._log = Herds(), Stage(), Log(brief=False)
        self._moments = Moments(self.reel, self.go)
        # The advice takes the stage's place, unless there is room for both.
        self._over_stage, self._below = Opinion(self.reel, "over"), Opinion(self.reel, "below")
        self._buttons, self._hints = Buttons(self._choose, "buttons"), Hints(self._choose, "hints")
        yield self._timeline
        yield Horizontal(self._herds, self._stage, self._over_stage, id="board")
        left = Vertical(self._hands, self._moments, self._below, id="open")
        yield Horizontal(left, self._log, id="lap")
        yield from (self._buttons, self._hints)

    def redraw(self) -> None:
        frame, story = self.reel.frames[self.at], self.reel.story(self.at)
        game, view = frame.game, view_for(frame.game, None)
        self._timeline.show(self.at)
        self._herds.show(
            Standing(
                frame.names,
                game.herds,
                game.scores,
                turn=None if isinstance(game.phase, Over) else game.turn,
                notes=[_("bot") if seat in self.reel.header.bots else "" for seat in game.seats],
                animal=scenes.animal_in_play(view),
            )
        )
        self._stage.show(scenes.Scenes(view, story, frame.names).current(), self.app.ink)
        self._hands.show(self.at)
        names = paint.short_names(frame.names, 20 if self.size.width >= _ROOMY[0] else 10)
        self._log.show(story, names, None)
        self._draw_asides()
        self._buttons.offer(self._fitting(self._steps()))
        self._hints.offer(self._commands())

    def press(self, key: str) -> bool:
        choice = find(self._steps() + self._commands() + self._extras() + self._jumps(), key)
        if choice:
            self._choose(choice)
        return choice is not None or self._log.press(key)

    def go(self, at: int) -> None:
        self._stop()
        self._show(at)

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        if event.widget is not self._log:
            self.go(self.at - 1)

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        if event.widget is not self._log:
            self.go(self.at + 1)

    def _draw_asides(self) -> None:
        roomy = self.size.width >= _ROOMY[0] and self.size.height >= _ROOMY[1]
        self._over_stage.display = self._advising and not roomy
        self._stage.display = not self._over_stage.display
        self._below.display = self._advising and roomy
        self._moments.display = roomy and not self._advising and bool(self.reel.highlights)
        self._moments.show(self.reel.highlights)
        if self._advising:
            (self._below if roomy else self._over_stage).show(self.at)

    def _fitting(self, steps: list[Choice]) -> list[Choice]:
        """Long words leave no room for the button to the previous turn. Its key still works."""
        faces = (keys.label(step.key, plain=self.app.plain) + step.label for step in steps)
        crowded = sum(len(face) + 5 for face in faces) > self.size.width + 1
        return [step for step in steps if not (crowded and step.key == "up")]

    def _steps(self) -> list[Choice]:
        back, on = pgettext("review", "Back"), pgettext("review", "Next")
        turn_back, turn_on = pgettext("review", "Last turn"), pgettext("review", "Next turn")
        play = pgettext("review", "Stop") if self._next_move else pgettext("review", "Play")
        return [
            self._step("left", back, self.at - 1 if self.at else None),
            self._step("right", on, self.at + 1 if self.at < self.reel.last else None),
            self._step("up", turn_back, self._before(self.reel.turn_ends)),
            self._step("down", turn_on, self._after(self.reel.turn_ends)),
            self._step("t", pgettext("review", "Trade"), self._after(self.reel.trades)),
            Choice("space", play, self._toggle_playing, primary=True),
        ]

    def _commands(self) -> list[Choice]:
        return [
            Choice("i", _("hard bot"), self._toggle_advice),
            Choice("c", _("charts"), self._show_charts),
            Choice("h", _("highlights"), self._show_highlights),
            Choice("?", _("keys"), self._show_keys),
            Choice("escape", _("back"), self._leave),
        ]

    def _extras(self) -> list[Choice]:
        return [
            self._step("r", _("Previous trade"), self._before(self.reel.trades)),
            self._step("home", _("To the start"), 0),
            self._step("end", _("To the end"), self.reel.last),
            Choice("f", _("Play faster"), partial(self._hurry, 1), also=("plus",)),
            Choice("s", _("Play slower"), partial(self._hurry, -1), also=("minus",)),
            Choice("q", _("Quit"), self.app.ask_to_quit),
        ]

    def _jumps(self) -> list[Choice]:
        return [
            self._step(str(number), words.title(moment), moment.step)
            for number, moment in enumerate(self.reel.highlights, 1)
        ]

    def _step(self, key: str, label: str, to: int | None) -> Choice:
        return Choice(key, label, partial(self.go, to or 0), enabled=to is not None)

    def _before(self, stops: Sequence[int]) -> int | None:
        index = bisect_left(stops, self.at)
        return stops[index - 1] if index else None

    def _after(self, stops: Sequence[int]) -> int | None:
        index = bisect_right(stops, self.at)
        return stops[index] if index < len(stops) else None

    def _choose(self, choice: Choice) -> None:
        if choice.enabled:
            choice.action()

    def _show(self, at: int) -> None:
        self.at = min(max(at, 0), self.reel.last)
        self._stage.play(())
        self._log.press("end")
        self.redraw()

    def _toggle_playing(self) -> None:
        if self._next_move:
            self.go(self.at)
        else:
            self.at = 0 if self.at == self.reel.last else self.at
            self._play_on()

    def _play_on(self) -> None:
        self._stop()
        at = min(self.at + 1, self.reel.last)
        frame, seconds = self.reel.frames[at], SECONDS_A_MOVE
        show = scenes.entrance(frame.events)
        if isinstance(frame.game.phase, Choosing):
            seconds = SECONDS_A_RESULT
        elif isinstance(frame.game.phase, Bidding) and not show:
            seconds = SECONDS_A_BID
        if at < self.reel.last:
            self._next_move = self.set_timer(seconds / _SPEEDS[self._speed], self._play_if_on)
        self._show(at)
        if self.app.storage.preferences.now.animations and _SPEEDS[self._speed] <= 2:
            self._stage.play(show)

    def _play_if_on(self) -> None:
        # A timer that has fired is already in the queue when a key stops it.
        if self._next_move:
            self._play_on()

    def _stop(self) -> None:
        if self._next_move:
            self._next_move.stop()
        self._next_move = None

    def _hurry(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)
        self.app.clear_notifications()
        self.notify(_("Speed: {factor}×").format(factor=_SPEEDS[self._speed]), timeout=1.5)

    def _toggle_advice(self) -> None:
        self._advising = not self._advising
        self.redraw()

    def _show_charts(self) -> None:
        from kuhhandel_client.ui.review.charts import ChartScreen

        self.app.push_screen(ChartScreen(self.reel))

    def _show_highlights(self) -> None:
        if not self.reel.highlights:
            self.app.push_screen(message(_("Highlights"), _("Nothing stands out in this game.")))
            return
        choices = [
            jump._replace(detail=telling(self.reel, moment, 67 - len(jump.label)).plain)
            for jump, moment in zip(self._jumps(), self.reel.highlights, strict=True)
        ]
        self.app.push_screen(MenuDialog(lambda: _("Highlights"), lambda: choices).add_class("wide"))

    def _show_keys(self) -> None:
        back, on, turn_back, turn_on, trade, play = self._steps()
        named = [
            on._replace(label=_("Next move")),
            back._replace(label=_("Previous move")),
            turn_on._replace(label=_("Next turn")),
            turn_back._replace(label=_("Previous turn")),
            trade._replace(label=_("Next trade")),
            *self._extras(),
        ]
        named.insert(-3, play._replace(label=_("Play by itself"), primary=False))
        # A menu keeps the arrows, Home and End for itself, so those are only named.
        label = partial(keys.label, plain=self.app.plain)
        choices = [c._replace(key="", detail=label(c.key)) if c.key[1:] else c for c in named]
        self.app.push_screen(MenuDialog(lambda: _("Keys"), lambda: choices))

    def _leave(self) -> None:
        if self.app.screen is not self:
            return
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.go_home()

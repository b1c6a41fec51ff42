"""The review: the table, drawn from a record instead of a session."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kuhhandel.protocol.news import MemberKind, Profile
from kuhhandel.rules import Bidding, Choosing, view_for
from kuhhandel_client.i18n import _, pgettext
from kuhhandel_client.play.core import keys, text
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer, tell
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.review import asides
from kuhhandel_client.play.review.charts import ChartsPage
from kuhhandel_client.play.review.coaching import Coaching
from kuhhandel_client.play.review.highlights import HighlightsView, highlights_view
from kuhhandel_client.play.review.next_game import way_to_the_next_game
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.play.table.herds import HerdsView, herds_view
from kuhhandel_client.play.table.stage import scenes
from kuhhandel_client.play.table.stage.motions import Motion, Show, motions_for
from kuhhandel_client.play.visit.log import LogView

# How long a move stays when the game plays by itself.
SECONDS_A_BID, SECONDS_A_MOVE, SECONDS_A_RESULT = 0.45, 1.1, 2.0
_SPEEDS = (0.5, 1, 2, 4, 8)
_NEXT_MOVE = "next move"
# For a highlight's title and its sentence together, in a wide menu.
_MENU_ROOM = 67


class ReviewView(NamedTuple):
    timeline: asides.TimelineView
    herds: HerdsView
    scene: scenes.Scene
    show: Show
    hands: asides.HandsView
    log: LogView
    highlights: HighlightsView
    # The hard bot's or the coach's, if asked for.
    opinion: asides.OpinionView | None
    choices: Sequence[Choice]
    commands: Sequence[Choice]


class ReviewPage(Page):
    def __init__(self, visitor: Visitor, replay: Replay, at: int = 0) -> None:
        super().__init__(visitor)
        self.replay = replay
        self.at = at
        # A display with more room sets this higher.
        self.longest_name = 10
        self._advising = False
        self._coaching = Coaching(self, replay, self._show_decision)
        self._speed = _SPEEDS.index(1)
        self._show = Show()

    def view(self) -> ReviewView:
        replay = self.replay
        frame, story = replay.frames[self.at], replay.story(self.at)
        view = view_for(frame.game, None)
        players = [
            Profile(
                seat,
                name,
                MemberKind.BOT if seat in replay.header.bots else MemberKind.PERSON,
                character=replay.character(seat, self.at),
            )
            for seat, name in enumerate(frame.names)
        ]
        return ReviewView(
            asides.timeline_view(replay, self.at),
            herds_view(view, players, animal=scenes.animal_in_play(view)),
            scenes.Scenes(view, story, frame.names).current(),
            self._show,
            asides.hands_view(replay, self.at),
            LogView(story, text.short_names(frame.names, self.longest_name), None, brief=False),
            highlights_view(replay, self.go),
            asides.opinion_view(replay, self.at)
            if self._advising
            else asides.coach_view(replay, self.at),
            self._buttons(),
            self._commands(),
        )

    def shortcuts(self) -> list[Choice]:
        jumps = [row.jump for row in highlights_view(self.replay, self.go).rows]
        return self._steps() + self._commands() + self._extras() + jumps

    def go(self, at: int) -> None:
        self.tasks.stop_timer(_NEXT_MOVE)
        self._move_to(at)

    def on_close(self) -> None:
        super().on_close()
        # A message from here would hide the next game's buttons.
        self.visitor.display.clear_toasts()

    def on_cover(self) -> None:
        self.tasks.stop_timer(_NEXT_MOVE)

    @property
    def _playing(self) -> bool:
        return self.tasks.has_timer(_NEXT_MOVE)

    def _buttons(self) -> list[Choice]:
        steps, join = self._steps(), way_to_the_next_game(self)
        return [*steps[:2], join] if join else steps

    def _steps(self) -> list[Choice]:
        back, on = pgettext("review", "Back"), pgettext("review", "Next")
        if self.visitor.in_browser:
            # There no arrow says what these two do.
            back, on = pgettext("review", "Step back"), pgettext("review", "Step forward")
        turn_back, turn_on = pgettext("review", "Previous turn"), pgettext("review", "Next turn")
        play = pgettext("review", "Stop") if self._playing else pgettext("review", "Play")
        return [
            self._step("left", back, self.at - 1 if self.at else None),
            self._step("right", on, self.at + 1 if self.at < self.replay.last else None),
            self._step("up", turn_back, self._before(self.replay.turn_ends)),
            self._step("down", turn_on, self._after(self.replay.turn_ends)),
            self._step("t", pgettext("review", "Trade"), self._after(self.replay.trades)),
            Choice("space", play, self._toggle_playing, primary=True),
        ]

    def _commands(self) -> list[Choice]:
        return [
            Choice("!", _("hard bot"), self._toggle_advice),
            Choice("o", _("coach"), self._coaching.ask),
            Choice("c", _("charts"), self._show_charts),
            Choice("h", _("highlights"), self._show_highlights),
            Choice("?", _("keys"), self._show_keys),
            Choice("escape", _("back"), self._leave),
        ]

    def _extras(self) -> list[Choice]:
        return [
            self._step("r", _("Previous trade"), self._before(self.replay.trades)),
            self._step("home", _("To the start"), 0),
            self._step("end", _("To the end"), self.replay.last),
            Choice("f", _("Play faster"), partial(self._hurry, 1), also=("plus",)),
            Choice("s", _("Play slower"), partial(self._hurry, -1), also=("minus",)),
            Choice("q", _("Quit"), self.visitor.ask_to_quit),
        ]

    def _step(self, key: str, label: str, to: int | None) -> Choice:
        return Choice(key, label, partial(self.go, to or 0), enabled=to is not None, repeats=True)

    def _before(self, stops: Sequence[int]) -> int | None:
        index = bisect_left(stops, self.at)
        return stops[index - 1] if index else None

    def _after(self, stops: Sequence[int]) -> int | None:
        index = bisect_right(stops, self.at)
        return stops[index] if index < len(stops) else None

    def _toggle_playing(self) -> None:
        if self._playing:
            self.go(self.at)
        else:
            self.at = 0 if self.at == self.replay.last else self.at
            self._play_on()

    def _play_on(self) -> None:
        at, speed = min(self.at + 1, self.replay.last), _SPEEDS[self._speed]
        frame, seconds = self.replay.frames[at], SECONDS_A_MOVE
        motions = motions_for(frame.events)
        if isinstance(frame.game.phase, Choosing):
            seconds = SECONDS_A_RESULT
        elif isinstance(frame.game.phase, Bidding) and not motions:
            seconds = SECONDS_A_BID
        if at < self.replay.last:
            self.tasks.set_timer(_NEXT_MOVE, seconds / speed, self._play_on)
        self._move_to(at, motions if self.visitor.settings.animations and speed <= 2 else ())

    def _move_to(self, at: int, motions: Sequence[Motion] = ()) -> None:
        self.at = min(max(at, 0), self.replay.last)
        self._show = self._show.followed_by(motions)
        self.changed()

    def _hurry(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)
        speed = _("Speed: {factor}×").format(factor=_SPEEDS[self._speed])
        self.visitor.display.clear_toasts()
        self.visitor.display.toast(speed, seconds=1.5)

    def _show_decision(self, at: int) -> None:
        self._advising = False
        self.go(at)

    def _toggle_advice(self) -> None:
        self._advising = not self._advising

    def _show_charts(self) -> None:
        self.visitor.open(ChartsPage(self.visitor, self.replay, self.go))

    def _show_highlights(self) -> None:
        title, rows = highlights_view(self.replay, self.go)
        choices = [
            jump._replace(detail=text.plain(text.fitting(wordings, _MENU_ROOM - len(jump.label))))
            for jump, wordings in rows
        ]
        if choices:
            offer(self.visitor, title, choices, wide=True)
        else:
            tell(self.visitor, title, _("Nothing stands out in this game."))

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
        label = partial(keys.label, plain=self.visitor.plain)
        choices = [c._replace(key="", detail=label(c.key)) if c.key[1:] else c for c in named]
        offer(self.visitor, _("Keys"), choices)

    def _leave(self) -> None:
        if len(self.visitor.pages) > 1:
            self.close()
        else:
            self.visitor.go_home()

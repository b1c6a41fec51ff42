"""The table. Everything on it comes from the session, so a fresh view is always right."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from kuhhandel.protocol.news import Refused, Said, Update
from kuhhandel.rules import Animal, Seat, View
from kuhhandel.rules.events import Claimed
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.pending import NotCounted
from kuhhandel_client.net.session import Heard
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.text import Line, Tone, line, sentence, short_names
from kuhhandel_client.play.help.page import show_help
from kuhhandel_client.play.table import commands, status
from kuhhandel_client.play.table.decisions import Step
from kuhhandel_client.play.table.herds import HerdsView, herds_view, trade_outcomes
from kuhhandel_client.play.table.hints import hint, simple_hint
from kuhhandel_client.play.table.lost_moves import outclaimed, why_not
from kuhhandel_client.play.table.missed import catching_up
from kuhhandel_client.play.table.money import MoneyView, money_view
from kuhhandel_client.play.table.player import Player
from kuhhandel_client.play.table.stage import scenes
from kuhhandel_client.play.table.stage.board import Board, board_now
from kuhhandel_client.play.table.stage.cues import SoundCues
from kuhhandel_client.play.table.stage.frames import MomentView
from kuhhandel_client.play.table.stage.motions import Show, motions_for
from kuhhandel_client.play.table.status_lines import StatusLines
from kuhhandel_client.play.table.tips import Tip
from kuhhandel_client.play.visit.log import LogView
from kuhhandel_client.play.visit.visit import Visit, VisitPage
from kuhhandel_client.words import answers
from kuhhandel_client.words.narration import narrate
from kuhhandel_client.words.sentences import Sentence

SECONDS_ON_A_LOST_MOVE = 5
SECONDS_ON_A_HINT = 10
SECONDS_TO_CATCH_UP = 12
_SECONDS_A_FRAME = 1 / 24


class TableView(NamedTuple):
    headline: status.Headline
    herds: HerdsView
    scene: scenes.Scene
    show: Show
    clock: status.Clock | None
    # While there is one, it takes the place of the herds and the stage.
    moment: MomentView | None
    # None for a spectator.
    money: MoneyView | None
    log: LogView
    tip: Tip | None
    status: Sequence[Line]
    # The table is waiting for this player.
    awaited: bool
    choices: Sequence[Choice]
    commands: Sequence[Choice]
    # There is one line of status, and the choices are large and have pictures.
    simple: bool


class TablePage(VisitPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._status = StatusLines(self)
        self.player = Player(visit, self._status.warn)
        self._cues = SoundCues(visit, self.tasks)
        self._longest_name = 12
        self._show = Show()
        self._frame: MomentView | None = None
        self._missed: Tip | None = None
        self._follow()

    def view(self) -> TableView:
        board, step, hiding = self._board(), self._step, self.visitor.hiding_money
        view = board.view
        return TableView(
            status.headline(self._table, view, simple=self.visit.simple),
            self._herds(view, step),
            self._scene(board, step),
            self._show,
            self.clock(),
            board.moment,
            None if view.seat is None else money_view(view, step, hidden=hiding),
            LogView(board.told, self._names, view.seat, not hiding, talk_only=self.visit.simple),
            self._missed or self.player.tip(step),
            self._status.lines(self._table, view, step, self._names),
            self._awaited,
            self._choices(),
            self._commands().on_screen,
            self.visit.simple,
        )

    def set_longest_name(self, cells: int) -> None:
        """For a display with room for more of each name in a sentence."""
        if cells != self._longest_name:
            self._longest_name = cells
            self._follow()

    def clock(self) -> status.Clock | None:
        """The one part of the view that changes with time alone."""
        return status.clock(self.session) if self.visit.connected else None

    def hear(self, heard: Heard) -> None:
        self._follow()
        self._cues.hear(heard)
        if isinstance(heard, Update):
            self._take_update(heard)
        elif isinstance(heard, NotCounted):
            self.player.forget_move()
            why = sentence(why_not(heard, self._view, self._names), Tone.ALARM)
            self._status.show_briefly([why], SECONDS_ON_A_LOST_MOVE, outlasts_moves=True)
        elif isinstance(heard, Refused):
            # If it was a move that was refused, NotCounted follows and says more.
            why_refused = explain(answers.refusal(heard, self.session.hello.name))
            self._status.warn(Sentence("{why}.", why=why_refused))
        elif isinstance(heard, Said) and self.player.tip(self._step):
            # A tip may be covering the log.
            self._status.show_briefly([sentence(narrate(heard, self._names))])

    @property
    def question(self) -> Hashable:
        return self._step, self.mode

    @property
    def mode(self) -> bool:
        """The key that ends a pause must not go on to raise a bid."""
        return status.interruption(self.visit, self._names) is None

    def shortcuts(self) -> list[Choice]:
        return [*self._choices(), *chain(*self._commands())]

    def press(self, key: str) -> bool:
        if super().press(key):
            return True
        if taken := bool(self._step and not self.visit.simple and self._step.press(key)):
            self._status.clear()
        return taken

    def choose(self, choice: Choice) -> None:
        if self.in_front:
            self._status.clear()
            self.player.choose(choice)
            self._follow()

    def click_card(self, value: int, by: int | None = None) -> None:
        if self._step:
            self.take_click(Choice("", "", partial(self._step.pick_card, value, by), repeats=True))

    def click_animal(self, seat: Seat, animal: Animal) -> None:
        if self._step:
            self.take_click(Choice("", "", partial(self._step.pick_animal, seat, animal)))

    def typed_astray(self) -> None:
        self._status.warn(Sentence(_("To say something, press t first.")))
        self.changed()

    def on_settings_changed(self) -> None:
        self._follow()

    def on_close(self) -> None:
        super().on_close()
        self.visitor.display.call_player(_("Kuhhandel"), ring=False)

    @property
    def _full_names(self) -> list[str]:
        return [player.name for player in self._table.players]

    @property
    def _names(self) -> list[str]:
        return short_names(self._full_names, self._longest_name)

    @property
    def _step(self) -> Step | None:
        return self.player.step if self.mode else None

    @property
    def _awaited(self) -> bool:
        return bool(self._step) and self._view.seat in self._view.awaited

    def _follow(self) -> None:
        # Between two games the session has no view, and the page keeps the last.
        if (view := self.session.view) is None:
            return
        self._table, self._view = self.visit.table, view
        if self.session.missed:
            missed, self.session.missed = self.session.missed, []
            close = Choice("", _("Close"), self._forget_missed)
            self._missed = catching_up(missed, self._names, view.seat, close)
            self.tasks.set_timer("missed", SECONDS_TO_CATCH_UP, self._forget_missed)
        asked = self.player.follow(view, self._names)
        awaited = self._awaited
        title = _("Your move! – Kuhhandel") if awaited else _("Kuhhandel")
        self.visitor.display.call_player(
            title, ring=awaited and asked and self.visitor.settings.bell
        )

    def _forget_missed(self) -> None:
        self._missed = None
        self.changed()

    def _herds(self, view: View, step: Step | None) -> HerdsView:
        trade = step.trade if step and view.seat == view.turn else None
        return herds_view(
            view,
            self._table.players,
            animal=trade.animal if trade else scenes.animal_in_play(view),
            trades=step.trades if step else (),
            trade=trade,
        )

    def _board(self) -> Board:
        secrets = not self.visitor.hiding_money
        return board_now(self.visit, self._view, self._full_names, secrets=secrets)

    def _scene(self, board: Board, step: Step | None) -> scenes.Scene:
        view, secrets = board.view, not self.visitor.hiding_money
        script = scenes.Scenes(view, board.told, self._full_names, secrets=secrets)
        if step and step.trade and not scenes.animal_in_play(view):
            preview = script.preview(step.trade)
            if self.visit.simple:
                return preview
            outcomes = (line(each, Tone.OUTLOOK) for each in trade_outcomes(view, step.trade))
            return preview._replace(below=[*filter(None, preview.below), *outcomes])
        return script.current()

    def _choices(self) -> list[Choice]:
        if not (step := self._step):
            return commands.while_waiting(self.visit, self._table)
        return step.simply().choices if self.visit.simple else step.choices()

    def _commands(self) -> commands.Commands:
        return commands.at_any_time(
            self.visit, self._view, show_hint=self._show_hint, show_help=self._show_help
        )

    def _take_update(self, update: Update) -> None:
        if update.events:
            self._status.clear_for_a_move()
        if winning := scenes.last(Claimed, update.events):
            mine, self.player.claimed = self.player.claimed, 0
            if mine and winning.seat != update.view.seat:
                why = outclaimed(mine, winning, self._names, timed=self._table.pace.timed)
                self._status.show_briefly([sentence(why, Tone.ALARM)])
        if update.held:
            # A page would play the last motions again when the stage comes back.
            self._show = self._show.followed_by([])
            self._next_frame()
        elif self.visitor.settings.animations and (motions := motions_for(update.events)):
            self._show = self._show.followed_by(motions)

    def _next_frame(self) -> None:
        if self.session.held_seconds_left:
            self.tasks.set_timer("frame", _SECONDS_A_FRAME, self._next_frame)
        before, self._frame = self._frame, self._board().moment
        if self._frame != before:
            self.changed()

    def _show_hint(self) -> None:
        if not self._step:
            self._status.warn(Sentence(_("Ask again when it is your move.")))
        elif self.visitor.hiding_money:
            self._status.warn(Sentence(_("Show your money first, then ask for a hint.")))
        elif self.visit.simple:
            move = simple_hint(self._step, self.session.events)
            self._status.show_briefly([sentence(move, Tone.GOOD)], SECONDS_ON_A_HINT)
        else:
            move, reason = hint(self._view, self.session.events, self._names)
            self._status.show_briefly([sentence(move, Tone.GOOD), line(reason)], SECONDS_ON_A_HINT)

    def _show_help(self) -> None:
        always = [*chain(*self._commands())]
        show_help(self.visitor, self._choices(), always, table=self.visit.table)

"""The table. Everything on it is drawn from the session, so a redraw is always right."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from kuhhandel.protocol.news import Hold, Refused, TableState, Update
from kuhhandel.protocol.requests import Pause, Sit, Taunt
from kuhhandel.rules import Animal, Seat, View, events
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Heard
from kuhhandel_client.ui import guard, keys, paint
from kuhhandel_client.ui.choices import Choice, find, only_if
from kuhhandel_client.ui.screens.base import SessionScreen
from kuhhandel_client.ui.screens.help import HelpScreen, WholeLog
from kuhhandel_client.ui.screens.table_menu import table_menu
from kuhhandel_client.ui.table import scenes, status
from kuhhandel_client.ui.table.decisions import Step
from kuhhandel_client.ui.table.hints import hint
from kuhhandel_client.ui.table.player import Player
from kuhhandel_client.ui.widgets.bars import Buttons, Hints
from kuhhandel_client.ui.widgets.herds import Herds, Standing
from kuhhandel_client.ui.widgets.log import Log
from kuhhandel_client.ui.widgets.money import Money, Purse
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.ui.widgets.stage import Stage
from kuhhandel_client.ui.widgets.tip import Tip
from kuhhandel_client.words.narration import narrate
from kuhhandel_client.words.sentences import Sentence

SECONDS_TO_READ = 2.5
_RESULTS = (events.PilesSwapped, events.TradeWon, events.Purchased, events.KeptFree)


class TableScreen(SessionScreen):
    AUTO_FOCUS = ""

    def body(self) -> ComposeResult:
        self.player = Player(self.session, self.app.storage.preferences, self.app.guard, self._warn)
        self._flash: list[Content] = []
        self._flash_timer: Timer | None = None
        self._taunt: Timer | None = None
        self._result: tuple[float, events.Event] | None = None
        self._headline, self._lines = Panel("headline"), Panel("status")
        self._herds, self._stage = Herds(self._pick_animal), Stage()
        self._money, self._log, self._tip = Money(self._pick_card), Log(), Tip()
        self._buttons, self._hints = Buttons(self._choose, "buttons"), Hints(self._choose, "hints")
        yield self._headline
        yield Horizontal(self._herds, self._stage, id="board")
        yield Horizontal(self._money, self._log, self._tip, id="lap")
        yield from (self._lines, self._buttons, self._hints, self.chat)

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.125, self._tick, pause=True)

    def on_unmount(self) -> None:
        self.app.call_player(False)

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, Update) and heard.events:
            self._flash = []
        self.redraw()
        if isinstance(heard, Refused):
            self.player.refused(heard, self.session.hello.name)
            self.redraw()
        elif isinstance(heard, Update):
            self._dramatise(heard)

    def redraw(self) -> None:
        table, view = self.session.table, self.session.view
        if not (table and view):
            return
        names = self._names
        asked = self.player.follow(view, names, timed=table.pace.timed)
        step = self._step
        self.app.call_player(bool(step) and view.seat in view.awaited, ring=asked)
        self._draw_board(table, view, step)
        self._draw_lap(view, step)
        width = self.size.width - 2
        self._headline.put([status.headline(table, view, width)])
        self._lines.put([paint.centre(line, width) for line in self._status(table, view, step)])
        self._buttons.offer(self._choices())
        self._hints.offer(self._commands())

    def press(self, key: str) -> bool:
        step, choice = self._step, find(self._choices() + self._commands(), key)
        if choice:
            self._choose(choice)
        elif step and step.press(key):
            self._flash = []
            self.redraw()
        elif key in keys.TAUNTS:
            # It waits to see whether it is just the first letter of a word.
            self.app.guard.meant_nothing()
            self._taunt = self.set_timer(
                guard.SENTENCE, partial(self.session.send, Taunt(keys.TAUNTS.index(key)))
            )
        else:
            return self._log.press(key)
        return True

    @property
    def mode(self) -> bool:
        """The key that ends a pause must not go on to raise a bid."""
        return self.ready and status.interruption(self.visit, self.names) is None

    def typed_astray(self) -> None:
        if self._taunt:
            self._taunt.stop()
        self._warn(Sentence(_("To say something, press t first.")))
        self.redraw()

    @property
    def _names(self) -> list[str]:
        return paint.short_names(self.names, 20 if self.size.width >= 100 else 12)

    @property
    def _step(self) -> Step | None:
        return None if status.interruption(self.visit, self.names) else self.player.step

    def _draw_board(self, table: TableState, view: View, step: Step | None) -> None:
        trade = step.trade if step and view.seat == view.turn else None
        self._herds.show(
            Standing(
                self.names,
                view.herds,
                view.scores,
                view.seat,
                view.turn,
                notes=[status.note(player) for player in table.players],
                away=[seat for seat, player in enumerate(table.players) if player.away],
                animal=trade.animal if trade else scenes.animal_in_play(view),
                open=[(each.target, each.animal) for each in (step.trades if step else ())],
                picked=(trade.target, trade.animal) if trade else None,
            )
        )
        script = scenes.Scenes(view, self.session.told, self.names, secrets=not self.player.hiding)
        drafting = trade and not scenes.animal_in_play(view)
        scene = script.preview(trade) if trade and drafting else script.current()
        clock = status.clock(self.session) if self.visit.connected else None
        self._stage.show(scene, self.app.ink, clock)
        if clock and self.session.countdown and self.session.countdown.running:
            self._ticker.resume()
        else:
            self._ticker.pause()

    def _draw_lap(self, view: View, step: Step | None) -> None:
        picked, cursor = (step.picked, step.cursor) if step else (view.offer, None)
        self._money.display = view.seat is not None
        self._money.show(Purse(view.hand, picked, cursor, self.player.hiding))
        self._log.show(self.session.told, self._names, view.seat, secrets=not self.player.hiding)
        tip = self.player.tip if step else ""
        self._tip.show(tip)
        self._log.display = not tip

    def _status(self, table: TableState, view: View, step: Step | None) -> list[Content]:
        names = self._names
        if stopped := status.interruption(self.visit, names):
            first, second = paint.sentence(stopped[0], paint.ALARM), paint.text(stopped[1])
        elif step:
            hidden = step.private and self.player.hiding
            outlook = _("Hidden. Press h to look.") if hidden else step.outlook()
            first, second = paint.sentence(step.status(), "bold"), paint.text(outlook, "$accent")
        else:
            first = paint.sentence(status.happening(view, names))
            second = paint.text(status.aside(table, view, names), paint.QUIET)
        if not stopped and not (step and step.private):
            absent = status.absence(table, view, names)
            second = paint.text(absent, paint.ALARM) if absent else second
        return [first, second][: 2 - len(self._flash)] + self._flash

    def _choices(self) -> list[Choice]:
        table, send = self.session.table, self.session.send
        if step := self._step:
            return step.choices()
        if not (table and table.seat is not None and self.visit.connected):
            return []
        if table.hold in (Hold.PAUSED, Hold.GATHERING):
            label = _("Resume") if table.hold == Hold.PAUSED else _("Go on without them")
            return [Choice("r", label, partial(send, Pause(False)), primary=True)]
        if table.players[table.seat].stand_in:
            return [Choice("r", _("I'm back"), partial(send, Sit()), primary=True)]
        return []

    def _commands(self) -> list[Choice]:
        seated = bool(self.session.table and self.session.table.seat is not None)
        hide = _("show money") if self.player.hiding else _("hide money")
        return [
            *only_if(self.visit.solo, Choice("i", _("hint"), self._show_hint)),
            Choice("t", _("talk"), self.chat.open),
            *only_if(seated, Choice("h", hide, self._toggle_hidden)),
            Choice("l", _("log"), self._show_log),
            Choice("m", _("menu"), lambda: self.app.push_screen(table_menu(self.visit))),
            Choice("?", _("help"), self._show_help),
            Choice("q", _("quit"), self.app.ask_to_quit),
        ]

    def _choose(self, choice: Choice) -> None:
        self._flash = []
        self.player.choose(choice)
        self.redraw()

    def _pick_card(self, value: int) -> None:
        if self._step:
            self._step.pick_card(value)
            self.redraw()

    def _pick_animal(self, seat: Seat, animal: Animal) -> None:
        if self._step:
            self._step.pick_animal(seat, animal)
            self.redraw()

    def _tick(self) -> None:
        self._stage.tick(status.clock(self.session))

    def _dramatise(self, update: Update) -> None:
        if self.app.storage.preferences.now.animations and (show := scenes.entrance(update.events)):
            self._stage.play(show)
        if result := next((e for e in update.events if isinstance(e, _RESULTS)), None):
            self._result = guard.now(), result
        elif self._result and any(isinstance(e, events.CardTurned) for e in update.events):
            # The next player was quick, so the result moves from the stage to the status line.
            (shown_at, earlier), self._result = self._result, None
            if guard.now() - shown_at < SECONDS_TO_READ and not self.player.hiding:
                self._say([paint.sentence(narrate(earlier, self._names, update.view.seat))])
                self.redraw()

    def _warn(self, sentence: Sentence) -> None:
        self._say([paint.sentence(sentence, paint.ALARM)])

    def _say(self, lines: list[Content], seconds: float = SECONDS_TO_READ) -> None:
        """Borrow the status lines for a moment."""
        if self._flash_timer:
            self._flash_timer.stop()
        self._flash = lines
        self._flash_timer = self.set_timer(seconds, self._end_flash)

    def _end_flash(self) -> None:
        self._flash = []
        self.redraw()

    def _toggle_hidden(self) -> None:
        self.player.hiding = not self.player.hiding

    def _show_hint(self) -> None:
        if self._step and self.session.view:
            move, reason = hint(self.session.view, self.session.events, self._names)
            self._say([paint.sentence(move, paint.GOOD), paint.text(reason)], seconds=10)
        else:
            self._warn(Sentence(_("Ask again when it is your move.")))

    def _show_log(self) -> None:
        self.app.push_screen(WholeLog(self.session, secrets=not self.player.hiding))

    def _show_help(self) -> None:
        self.app.push_screen(HelpScreen(self._choices(), self._commands()))

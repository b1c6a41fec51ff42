"""The result: each player's quartets, counted up to the winner."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from kuhhandel.record import Record
from kuhhandel.rules import POINTS, Over, Seat, quartets
from kuhhandel_client.i18n import _
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.art import picture
from kuhhandel_client.ui.choices import Choice, find
from kuhhandel_client.ui.screens.base import SessionScreen
from kuhhandel_client.ui.widgets.bars import Buttons
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.words import animals
from kuhhandel_client.words.narration import verdict
from kuhhandel_client.words.sentences import who

if TYPE_CHECKING:
    from kuhhandel_client.ui.visit import Visit

_COUNTING_STEPS = 30


class ResultScreen(SessionScreen):
    def __init__(self, visit: "Visit", record: Record) -> None:
        super().__init__(visit)
        self._record = record
        self._game = record.outcome()
        # The seats may have changed hands since the header was written.
        same_table = len(self.names) == len(record.header.players)
        self._players = self.names if same_table and visit.saw_the_end else record.header.players

    def body(self) -> ComposeResult:
        self._counted = 0 if self.app.storage.preferences.now.animations else _COUNTING_STEPS
        self._verdict, self._trophy, self._scores = (
            Panel("verdict"),
            Panel("trophy"),
            Panel("scores"),
        )
        self._buttons = Buttons(lambda choice: choice.action(), "buttons")
        yield self._verdict
        yield Horizontal(self._trophy, self._scores, id="podium")
        yield self._buttons

    def on_mount(self) -> None:
        self._counter = self.set_interval(1 / 15, self._count)

    def redraw(self) -> None:
        game, done = self._game, self._counted >= _COUNTING_STEPS
        over = game.phase if isinstance(game.phase, Over) else Over(())
        said = verdict([who(self._players, seat) for seat in over.winners], max(game.scores))
        words = paint.sentence(said, paint.LOUD) if done else paint.text(_("Counting…"), "bold")
        self._verdict.put([Content(), paint.centre(words, self.size.width)])
        self._trophy.put([Content(), *picture("trophy" if done else "back", ink=self.app.ink)])
        self._scores.entitle(Content(_("Ended early") if over.early else _("Final score")))
        reached = max(game.scores) * self._counted // _COUNTING_STEPS // 10 * 10
        order = sorted(game.seats, key=lambda seat: -min(game.scores[seat], reached))
        self._scores.put([line for seat in order for line in self._score(seat, reached, done)])
        self._buttons.offer(self._choices())

    def press(self, key: str) -> bool:
        if choice := find(self._choices(), key):
            choice.action()
        return choice is not None

    def _score(self, seat: Seat, reached: int, done: bool) -> list[Content]:
        width = min(self.size.width - 22, 76)
        score = self._game.scores[seat]
        held = sorted(quartets(self._game.herds[seat]), key=lambda animal: -POINTS[animal])
        star = "★ " if done and score == max(self._game.scores) else "  "
        name = paint.text(star, paint.LOUD) + paint.text(
            self._players[seat], paint.seat_style(seat)
        )
        working = f"{sum(POINTS[animal] for animal in held)} × {len(held)} = "
        total = paint.text(working) + paint.text(f"{min(score, reached):>5}", paint.LOUD)
        herd = " + ".join(f"{animals.name(animal)} {POINTS[animal]}" for animal in held)
        if len(herd) > width - 2:
            herd = paint.shorten(", ".join(map(animals.name, held)), width - 2)
        herd = herd or _("no quartet")
        return [paint.spread(name, total, width), paint.text(f"  {herd}", paint.QUIET)]

    def _choices(self) -> list[Choice]:
        again = Choice("a", _("Play again"), self.visit.back_to_lobby, primary=True)
        return [
            *[again] * (not self.visit.ended),
            Choice("l", _("Leave"), partial(self.visit.ask_to_leave, self.app.go_home)),
            Choice("q", _("Quit"), self.app.ask_to_quit),
        ]

    def _count(self) -> None:
        self._counted = min(self._counted + 1, _COUNTING_STEPS)
        if self._counted == _COUNTING_STEPS:
            self._counter.stop()
        if self.ready:
            self.redraw()

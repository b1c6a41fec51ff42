"""The result: each player's quartets counted up to the winner, and the game's highlights."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from kuhhandel.protocol.news import Said
from kuhhandel.record import Record
from kuhhandel.rules import POINTS, Over, Seat, quartets
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Heard
from kuhhandel_client.storage.history import index_game
from kuhhandel_client.ui import paint
from kuhhandel_client.ui.art import picture
from kuhhandel_client.ui.choices import Choice, find, only_if
from kuhhandel_client.ui.review.reel import Reel
from kuhhandel_client.ui.review.widgets import Moments
from kuhhandel_client.ui.screens.base import SessionScreen
from kuhhandel_client.ui.widgets.bars import Buttons
from kuhhandel_client.ui.widgets.panel import Panel
from kuhhandel_client.words import animals
from kuhhandel_client.words.narration import narrate, verdict
from kuhhandel_client.words.sentences import who

if TYPE_CHECKING:
    from kuhhandel_client.ui.visit import Visit

_COUNTING_STEPS = 36
_LARGE = (116, 34)
_WORKING = len(" 3850 × 10 = 38500")


class Scores(Panel):
    """A bar to each player. They all grow together, and each stops at its own score."""

    def __init__(self, reel: Reel) -> None:
        super().__init__("scores")
        self._game, self._names = reel.frames[-1].game, reel.frames[-1].names
        self._share = 0.0

    def show(self, share: float) -> None:
        self._share = share
        early = isinstance(self._game.phase, Over) and self._game.phase.early
        self.entitle(Content(_("Ended early") if early else _("Final score")))
        self.draw()

    def draw(self) -> None:
        game = self._game
        reached = int(max(game.scores) * self._share) // 10 * 10
        order = sorted(game.seats, key=lambda seat: -min(game.scores[seat], reached))
        gap = [Content()] * (self.size.height >= 3 * len(order) - 1)
        lines = [line for seat in order for line in gap + self._lines(seat, reached)][len(gap) :]
        self.put([Content()] * ((self.size.height - len(lines)) // 2) + lines)

    def _lines(self, seat: Seat, reached: int) -> list[Content]:
        width, best = self.size.width, max(self._game.scores)
        score = min(self._game.scores[seat], reached)
        held = sorted(quartets(self._game.herds[seat]), key=lambda animal: -POINTS[animal])
        star = paint.text("★ " if self._share == 1 and 0 < score == best else "  ", paint.LOUD)
        column = max(map(cell_len, self._names)) + 3
        name = paint.pad(star + paint.text(self._names[seat], paint.seat_style(seat)), column)
        length = round((width - column - _WORKING) * score / max(best, 1))
        bar = paint.text("█" * length, f"$seat-{seat}")
        working = paint.text(f"{sum(POINTS[animal] for animal in held)} × {len(held)} = ")
        working = working if score == self._game.scores[seat] else Content()
        herd = " + ".join(f"{animals.name(animal)} {POINTS[animal]}" for animal in held)
        if cell_len(herd) > width - 2:
            herd = ", ".join(map(animals.name, held))
        return [
            paint.spread(name + bar, working + paint.text(f"{score:>5}", paint.LOUD), width),
            paint.text("  " + (herd or _("no quartet")), paint.QUIET),
        ]


class ResultScreen(SessionScreen):
    CSS_PATH = "result.tcss"
    AUTO_FOCUS = ""

    def __init__(self, visit: "Visit", record: Record) -> None:
        super().__init__(visit)
        self._reel = Reel(record)
        self._too_quick = False

    def body(self) -> ComposeResult:
        self._counted = 0 if self.app.storage.preferences.now.animations else _COUNTING_STEPS
        self._verdict, self._trophy = Panel("verdict"), Panel("trophy")
        self._scores, self._moments = Scores(self._reel), Moments(self._reel, self._click_moment)
        self._moments.display = bool(self._reel.highlights)
        self._moments.styles.height = len(self._reel.highlights) + 2
        self._buttons = Buttons(self._click, "buttons")
        podium = Horizontal(self._trophy, self._scores, id="podium")
        yield Vertical(self._verdict, podium, self._moments, self._buttons, id="result")
        yield self.chat

    def on_mount(self) -> None:
        self.app.guard.new_prompt()
        self._counter = self.set_interval(1 / 15, self._count)
        if not self.app.is_web:
            copy = self.app.storage.games / self._reel.header.file_name
            self.run_worker(partial(index_game, copy), thread=True)

    def redraw(self) -> None:
        done = self._counted >= _COUNTING_STEPS
        large = self.size.width >= _LARGE[0] and self.size.height >= _LARGE[1]
        self.set_class(large, "large")
        self._draw_verdict(done, min(self.size.width, 124 if large else 100))
        art = picture(
            "trophy" if done and any(self._reel.frames[-1].game.scores) else "back",
            large=large,
            ink=self.app.ink,
        )
        self._trophy.put([*[Content()] * (1 if large else 2), *art])
        self._scores.show(self._counted / _COUNTING_STEPS)
        self._moments.show(self._reel.highlights)
        self._buttons.offer(self._choices())

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, Said):
            self.notify(str(narrate(heard, ())), markup=False)
        self.redraw()

    def press(self, key: str) -> bool:
        jumps = [
            Choice(str(number), "", partial(self._review, moment.step))
            for number, moment in enumerate(self._reel.highlights, 1)
        ]
        choice = find([*self._choices(), *jumps, Choice("t", "", self.chat.open)], key)
        if choice:
            self._attempt(choice.action)
        return choice is not None

    def _attempt(self, action: Callable[[], object]) -> None:
        # The game's last key may still be going, and here it means something else.
        self._too_quick = not self.app.guard.deliberate
        self.redraw()
        if not self._too_quick:
            action()

    def _click(self, choice: Choice) -> None:
        self._attempt(choice.action)

    def _click_moment(self, at: int) -> None:
        self._attempt(partial(self._review, at))

    def _draw_verdict(self, done: bool, width: int) -> None:
        game, names = self._reel.frames[-1].game, self._reel.frames[-1].names
        winners = game.phase.winners if isinstance(game.phase, Over) else ()
        said = verdict([who(names, seat) for seat in winners], max(game.scores))
        words = paint.sentence(said, paint.LOUD) if done else paint.text(_("Counting…"), "bold")
        warning = paint.text(_("That was quick! Take a look, then press again."), paint.QUIET)
        lines = paint.wrap(words, width) + [warning] * self._too_quick
        self._verdict.put([paint.centre(line, width) for line in lines])

    def _choices(self) -> list[Choice]:
        again = Choice("a", _("Play again"), self.visit.back_to_lobby, primary=True)
        download = Choice("d", _("Download"), self._download)
        return [
            *only_if(not self.visit.ended, again),
            Choice("r", _("Review"), partial(self._review, 0)),
            Choice("c", _("Charts"), self._show_charts),
            Choice("x", _("Leave"), partial(self.visit.ask_to_leave, self.app.go_home)),
            # In a browser, leaving is quitting.
            download if self.app.is_web else Choice("q", _("Quit"), self.app.ask_to_quit),
        ]

    def _download(self) -> None:
        self.app.storage.download_record(self._reel.header, self.session.record_text)

    def _review(self, at: int) -> None:
        from kuhhandel_client.ui.review.screen import ReviewScreen

        if self.app.screen is self:
            self.app.push_screen(ReviewScreen(self._reel, at))

    def _show_charts(self) -> None:
        from kuhhandel_client.ui.review.charts import ChartScreen

        if self.app.screen is self:
            self.app.push_screen(ChartScreen(self._reel))

    def _count(self) -> None:
        self._counted = min(self._counted + 1, _COUNTING_STEPS)
        if self._counted == _COUNTING_STEPS:
            self._counter.stop()
        if self.ready:
            self.redraw()

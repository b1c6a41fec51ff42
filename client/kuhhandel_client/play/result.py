"""The result: each player's quartets counted up to the winner, and the game's highlights."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from kuhhandel.protocol.news import Said
from kuhhandel.record import Record
from kuhhandel.rules import Animal, Over, Seat
from kuhhandel_client.i18n import _
from kuhhandel_client.net.session import Heard
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.text import Line, Tone, line, sentence
from kuhhandel_client.play.review.charts import ChartsPage, ChartView, chances_chart
from kuhhandel_client.play.review.coaching import Coaching
from kuhhandel_client.play.review.highlights import HighlightsView, highlights_view
from kuhhandel_client.play.review.page import ReviewPage
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.play.visit import unsaved
from kuhhandel_client.play.visit.leaving import ask_to_leave
from kuhhandel_client.play.visit.members import who_is_ready
from kuhhandel_client.play.visit.table_standings import StandingsView, TableStandings
from kuhhandel_client.play.visit.tonight import so_far
from kuhhandel_client.play.visit.visit import Visit, VisitPage
from kuhhandel_client.sounds import Cue
from kuhhandel_client.storage.history import index_game
from kuhhandel_client.words import animals, scores
from kuhhandel_client.words.narration import narrate, verdict
from kuhhandel_client.words.sentences import Sentence, who

# A learner first sees the score counted up.
SECONDS_BEFORE_SUMMING_UP = 4.0
_COUNTING_STEPS = 36
_SECONDS_A_STEP = 1 / 15
# After the counting: a pause, and then the rats eat their quartet.
_PAUSE_STEPS, _EATING_STEPS = 12, 24


class ScoreRow(NamedTuple):
    """All scores are counted up together, and each stops at its own."""

    seat: Seat
    name: str
    score: int
    # Of the best final score.
    share: float
    winner: bool
    # How the score comes about, once it is reached.
    working: str
    # The quartets with their points, and by name alone.
    herd: tuple[Line, Line]
    # The score over all the games at this table, from the second on.
    tonight: str


class ScoresView(NamedTuple):
    title: str
    rows: Sequence[ScoreRow]


class ResultView(NamedTuple):
    verdict: Line
    warning: Line
    picture: str
    scores: ScoresView
    highlights: HighlightsView
    # For a television, where nobody can ask for the charts.
    chances: ChartView
    choices: Sequence[Choice]
    standings: StandingsView | None


class ResultPage(VisitPage):
    def __init__(self, visit: Visit, record: Record, play_again: Callable[[], object]) -> None:
        super().__init__(visit)
        if visit.guide:
            # The record has the rivals of a lesson in the language in which it began.
            record = record._replace(header=replace(record.header, players=tuple(visit.names)))
        self.replay = Replay(record)
        self._game, self._names = self.replay.frames[-1].game, self.replay.frames[-1].names
        self.play_again = play_again
        self._chances = chances_chart(self.replay)
        self._coaching = Coaching(self, self.replay, self._review)
        game = self._game
        self._scores = list(map(game.variant.edition.score, game.herds, game.pedigrees))
        self._uneaten = [
            game.variant.edition.score({**herd, Animal.RAT: 0}, pedigrees).total
            for herd, pedigrees in zip(game.herds, game.pedigrees, strict=True)
        ]
        self._with_rats = next((s for s in game.seats if self._scores[s].eaten), None)
        self._steps = _COUNTING_STEPS + (_PAUSE_STEPS + _EATING_STEPS) * (
            self._with_rats is not None
        )
        self._counted = 0 if self.visitor.settings.animations else self._steps
        self._too_quick = ""
        self._standings = TableStandings(self, record)

    def view(self) -> ResultView:
        game, done = self._game, self._counted == self._steps
        over = game.phase if isinstance(game.phase, Over) else Over(())
        said = verdict([who(self._names, seat) for seat in over.winners], max(game.scores))
        rows = sorted(map(self._score_row, game.seats), key=lambda row: -row.score)
        return ResultView(
            sentence(said, Tone.LOUD) if done else self._while_counting(),
            line(self._too_quick, Tone.QUIET)
            or line(unsaved.on_the_result(self.visit), Tone.ALARM)
            or line(self._who_is_ready(), Tone.GOOD),
            "rat" if self._eating else "trophy" if done and any(game.scores) else "back",
            ScoresView(_("Ended early") if over.early else _("Final score"), rows),
            highlights_view(self.replay, self._review),
            self._chances if done else self._chances._replace(series={}, marks=[]),
            self._choices(),
            self._standings.view() if done else None,
        )

    def charts(self) -> ChartsPage:
        return ChartsPage(self.visitor, self.replay, self._review)

    def finish_counting(self) -> None:
        self._counted = self._steps

    def on_open(self) -> None:
        self.visitor.guard.new_prompt()
        self._count_on()
        if self.visit.guide:
            self.tasks.set_timer("sum up", SECONDS_BEFORE_SUMMING_UP, self._sum_up)
        if self.visitor.in_browser:
            self.tasks.start(self._standings.look_up())
        else:
            copy = self.visitor.storage.games / self.replay.header.file_name
            self.visitor.tasks.start(asyncio.to_thread(index_game, copy))

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, Said):
            self.visitor.display.toast(str(narrate(heard, ())))

    def shortcuts(self) -> list[Choice]:
        jumps = [row.jump for row in highlights_view(self.replay, self._review).rows]
        return [*self._choices(), *jumps, Choice("t", "", self.visitor.display.open_chat)]

    def choose(self, choice: Choice) -> None:
        # The game's last key may still be held, and here it means something else.
        guard = self.visitor.guard
        self._too_quick = "" if guard.deliberate else guard.refuse()
        if not self._too_quick:
            super().choose(choice)

    def _who_is_ready(self) -> str:
        # Until the table knows that we are reading, it may not know of the others either.
        known = self.visit.me.reading and not self.visit.ended
        return who_is_ready(self.visit.table) if known else ""

    @property
    def _eating(self) -> bool:
        return _COUNTING_STEPS < self._counted < self._steps

    def _while_counting(self) -> Line:
        seat = self._with_rats
        if seat is None or not self._eating or not (eaten := self._scores[seat].eaten):
            return line(_("Counting…"), Tone.STRONG)
        text = _("{name} has the rats, and they eat {animals}!")
        said = Sentence(text, name=who(self._names, seat), animals=animals.all_four(eaten))
        return sentence(said, Tone.ALARM)

    def _score_row(self, seat: Seat) -> ScoreRow:
        parts, uneaten, done = self._scores[seat], self._uneaten[seat], self._counted == self._steps
        top, eaten = max(self._uneaten), max(self._counted - _COUNTING_STEPS - _PAUSE_STEPS, 0)
        score = min(uneaten, top * self._counted // _COUNTING_STEPS // 10 * 10)
        score -= (uneaten - parts.total) * eaten // _EATING_STEPS // 10 * 10
        long, short = scores.parts(parts)
        shown = score == parts.total and parts.multiplier and (done or not parts.eaten)
        return ScoreRow(
            seat,
            self._names[seat],
            score,
            share=score / max(max(self._game.scores) if done else top, 1),
            winner=done and 0 < score == max(self._game.scores),
            working=f"{scores.working(parts, ' ')} = " if shown else "",
            herd=(line(long, Tone.QUIET), line(short, Tone.QUIET)),
            tonight=so_far(self.visit.table, self._names[seat]) if done else "",
        )

    def _choices(self) -> list[Choice]:
        visitor = self.visitor
        again = Choice("a", _("Play again"), self.play_again, primary=True)
        if self.visit.guide:
            again = again._replace(label=_("What next?"), action=self._sum_up)
        download = Choice("d", _("Download"), self._download)
        return [
            *only_if(not self.visit.ended, again),
            Choice("r", _("Review"), partial(self._review, 0)),
            Choice("c", _("Charts"), lambda: visitor.open(self.charts())),
            # In a lesson the decisions were not the player's own.
            *only_if(not self.visit.guide, Choice("o", _("Coach"), self._coaching.ask)),
            Choice("x", _("Leave"), partial(ask_to_leave, self.visit, visitor.go_home)),
            # In a browser, leaving is quitting.
            download if visitor.in_browser else Choice("q", _("Quit"), visitor.ask_to_quit),
        ]

    def _sum_up(self) -> None:
        self.tasks.stop_timer("sum up")
        if self.visit.guide and self.in_front:
            self.visit.guide.conclude()

    def _download(self) -> None:
        self.visitor.storage.download_record(self.replay.header, self.session.record_text)

    def _review(self, at: int) -> None:
        self.visitor.open(ReviewPage(self.visitor, self.replay, at))

    def _count_on(self) -> None:
        if self._counted < self._steps:
            self.tasks.set_timer("count", _SECONDS_A_STEP, self._count)

    def _count(self) -> None:
        self._counted = min(self._counted + 1, self._steps)
        if self._eating and self._counted == _COUNTING_STEPS + 1 and self.visitor.settings.sound:
            self.visitor.display.play_sound(Cue.MUNCH)
        self._count_on()
        self.changed()

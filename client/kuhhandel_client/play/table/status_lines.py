"""The two lines above the buttons, and the warnings that take their place for a few seconds."""

from collections.abc import Sequence

from kuhhandel.protocol.news import TableState
from kuhhandel.rules import View
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import BLANK, Line, Tone, line, sentence
from kuhhandel_client.play.table import status
from kuhhandel_client.play.table.decisions import Step
from kuhhandel_client.play.visit.visit import VisitPage
from kuhhandel_client.words.sentences import Sentence

SECONDS_TO_READ = 2.5


class StatusLines:
    def __init__(self, page: VisitPage) -> None:
        self._page, self._visit = page, page.visit
        self._brief: list[Line] = []
        self._outlasts_moves = False

    def lines(
        self, table: TableState, view: View, step: Step | None, names: Sequence[str]
    ) -> list[Line]:
        visit = self._visit
        if visit.simple:
            return [self._one_line(table, view, step, names)]
        if stopped := status.interruption(visit, names):
            first, second = sentence(stopped[0], Tone.ALARM), line(stopped[1])
        elif visit.session.held:
            first = second = BLANK
        elif step:
            hidden = step.private and visit.visitor.hiding_money
            outlook = _("Hidden. Press * to look.") if hidden else step.outlook()
            first, second = sentence(step.status(), Tone.STRONG), line(outlook, Tone.OUTLOOK)
            if visit.visitor.hiding_money:
                second = line(step.warning(), Tone.ALARM) or second
        else:
            first = sentence(status.happening(view, names))
            second = line(status.aside(table, view, names), Tone.QUIET)
        if not stopped and not (step and step.private):
            second = line(status.absence(table, view, names), Tone.ALARM) or second
        if not stopped:
            second = line(status.stall(visit.session), Tone.ALARM) or second
        return [first, second][: 2 - len(self._brief)] + self._brief

    def _one_line(
        self, table: TableState, view: View, step: Step | None, names: Sequence[str]
    ) -> Line:
        """For the simple view: only what matters most."""
        visit = self._visit
        if self._brief:
            return self._brief[0]
        if stopped := status.interruption(visit, names):
            return sentence(stopped[0], Tone.ALARM)
        trouble = status.stall(visit.session)
        if step:
            # Of cards that the game has picked, a warning would betray the hand unasked.
            if visit.visitor.hiding_money and not step.ready_made:
                trouble = trouble or step.warning()
            question, choices = step.simply()
            if not (choices and view.seat in view.awaited):
                trouble = trouble or status.absence(table, view, names)
            return line(trouble, Tone.ALARM) or sentence(question, Tone.LOUD)
        if visit.session.held:
            return line(trouble, Tone.ALARM)
        trouble = trouble or status.absence(table, view, names)
        return line(trouble, Tone.ALARM) or sentence(status.happening(view, names))

    def warn(self, warning: Sentence) -> None:
        self.show_briefly([sentence(warning, Tone.ALARM)])

    def show_briefly(
        self, lines: list[Line], seconds: float = SECONDS_TO_READ, *, outlasts_moves: bool = False
    ) -> None:
        self._brief, self._outlasts_moves = lines, outlasts_moves
        self._page.tasks.set_timer("brief lines", seconds, self._expire)

    def clear(self) -> None:
        self._brief = []

    def clear_for_a_move(self) -> None:
        if not self._outlasts_moves:
            self.clear()

    def _expire(self) -> None:
        self.clear()
        self._page.changed()

"""The person in the seat: which step they are at, and whether a press should count."""

from collections.abc import Callable, Sequence

from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import Refused
from kuhhandel.rules import Bid, Move, Pass, Reason, View
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.session import Session
from kuhhandel_client.play.choices import Choice
from kuhhandel_client.play.guard import Guard
from kuhhandel_client.play.table.decisions import Decision, Step, first_step
from kuhhandel_client.play.table.tips import TIPS, Tip
from kuhhandel_client.storage.preferences import PreferencesFile
from kuhhandel_client.words import answers
from kuhhandel_client.words.sentences import Sentence


class Player:
    def __init__(
        self,
        session: Session,
        preferences: PreferencesFile,
        guard: Guard,
        warn: Callable[[Sentence], None],
    ) -> None:
        self.hiding = False
        self._guard = guard
        self._session = session
        self._preferences = preferences
        self._warn = warn
        self._decision: Decision | None = None
        self._sent = False

    @property
    def step(self) -> Step | None:
        return self._decision.steps[-1] if self._decision and not self._sent else None

    @property
    def tip(self) -> Tip | None:
        step, settings = self.step, self._preferences.now
        if step and settings.tips and step.kind in TIPS and step.kind not in settings.tips_seen:
            return Tip(_("Tip"), _(TIPS[step.kind]))
        return None

    def follow(self, view: View, names: Sequence[str], *, timed: bool) -> bool:
        """Take in the latest view. True if it asks this player something new."""
        decision = self._decision
        if view.prompt is None:
            self._decision = None
            return False
        if decision and (decision.view.prompt_id, type(decision.view.prompt)) == (
            view.prompt_id,
            type(view.prompt),
        ):
            decision.view, decision.names, decision.timed, decision.hidden = (
                view,
                names,
                timed,
                self.hiding,
            )
            decision.steps[-1].follow()
            return False
        self._decision = decision = Decision(view, self._play, self._warn)
        decision.names, decision.timed, decision.hidden = names, timed, self.hiding
        decision.steps.append(first_step(decision, view.prompt))
        self._sent = False
        self._guard.new_prompt()
        return True

    def choose(self, choice: Choice) -> None:
        if choice.commits and not self._guard.deliberate:
            self._warn(Sentence(_("That was quick! Take a look, then press again.")))
        elif choice.enabled:
            before = self.step
            choice.action()
            if self.step is not before:
                self._guard.new_step()

    def refused(self, refused: Refused, name: str) -> None:
        self._sent = False
        better = self.step.refused() if self.step else None
        if better and refused.reason == Reason.TOO_LOW:
            self._warn(better)
        elif self.step and refused.reason == Denial.STALE:
            self._warn(Sentence(_("The price has just changed: decide again.")))
        else:
            self._warn(Sentence("{why}.", why=explain(answers.refusal(refused, name))))

    def _play(self, move: Move, view: View) -> None:
        self._session.play(move, view)
        self._sent = not isinstance(move, Bid | Pass)
        assert self._decision
        seen = self._preferences.now.tips_seen
        learned = [step.kind for step in self._decision.steps if step.kind in TIPS.keys() - seen]
        if learned and self._preferences.now.tips:
            self._preferences.change(tips_seen=(*seen, *learned))

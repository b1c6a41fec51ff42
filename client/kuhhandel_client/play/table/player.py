"""The person in the seat: which step they are at, and whether a press should count."""

from collections.abc import Callable, Sequence

from kuhhandel.rules import Bid, Claim, Move, Pass, View
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions import Decision, Step, first_step
from kuhhandel_client.play.table.tips import TIPS, Tip, tip_name
from kuhhandel_client.play.visit.visit import Visit
from kuhhandel_client.words.sentences import Sentence


class Player:
    def __init__(self, visit: Visit, warn: Callable[[Sentence], None]) -> None:
        self._visit, self._visitor = visit, visit.visitor
        self._guard = visit.visitor.guard
        self._warn = warn
        self._decision: Decision | None = None
        self._sent = False
        # The number of cards that they have claimed, until the winning claim is known.
        self.claimed = 0

    @property
    def step(self) -> Step | None:
        return self._decision.steps[-1] if self._decision and not self._sent else None

    def tip(self, step: Step | None) -> Tip | None:
        if guide := self._visit.guide:
            if not step:
                return Tip(*guide.advice("", (), can_go_back=False))
            can_go_back = any(choice.key == "escape" for choice in step.choices())
            return Tip(*guide.advice(step.kind, step.picked, can_go_back))
        settings = self._visitor.settings
        name = tip_name(step) if step else ""
        if (
            settings.tips
            and not self._visit.simple
            and name in TIPS
            and name not in settings.tips_seen
        ):
            return Tip(_("Tip"), _(TIPS[name]), Choice("", _("Close"), self._close_tip))
        return None

    def follow(self, view: View, names: Sequence[str]) -> bool:
        """Take in the latest view. True if it asks this player something new."""
        # The question waits until a held moment is over, so its reading time starts then.
        if view.prompt is None or self._visit.session.held:
            self._decision = None
            return False
        decision = self._decision
        if decision is None or _question(decision.view) != _question(view):
            decision = self._decision = Decision(view, self._play, self._warn)
            decision.simple = self._visit.simple
        decision.view, decision.names = view, names
        decision.timed, decision.hidden = self._visit.table.pace.timed, self._visitor.hiding_money
        decision.in_browser = self._visitor.in_browser
        if decision.simple != self._visit.simple and not self._sent:
            decision.simple, decision.steps, decision.hinted = self._visit.simple, [], None
        if decision.steps:
            decision.steps[-1].follow()
            return False
        decision.steps.append(first_step(decision, view.prompt))
        self._sent, self.claimed = False, 0
        self._guard.new_prompt()
        return True

    def choose(self, choice: Choice) -> None:
        if choice.commits and not self._guard.deliberate:
            self._warn(Sentence(self._guard.refuse()))
        elif choice.enabled:
            before = self.step
            choice.action()
            if self.step is not before:
                self._begin_step()

    def _begin_step(self) -> None:
        step = self.step
        if step and step.decision.hinted:
            step.take_hint(step.decision.hinted)
        if step and step.ready_made:
            # The key that led here may still be held, and would send what nobody chose.
            self._guard.new_prompt()
        else:
            self._guard.new_step()

    def forget_move(self) -> None:
        """It has not counted, so the player may move again."""
        self._sent, self.claimed = False, 0
        if self.step:
            self.step.forget_move()

    def _play(self, move: Move, view: View) -> None:
        decision, guide = self._decision, self._visit.guide
        if decision and guide and not guide.allows(move):
            decision.steps.clear()
            self.follow(decision.view, decision.names)
            self._warn(Sentence(_("Not this time: the lesson says why.")))
            return
        self._visit.session.play(move, view)
        self.claimed = move.count if isinstance(move, Claim) else 0
        if decision and _question(decision.view) == _question(view):
            self._sent = not isinstance(move, Bid | Pass)
            self._learn(decision.steps)

    def _close_tip(self) -> None:
        if self.step:
            self._learn([self.step])

    def _learn(self, steps: Sequence[Step]) -> None:
        settings = self._visitor.settings
        names = (tip_name(step) for step in steps)
        learned = [name for name in names if name in TIPS.keys() - settings.tips_seen]
        if learned and settings.tips and not (self._visit.guide or self._visit.simple):
            self._visitor.storage.preferences.change(tips_seen=(*settings.tips_seen, *learned))


def _question(view: View) -> object:
    return view.prompt_id, type(view.prompt)

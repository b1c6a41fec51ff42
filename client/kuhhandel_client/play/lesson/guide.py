"""What the learner reads at each step, and which of their moves the story can go on from."""

from collections.abc import Callable

from kuhhandel.protocol.moments import MomentKind
from kuhhandel.rules import Auction, Bid, Buy, Cards, Challenge, Counter, Move, Pass, Pay, Sell
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import short_names
from kuhhandel_client.play.lesson import script
from kuhhandel_client.play.lesson.story import BLUFFER, LAST_WORDS, LEARNER, SPENDER, LessonCue
from kuhhandel_client.play.visit.visit import Visit
from kuhhandel_client.words.sentences import spread

LONGEST_NAME = 8
_TOO_SOON = N_("One moment: let the others speak first.")
NO_TYPING = N_("In a real game you can type any bid. Today one key is enough: press Esc.")
_WRONG_PAYMENT = N_(
    "Pay with just {cards}: you will need the rest. ← → pick a card, ↑ adds it, ↓ takes it back."
)
# After the learner's move, in place of a tip that would still be asking for it.
_MEANWHILE = {
    Auction: N_("You are the auctioneer: the others bid, then you decide."),
    Bid: N_("Will anyone go higher?"),
    Pass: N_("When everyone has passed, the hammer falls."),
    Counter: N_("The piles change hands, whoever wins…"),
    Challenge: N_("Will {bluffer} dare to counter?"),
}
# The learner has begun another move, and must go back before the cue's own hint applies.
TURN_BACK = {
    Auction: N_(
        "A trade is best when you know how one goes, and you soon will. For now, press Esc."
    ),
    Sell: N_("You are not collecting donkeys, and selling brings money for cows. Press Esc."),
}
# While a wrong pile is being put together.
WRONG_PILE = {
    Pay: _WRONG_PAYMENT,
    Buy: _WRONG_PAYMENT,
    Counter: N_(
        "Counter with at least {cards}, or you may lose a cow. And keep your zeros for later."
    ),
    Challenge: N_(
        "{bluffer} can top any money of yours, so risk none. Offer nothing but "
        "zeros, and plenty of them."
    ),
}
MONEY_IN_THE_BLUFF = N_(
    "That is real money, and a bluff needs none. ↓ takes it back, and ← leads to your zeros."
)
# After a wrong pile has been turned down.
TRY_AGAIN = {
    Pay: N_("Keep those cards: you will need them. The cheapest are picked again: press Enter."),
    Buy: N_("Keep those cards: you will need them. Press b, and pay what is picked for you."),
    Counter: N_("Put down at least {cards}, and keep your zeros. Press c to try again."),
    Challenge: N_("A bluff needs several zeros, and no money. Press Enter to try again."),
}


class LessonGuide:
    def __init__(self, visit: Visit, conclude: Callable[[], None]) -> None:
        self._visit = visit
        self.conclude = conclude
        # The cue at which a move was last turned down, and why.
        self._slip: tuple[LessonCue, str] | None = None

    def advice(self, step_kind: str, picked: Cards, can_go_back: bool) -> tuple[str, str]:
        cue = self._cue()
        # While a bid is being typed, the keys that the tips name do nothing.
        typing = step_kind == "bid" and can_go_back
        if hint := NO_TYPING if typing else self._detour(cue, step_kind, picked):
            title = _("Hint · Esc goes back") if can_go_back else _("Hint")
            return title, self._worded(hint, cue)
        # A move that is turned down leads back to the first step.
        if self._slip and self._slip[0] is cue and step_kind not in list(cue.tips)[1:]:
            return _("Hint"), self._worded(self._slip[1], cue)
        turn, turns = script.progress(cue)
        title = _("Lesson · turn {turn} of {turns}").format(turn=turn, turns=turns)
        words = LAST_WORDS if self._won else cue.tips.get(step_kind) or _while_waiting(cue)
        return title, self._worded(words, cue)

    def allows(self, move: Move) -> bool:
        cue = self._cue()
        if cue.seat != LEARNER:
            self._slip = cue, _TOO_SOON
        elif script.will_do(cue.move, move):
            self._slip = None
        elif type(move) is type(cue.move):
            self._slip = cue, TRY_AGAIN.get(type(move), cue.hint)
        else:
            self._slip = cue, cue.hint
        return self._slip is None

    @property
    def _won(self) -> bool:
        """Whether the last trade's outcome has been shown."""
        moment = self._visit.session.moment
        return self._visit.saw_the_end and not (moment and moment[0] == MomentKind.TRADE)

    def _cue(self) -> LessonCue:
        session = self._visit.session
        # While a moment plays, the words must not give its end away.
        view = session.held.before if session.held else session.view
        return (view and script.cue_at(view)) or script.cues()[-1]

    def _detour(self, cue: LessonCue, step_kind: str, picked: Cards) -> str:
        """A hint for someone who is on their way to a wrong move."""
        if cue.seat != LEARNER or not step_kind:
            return ""
        move = cue.move
        if step_kind not in cue.tips:
            return TURN_BACK.get(type(move), cue.hint)
        if step_kind in ("pay", "confirm") and isinstance(move, Pay | Buy | Counter | Challenge):
            return "" if script.pile_will_do(move, picked) else WRONG_PILE[type(move)]
        if step_kind == "offer" and isinstance(move, Challenge) and any(picked):
            return MONEY_IN_THE_BLUFF
        return ""

    def _worded(self, text: str, cue: LessonCue) -> str:
        names = short_names(self._visit.names, LONGEST_NAME)
        cards = spread(getattr(cue.move, "cards", ()))
        return _(text).format(bluffer=names[BLUFFER], spender=names[SPENDER], cards=cards)


def _while_waiting(cue: LessonCue) -> str:
    latest = script.latest_with_words(cue)
    return latest.caption or _MEANWHILE.get(type(latest.move), N_("Well done."))

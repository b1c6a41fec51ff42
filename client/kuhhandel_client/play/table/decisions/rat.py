"""A rat has come round: lay one money card on it, or take it."""

from functools import partial

from kuhhandel.rules import QUARTET, Animal, Lay, MayLay, Move, Take
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions.step import Decision, Simply, Step, pictured
from kuhhandel_client.words.sentences import Sentence, card_count


class LayStep(Step):
    kind = "lay"
    picks_cards = True

    def __init__(self, decision: Decision, prompt: MayLay) -> None:
        super().__init__(decision)
        self._pile = prompt.pile
        self._values = sorted(set(decision.view.hand))
        self.pick_card(min(self._values, default=0))

    @property
    def ready_made(self) -> bool:
        return self.picked == self.decision.view.hand[:1]

    def status(self) -> Sentence:
        if not self._pile:
            return Sentence(_("A rat! Lay one money card on it, or take it."))
        return Sentence(
            _("On the rat: {cards}. Lay one more, or take them all?"), cards=card_count(self._pile)
        )

    def outlook(self) -> str:
        count = self.decision.view.herd.get(Animal.RAT, 0) + 1
        if count == QUARTET:
            return _("Take it and you have all four rats: they eat one of your quartets!")
        return _("Take it and you hold {count} of 4. Only all four do harm.").format(count=count)

    def choices(self) -> list[Choice]:
        shown = self.picked and not self.decision.hidden
        lay = _("Lay {value}").format(value=self.cursor) if shown else _("Lay a card")
        several = len(self._values) > 1 or self.decision.hidden
        return [
            # Always offered: a greyed button would tell the neighbour that the hand is empty.
            Choice("enter", lay, partial(self._lay, Lay(self.picked)), primary=True, commits=True),
            Choice("←→", _("Card"), partial(self._move, 1), several, repeats=True, keys_only=True),
            Choice(
                "r",
                _("Take the rat"),
                partial(self.decision.play, Take()),
                primary=True,
                commits=True,
            ),
        ]

    def simply(self) -> Simply:
        lay, other, take = self.choices()
        other = other._replace(key="right", label=_("Another card"), also=("left",))
        choices = pictured((lay, other, take), enter="money", right="", r=Animal.RAT)
        return Simply(Sentence(_("A rat! Pay a card, or take it?")), choices)

    def take_hint(self, move: Move) -> bool:
        if isinstance(move, Lay):
            self.pick_card(move.cards[0])
        return True

    def press(self, key: str) -> bool:
        if key in ("left", "right"):
            self._move(1 if key == "right" else -1)
        return key in ("left", "right")

    def pick_card(self, value: int, by: int | None = None) -> None:
        if value in self._values:
            self.cursor, self.picked = value, () if by == -1 else (value,)

    def _move(self, step: int) -> None:
        if self.cursor is not None:
            self.pick_card(
                self._values[(self._values.index(self.cursor) + step) % len(self._values)]
            )

    def _lay(self, move: Lay) -> None:
        if move.cards:
            self.decision.play(move)
        elif self._values:
            self.decision.warn(Sentence(_("Pick exactly {cards}."), cards=card_count(1)))
        else:
            self.decision.warn(Sentence(_("You have no card to lay, so the rat is yours.")))

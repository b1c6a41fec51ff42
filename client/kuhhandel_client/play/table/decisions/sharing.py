"""A duel's decision: keep the card that only you have seen, or give it away."""

from functools import partial

from kuhhandel.rules import DECK_MONEY, PEDIGREE_CARDS, QUARTET, Animal, Card, Give, Keep, MayShare
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions.step import Decision, Simply, Step, pictured
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence


class ShareStep(Step):
    kind = "share"

    def __init__(self, decision: Decision, prompt: MayShare) -> None:
        super().__init__(decision)
        self._card = prompt.card

    def status(self) -> Sentence:
        text = _("Only you see {animal}. Keep it, or give it away?")
        return Sentence(text, animal=animals.any_card(self._shown))

    def outlook(self) -> str:
        view = self.decision.view
        if not view.deck:
            return _("It is the last card.")
        if self._card not in (*DECK_MONEY, *PEDIGREE_CARDS, Animal.RAT):
            animal = Animal(self._card)
            if view.herd.get(animal) == QUARTET - 1:
                return self.decision.prospect(animal)
        return _("Keep: your rival gets the next card · Give: you get the next card")

    def choices(self) -> list[Choice]:
        play = self.decision.play
        return [
            Choice("k", _("Keep it"), partial(play, Keep()), primary=True, commits=True),
            Choice("g", _("Give it away"), partial(play, Give()), primary=True, commits=True),
        ]

    def simply(self) -> Simply:
        choices = pictured(self.choices(), k=self._shown or "money", g="back")
        question = Sentence(_("Do you want {animal}?"), animal=animals.any_card(self._shown))
        return Simply(question, choices)

    @property
    def _shown(self) -> Card | None:
        """Only a money card's value stays secret once the card is shared."""
        return None if self._card in DECK_MONEY and self.decision.hidden else self._card

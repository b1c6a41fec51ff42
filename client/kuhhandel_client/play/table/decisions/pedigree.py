"""A pedigree card: claiming it, and paying for it with a number of cards."""

from functools import partial

from kuhhandel.rules import (
    HIGHEST_CLAIM,
    Buy,
    Cards,
    Claim,
    Claiming,
    MayClaim,
    MaySellClaim,
    Move,
    Pass,
    Pay,
    Seat,
    Sell,
    pedigree_card,
)
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions.pile import PileStep
from kuhhandel_client.play.table.decisions.step import Decision, Simply, Step, pictured
from kuhhandel_client.words.sentences import Sentence, card_count, pile

_DEAR = 50


class ClaimStep(Step):
    """Under a clock the number falls by itself. With none, the player sets it."""

    private = True

    def __init__(self, decision: Decision, prompt: MayClaim) -> None:
        super().__init__(decision)
        self._prompt = prompt
        # 0 until the player sets a number.
        self._named = 0
        self.follow()

    def follow(self) -> None:
        assert isinstance(self.decision.view.phase, Claiming)
        self._falling = self.decision.view.phase.count
        self.kind = "claim" if self._falling else "name a claim"

    def status(self) -> Sentence:
        if self._falling:
            return Sentence(_("Be the first to claim! You pay that many cards, of any value."))
        return Sentence(_("How many cards would you pay? The highest number wins."))

    def outlook(self) -> str:
        hand = self.decision.view.hand
        if self._count > len(hand):
            return _("You cannot claim so many. In your hand: {cards}.").format(
                cards=card_count(len(hand))
            )
        return _("Your cheapest would cost you {cards}.").format(cards=pile(hand[: self._count]))

    def choices(self) -> list[Choice]:
        label = _("Claim: {cards}").format(cards=card_count(self._count))
        claim = partial(self._claim, self._count)
        if self._falling:
            return [
                Choice(
                    "space", label, claim, primary=True, commits=True, also=("enter",), lasting=True
                )
            ]
        return [
            Choice("enter", label, claim, primary=True, commits=True).at(0),
            Choice("up", "+1", partial(self._nudge, 1), also=("plus",), repeats=True).at(1),
            Choice("down", "−1", partial(self._nudge, -1), also=("minus",), repeats=True).at(2),
            Choice("p", _("Pass"), partial(self.decision.play, Pass()), commits=True).at(4),
        ]

    def simply(self) -> Simply:
        hand, card = self.decision.view.hand, pedigree_card(self._prompt.animal)
        choices = pictured(self.choices(), space=card, enter=card, p="")
        if not self._falling:
            choices.insert(1, Choice("up", _("Another number"), self._count_on, repeats=True).at(1))
        if self._count > len(hand) and not self.decision.hidden:
            return Simply(Sentence(_("You do not hold that many cards.")), choices)
        cost = self.decision.amount(hand[: self._count])
        text = _("Do you want it? Those cards are worth {price}.")
        return Simply(Sentence(text, price=cost), choices)

    def take_hint(self, move: Move) -> bool:
        if isinstance(move, Claim):
            self._named = move.count
        return True

    def press(self, key: str) -> bool:
        if self._falling or key not in tuple("0123456789"):
            return False
        self._named = int(key) or HIGHEST_CLAIM
        return True

    @property
    def _count(self) -> int:
        decision = self.decision
        # A ready number would count the hand for a neighbour.
        ready = _cheap_cards(decision.view.hand) if decision.simple and not decision.hidden else 1
        return self._falling or self._named or ready

    def _nudge(self, by: int) -> None:
        self._named = min(max(self._count + by, 1), HIGHEST_CLAIM)

    def _count_on(self) -> None:
        """After the last card, it starts again at one."""
        most = HIGHEST_CLAIM if self.decision.hidden else max(self._prompt.most, 1)
        self._named = self._count % most + 1

    def _claim(self, count: int) -> None:
        if count <= self._prompt.most:
            self.decision.play(Claim(count))
        else:
            self.decision.warn(Sentence(_("You do not hold that many cards.")))


def _cheap_cards(hand: Cards) -> int:
    """A claim that costs little, whatever the card turns out to be worth."""
    return min(max(sum(card < _DEAR for card in hand), 1), HIGHEST_CLAIM)


class SellClaimStep(Step):
    kind = "sell a pedigree"
    private = True

    def __init__(self, decision: Decision, prompt: MaySellClaim) -> None:
        super().__init__(decision)
        self._prompt = prompt

    def status(self) -> Sentence:
        return Sentence(
            _("{name} offers {cards}. Sell, or pay as many and keep it?"),
            name=self.decision.who(self._prompt.leader),
            cards=card_count(self._prompt.count),
        )

    def outlook(self) -> str:
        if not self._prompt.can_buy:
            return _("You do not hold that many cards.")
        cheapest = self.decision.view.hand[: self._prompt.count]
        return _("Your cheapest would cost you {cards}.").format(cards=pile(cheapest))

    def choices(self) -> list[Choice]:
        return [
            Choice("s", _("Sell"), lambda: self.decision.play(Sell()), primary=True, commits=True),
            Choice("b", _("Buy…"), self._buy, primary=True),
        ]

    def simply(self) -> Simply:
        text = _("Get {cards}, or pay as many and keep it?")
        card = pedigree_card(self._prompt.animal)
        question = Sentence(text, cards=card_count(self._prompt.count))
        return Simply(question, pictured(self.choices(), s="money", b=card))

    def _buy(self) -> None:
        prompt = self._prompt
        if prompt.can_buy:
            self.decision.steps.append(PayClaimStep(self.decision, prompt.count, prompt.leader))
        else:
            self.decision.warn(Sentence(_("You do not hold that many cards.")))


class PayClaimStep(PileStep):
    def __init__(self, decision: Decision, count: int, payee: Seat) -> None:
        super().__init__(decision, decision.view.hand[:count])
        self._count, self._payee = count, payee

    def status(self) -> Sentence:
        text = _("Pay exactly {cards}, of any value. {name} gets the money.")
        return Sentence(text, cards=card_count(self._count), name=self.decision.who(self._payee))

    def pile_outlook(self) -> str:
        return self._miscount() or _("You pay {cards}.").format(cards=pile(self.picked))

    def warning(self) -> str:
        return super().warning() or self._miscount()

    def simply(self) -> Simply:
        text = _("Pick exactly {cards}.") if self._miscount() else _("You pay {cards}.")
        question = Sentence(text, cards=card_count(self._count))
        return Simply(question, pictured(self.choices(), enter="money", escape=""))

    def done(self) -> Choice:
        view = self.decision.view
        pay = partial(
            self.decision.play, Buy(self.picked) if view.seat == view.turn else Pay(self.picked)
        )
        return Choice("enter", _("Pay"), pay, not self._miscount(), commits=True)

    def _miscount(self) -> str:
        text = _("You have picked {picked}, and it must be {count}.")
        return text.format(picked=len(self.picked), count=self._count) * (
            len(self.picked) != self._count
        )

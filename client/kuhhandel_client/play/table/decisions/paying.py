"""After the hammer: the auctioneer sells or buys, and somebody pays."""

from kuhhandel.rules import QUARTET, Animal, Buy, MaySell, Pay, Seat, Sell, cheapest_payment
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions.pile import PileStep
from kuhhandel_client.play.table.decisions.step import Decision, Simply, Step, pictured
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, pile


class SellStep(Step):
    kind = "sell"
    private = True

    def __init__(self, decision: Decision, prompt: MaySell) -> None:
        super().__init__(decision)
        self._prompt = prompt

    def status(self) -> Sentence:
        return Sentence(
            _("{name} bids {price}. Sell, or buy {animal} yourself at that price?"),
            name=self.decision.who(self._prompt.leader),
            price=self._prompt.price,
            animal=animals.some(self._prompt.card),
        )

    def outlook(self) -> str:
        view, prompt = self.decision.view, self._prompt
        cost = sum(cheapest_payment(view.hand, prompt.price) or ())
        count = view.herd.get(prompt.card, 0) + 1
        if not prompt.can_buy:
            buy = _("Buy: you cannot afford it")
        elif count == QUARTET:
            buy = _("Buy: you pay {cost} and score +{points}")
        elif cost > prompt.price:
            buy = _("Buy: you pay {cost}, no change, and hold {count} of 4")
        else:
            buy = _("Buy: you pay {cost} and hold {count} of 4")
        sell = _("Sell: you get {price}").format(price=prompt.price)
        points = view.quartet_gain(view.seat, prompt.card)
        return f"{sell} · {buy.format(cost=cost, count=count, points=points)}"

    def choices(self) -> list[Choice]:
        # Always offered: a greyed button would tell the neighbour that the purse is thin.
        return [
            Choice("s", _("Sell"), lambda: self.decision.play(Sell()), primary=True, commits=True),
            Choice("b", _("Buy…"), self._buy, primary=True),
        ]

    def simply(self) -> Simply:
        card, text = self._prompt.card, _("Get {price}, or pay {price} for {animal}?")
        question = Sentence(text, price=self._prompt.price, animal=animals.some(card))
        return Simply(question, pictured(self.choices(), s="money", b=card))

    def _buy(self) -> None:
        prompt = self._prompt
        if prompt.can_buy:
            self.decision.steps.append(
                PayStep(self.decision, prompt.card, prompt.price, prompt.leader)
            )
        else:
            self.decision.warn(Sentence(_("Buy: you cannot afford it")))


class PayStep(PileStep):
    kind = "pay"

    def __init__(self, decision: Decision, card: Animal, price: int, payee: Seat) -> None:
        super().__init__(decision, cheapest_payment(decision.view.hand, price) or ())
        self._card, self._price, self._payee = card, price, payee

    def status(self) -> Sentence:
        return Sentence(
            _("Pay {price} for {animal}. {name} gets the money."),
            price=self._price,
            animal=animals.some(self._card),
            name=self.decision.who(self._payee),
        )

    def pile_outlook(self) -> str:
        over = sum(self.picked) - self._price
        if over < 0:
            text = _("You pay {cards}: {gap} too little.")
        elif over:
            text = _("You pay {cards}: {gap} too much, and there is no change.")
        else:
            text = _("You pay {cards}: exactly right.")
        return text.format(cards=pile(self.picked), gap=abs(over))

    def warning(self) -> str:
        if inexact := super().warning():
            return inexact
        if sum(self.picked) < self._price:
            return _("That is too little.")
        if sum(self.picked) > self._price:
            return _("That is too much, and there is no change.")
        return ""

    def simply(self) -> Simply:
        paid, text = sum(self.picked), _("Pay {price} for {animal}.")
        if paid < self._price:
            text = _("That is too little.")
        elif self.decision.hidden:
            text = _("Pay {price} for {animal}. No change is given.")
        elif paid > self._price:
            text = _("It costs {price}, but you pay {paid}: no change!")
        question = Sentence(text, price=self._price, paid=paid, animal=animals.some(self._card))
        return Simply(question, pictured(self.choices(), enter="money", escape=""))

    def done(self) -> Choice:
        view = self.decision.view
        move = Buy(self.picked) if view.seat == view.turn else Pay(self.picked)
        enough = sum(self.picked) >= self._price
        return Choice("enter", _("Pay"), lambda: self.decision.play(move), enough, commits=True)

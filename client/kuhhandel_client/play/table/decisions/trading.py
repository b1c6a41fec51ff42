"""A turn's first choice, and every step of a cow trade."""

from collections.abc import Callable, Sequence
from functools import partial

from kuhhandel.rules import (
    POINTS,
    Accept,
    Animal,
    Auction,
    Cards,
    Challenge,
    Choosing,
    Counter,
    Draw,
    MayAnswer,
    MayChoose,
    MayReoffer,
    Move,
    Reoffer,
    Seat,
    Trade,
)
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.decisions.pile import PileStep
from kuhhandel_client.play.table.decisions.ready_offer import offers_around, ready_offer
from kuhhandel_client.play.table.decisions.step import Decision, Simply, Step, pictured
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, card_count, pile


class TurnStep(Step):
    kind = "choose"

    def __init__(self, decision: Decision, prompt: MayChoose) -> None:
        super().__init__(decision)
        self._prompt = prompt

    def picking(self) -> "PickStep":
        return PickStep(self.decision, self._prompt)

    def status(self) -> Sentence:
        return Sentence(_("Your turn again!") if self._after_a_rat else _("Your turn!"))

    def outlook(self) -> str:
        if self._after_a_rat:
            return _("After a rat, you turn up another card.")
        if self.decision.view.duel and self._prompt.trades:
            return _("Draw: look at the top card · Cow trade: win an animal from your rival")
        if self.decision.view.duel:
            return _("Draw: look at the top card. To trade, own an animal that your rival owns.")
        if self._prompt.trades:
            return _("Auction: sell the top card · Cow trade: win an animal from a rival")
        return _("Auction: sell the top card. To trade, own an animal that a rival owns.")

    def choices(self) -> list[Choice]:
        duel = self.decision.view.duel
        from_deck = partial(self.decision.play, Draw() if duel else Auction())
        return [
            Choice(
                "a",
                _("Draw") if duel else _("Auction"),
                from_deck,
                primary=True,
                commits=True,
                also=("enter",),
            ),
            Choice("c", _("Cow trade…"), self._start_picking, bool(self._prompt.trades)),
        ]

    def simply(self) -> Simply:
        from_deck = "back" if self.decision.view.duel else "hammer"
        possible = (each for each in self.choices() if each.enabled)
        return Simply(self.status(), pictured(possible, a=from_deck, c="palm"))

    def pick_animal(self, seat: Seat, animal: Animal) -> None:
        if any((seat, animal) == (t.target, t.animal) for t in self._prompt.trades):
            self._start_picking().point_at(seat, animal)

    @property
    def _after_a_rat(self) -> bool:
        return self.decision.view.phase == Choosing(again=True)

    def _start_picking(self) -> "PickStep":
        self.decision.steps.append(picking := self.picking())
        return picking


class PickStep(Step):
    kind = "pick"
    trade: Trade

    def __init__(self, decision: Decision, prompt: MayChoose) -> None:
        super().__init__(decision)
        # As the herds are drawn: down the animals, then across the seats.
        self.trades = sorted(prompt.trades, key=lambda t: (-POINTS[t.animal], t.target))
        self.trade = self.trades[0]
        self._forced = not prompt.auction

    def status(self) -> Sentence:
        if self.trade.animal is Animal.RAT:
            text = _("Play to be rid of {animal}? {name} would answer.")
        elif self._forced:
            text = _("The deck is empty, so trade: play for {animal}? {name} would answer.")
        else:
            text = _("Play for {animal}? {name} would answer.")
        stake = animals.some(self.trade.animal, self.trade.stake)
        return Sentence(text, animal=stake, name=self.decision.who(self.trade.target))

    def outlook(self) -> str:
        return self.decision.prospect(self.trade.animal, self.trade.stake)

    def choices(self) -> list[Choice]:
        several = len(self.trades) > 1
        return [
            Choice("enter", _("This one"), self._offer, primary=True),
            Choice(
                "up",
                _("Previous"),
                partial(self._move, -1),
                several,
                also=("left",),
                repeats=True,
                keys_only=True,
            ),
            Choice(
                "down",
                _("Next"),
                partial(self._move, 1),
                several,
                also=("right", "c"),
                repeats=True,
                keys_only=True,
            ),
            *self.decision.back(),
        ]

    def simply(self) -> Simply:
        target, animal, stake = self.trade.target, self.trade.animal, self.trade.stake
        text = (
            _("{name}: be rid of {animal}?")
            if animal is Animal.RAT
            else _("{name}: play for {animal}?")
        )
        question = Sentence(
            text, name=self.decision.who(target), animal=animals.some(animal, stake)
        )
        possible = (each for each in self.choices() if each.enabled)
        return Simply(question, pictured(possible, enter=animal, down="", escape=""))

    def pick_animal(self, seat: Seat, animal: Animal) -> None:
        if (seat, animal) == (self.trade.target, self.trade.animal):
            self._offer()
        self.point_at(seat, animal)

    def take_hint(self, move: Move) -> bool:
        if isinstance(move, Challenge):
            self.point_at(move.target, move.animal)
        return isinstance(move, Challenge)

    def point_at(self, seat: Seat, animal: Animal) -> None:
        there = (t for t in self.trades if (t.target, t.animal) == (seat, animal))
        self.trade = next(there, self.trade)

    def _move(self, step: int) -> None:
        self.trade = self.trades[(self.trades.index(self.trade) + step) % len(self.trades)]

    def _offer(self) -> None:
        trade = self.trade
        move = partial(Challenge, trade.target, trade.animal)
        self.decision.steps.append(OfferStep(self.decision, trade, trade.target, move))


class OfferStep(PileStep):
    kind = "offer"
    trade: Trade

    def __init__(
        self,
        decision: Decision,
        trade: Trade,
        rival: Seat,
        move: Callable[[Cards], Move],
        *,
        tied: bool = False,
    ) -> None:
        super().__init__(
            decision, ready_offer(decision.view, trade, rival) if decision.simple else ()
        )
        self.trade, self.rival, self.move, self._tied = trade, rival, move, tied

    def status(self) -> Sentence:
        if self.trade.animal is Animal.RAT:
            text = _("Your offer to be rid of {animal}: pick cards or type an amount.")
        elif self._tied:
            text = _("A tie! Offer again for {animal}: pick cards or type an amount.")
        else:
            text = _("Your offer for {animal}: pick cards or type an amount.")
        return Sentence(text, animal=animals.some(self.trade.animal, self.trade.stake))

    def pile_outlook(self) -> str:
        if not self.picked:
            return _("Nothing yet. An empty palm looks like one card to the others.")
        text = _("Under your palm: {cards}. The others see {count}.")
        return text.format(cards=pile(self.picked), count=card_count(len(self.picked)))

    def warning(self) -> str:
        return super().warning() or ("" if self.picked else self.pile_outlook())

    def done(self) -> Choice:
        return Choice("enter", _("Ready"), lambda: self.decision.steps.append(ConfirmStep(self)))

    def take_hint(self, move: Move) -> bool:
        if isinstance(move, Challenge | Counter | Reoffer) and move == self.move(move.cards):
            self.picked = self._suggested = move.cards
            return True
        return False

    def simply(self) -> Simply:
        """The offer is whole on the screen from the start, so it needs no confirming."""

        def change(key: str, label: str, also: str, offers: Sequence[Cards]) -> Choice:
            # Never greyed, which would tell the neighbour that this is all the money.
            pick = partial(setattr, self, "picked", next(iter(offers), self.picked))
            return Choice(key, label, pick, also=(also,), repeats=True)

        offers, now = offers_around(self._hand, self._suggested), sum(self.picked)
        send = partial(self.decision.play, self.move(self.picked))
        choices = [
            Choice("enter", _("Send"), send, primary=True, commits=True, picture="palm"),
            change("down", "−", "minus", [each for each in offers[::-1] if sum(each) < now]),
            change("up", "+", "plus", [each for each in offers if sum(each) > now]),
            *self.decision.back(),
        ]
        if self.trade.animal is Animal.RAT:
            text = _("Offer {amount} to be rid of {animal}?")
        else:
            text = (
                _("A tie! Offer {amount} now?") if self._tied else _("Offer {amount} for {animal}?")
            )
        animal = animals.some(self.trade.animal, self.trade.stake)
        question = Sentence(text, amount=self.decision.amount(self.picked), animal=animal)
        return Simply(question, choices)


class ConfirmStep(Step):
    kind = "confirm"
    private = True
    trade: Trade

    def __init__(self, offering: OfferStep) -> None:
        super().__init__(offering.decision)
        self._offering = offering
        self.trade, self.picked = offering.trade, offering.picked

    def status(self) -> Sentence:
        if self.trade.animal is Animal.RAT:
            text = _("Send this offer to be rid of {animal}? {name} gets the money either way.")
        else:
            text = _("Send this offer for {animal}? {name} gets the money either way.")
        return Sentence(
            text,
            animal=animals.some(self.trade.animal, self.trade.stake),
            name=self.decision.who(self._offering.rival),
        )

    def outlook(self) -> str:
        if not self.picked:
            return _("You offer nothing: an empty palm, which looks like one card.")
        text = _("You offer {cards}: {count}.")
        return text.format(cards=pile(self.picked), count=card_count(len(self.picked)))

    def warning(self) -> str:
        return "" if self.picked else self.outlook()

    def choices(self) -> list[Choice]:
        send = partial(self.decision.play, self._offering.move(self.picked))
        return [Choice("enter", _("Send"), send, primary=True, commits=True), *self.decision.back()]


class AnswerStep(Step):
    kind = "answer"

    def __init__(self, decision: Decision, prompt: MayAnswer) -> None:
        super().__init__(decision)
        self._prompt = prompt

    def status(self) -> Sentence:
        prompt = self._prompt
        if prompt.tied:
            text = _("{name} offers again: {cards}. Another tie and you lose.")
        elif prompt.trade.animal is Animal.RAT:
            text = _("{name} offers you {cards} face down to take {animal}.")
        else:
            text = _("{name} offers you {cards} face down for {animal}.")
        return Sentence(
            text,
            name=self.decision.who(prompt.challenger),
            cards=card_count(prompt.palm),
            animal=animals.some(prompt.trade.animal, prompt.trade.stake),
        )

    def outlook(self) -> str:
        trade = self._prompt.trade
        if trade.animal is Animal.RAT:
            text = _("Accept: take it, and {animal} · Counter: offer more and be rid of yours")
        else:
            text = _("Accept: take it, lose {animal} · Counter: offer more and hold {count} of 4")
        count = self.decision.view.herd.get(trade.animal, 0) + trade.stake
        return text.format(animal=animals.some(trade.animal, trade.stake), count=count)

    def choices(self) -> list[Choice]:
        accept = partial(self.decision.play, Accept())
        return [
            Choice("a", _("Accept"), accept, primary=True, commits=True),
            Choice("c", _("Counter…"), self._counter, primary=True),
        ]

    def simply(self) -> Simply:
        trade, name = self._prompt.trade, self.decision.who(self._prompt.challenger)
        if trade.animal is Animal.RAT:
            text, accepted, fought_for = _("{name} pays you to take {animal}."), "rat", "palm"
        else:
            text, accepted, fought_for = _("{name} wants {animal} from you."), "money", trade.animal
        if self._prompt.tied:
            text = _("{name} tries again. Another tie and you lose.")
        question = Sentence(text, name=name, animal=animals.some(trade.animal, trade.stake))
        return Simply(question, pictured(self.choices(), a=accepted, c=fought_for))

    def _counter(self) -> None:
        prompt = self._prompt
        self.decision.steps.append(
            OfferStep(self.decision, prompt.trade, prompt.challenger, Counter)
        )


def reoffering(decision: Decision, prompt: MayReoffer) -> OfferStep:
    offering = OfferStep(decision, prompt.trade, prompt.trade.target, Reoffer, tied=True)
    offering.kind = "reoffer"
    return offering

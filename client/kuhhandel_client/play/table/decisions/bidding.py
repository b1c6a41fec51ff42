"""Bidding: a race, in which a key must never bid more than its player meant."""

from functools import partial

from kuhhandel import rules
from kuhhandel.rules import Bid, MayBid, Pass, View
from kuhhandel.rules.money import BID_STEP
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core import guard
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.table.decisions.step import Decision, Simply, Step, edit_amount, pictured
from kuhhandel_client.play.table.lost_moves import outbid
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence

# The five places in the row of buttons. A click that bids changes the row, and a second click
# may follow. So Raise and "Yes, bluff" have places where no click that leads to them was made.
_BID, _JUMP, _BIG_JUMP, _AMOUNT, _PASS = range(5)


class BidStep(Step):
    kind = "bid"

    def __init__(self, decision: Decision, prompt: MayBid) -> None:
        super().__init__(decision)
        self._prompt = prompt
        self._raised_at = float("-inf")
        # None unless an amount is being typed.
        self._typed: str | None = None
        # A typed amount that was high enough until a rival bid.
        self._topped = ""
        self._bluff = 0
        self._overtaken = False
        self._in_flight = 0

    @property
    def _auction(self) -> rules.Bidding:
        assert isinstance(self.decision.view.phase, rules.Bidding)
        return self.decision.view.phase

    def follow(self) -> None:
        prompt = self.decision.view.prompt
        assert isinstance(prompt, MayBid)
        if prompt.least != self._prompt.least:
            self._raised_at = guard.now()
        if self._prompt.least <= int(self._typed or 0) < prompt.least:
            self._topped = self._typed or ""
        self._prompt = prompt
        if self._in_flight < prompt.least:
            self._in_flight = 0
        if 0 < self._bluff < prompt.least:
            self._cancel()
            self._overtaken = True
            self.decision.warn(self._beaten())

    def forget_move(self) -> None:
        self._in_flight = 0

    def status(self) -> Sentence:
        auction, animal = self._auction, animals.some(self._prompt.card)
        if self._bluff:
            return Sentence(_("{amount} is more than you hold. Bid it anyway?"), amount=self._bluff)
        if self._typed is not None:
            text = _("Your bid: {amount}   (at least {least})")
            return Sentence(text, amount=f"{self._typed}_", least=self._prompt.least)
        if self._has_last_word:
            return Sentence(
                _("Nobody tops your {price}. Finish, or raise it?"), price=auction.price
            )
        if self._prompt.leading:
            return Sentence(_("You lead with {price}."), price=auction.price)
        if auction.leader is None:
            return Sentence(_("What will you bid for {animal}?"), animal=animal)
        leader = self.decision.who(auction.leader)
        if self._passed:
            text = _("{name} bids {price}. You have passed, but may still bid.")
        else:
            text = _("{name} bids {price} for {animal}. Will you go higher?")
        return Sentence(text, name=leader, price=auction.price, animal=animal)

    def outlook(self) -> str:
        if self._bluff:
            return _("If you then cannot pay, everyone sees your money.")
        if int(self._typed or 0) > self._most_shown:
            return str(self._too_high())
        if self._topped and self._typed == self._topped:
            return _("A bid must top {amount}").format(amount=self._auction.price)
        return self.decision.prospect(self._prompt.card)

    def choices(self) -> list[Choice]:
        if self._bluff:
            return [
                Choice("y", _("Yes, bluff"), partial(self._send, self._bluff), primary=True).at(
                    _PASS
                ),
                Choice("escape", _("No"), self._cancel, also=("n",)).at(_BID),
            ]
        choices = self._quick_choices() if self._typed is None else self._typing_choices()
        # The bluff was outbid before `y` was pressed: explain that instead of ignoring the key.
        return [*choices, *only_if(self._overtaken, Choice("y", "", self._too_late))]

    def simply(self) -> Simply:
        card = self._prompt.card
        choices = pictured(self.choices(), space=card, p="", enter="hammer", y="", escape="")
        if self._bluff:
            return Simply(Sentence(_("That is more than you have. Bid anyway?")), choices)
        if self._has_last_word:
            return Simply(Sentence(_("Nobody bids more than you!")), choices)
        if self._prompt.leading:
            return Simply(self.status(), [])
        if self._prompt.least > self._most_shown:
            return Simply(Sentence(_("That is more than you have.")), choices)
        text = _("You have passed.") if self._passed else _("Do you want {animal}?")
        return Simply(Sentence(text, animal=animals.some(card)), choices)

    def press(self, key: str) -> bool:
        typed = edit_amount(self._typed or "", key)
        if typed is not None and not self._bluff and (typed or self._typed is not None):
            self._typed = typed
        return typed is not None

    @property
    def _passed(self) -> bool:
        seat = self.decision.view.seat
        return seat is not None and self._auction.passes.get(seat) == self._auction.price

    @property
    def _most_shown(self) -> int:
        """With cash bids, a greyed button would tell a neighbour how much is hidden."""
        return self.decision.view.dealt if self.decision.hidden else self._prompt.most

    @property
    def _has_last_word(self) -> bool:
        """With no clock, the hammer waits for the leader too."""
        return (
            self._prompt.leading
            and not self.decision.timed
            and len(self.decision.view.awaited) == 1
            and not self._passed
        )

    def _quick_choices(self) -> list[Choice]:
        least, most, leading = self._prompt.least, self._most_shown, self._prompt.leading

        def bid(key: str, label: str, amount: int, *, primary: bool = False) -> Choice:
            action = partial(self._bid_as_shown, amount, self._raised_at)
            return Choice(
                key, label.format(amount=amount), action, amount <= most, primary, lasting=True
            )

        amount = Choice("0-9", _("Amount…"), partial(self._nudge, 0), least <= most, also=("up",))
        if leading:
            higher = bid("r", _("Raise to {amount}"), least)
            bids = [amount.at(_JUMP), higher.at(_AMOUNT)]
            if self.decision.in_browser:
                # No button may move under a thumb, and no other place is safe for Raise.
                bids = [amount.at(_AMOUNT), higher._replace(keys_only=True)]
        else:
            price = self._auction.price
            bids = [
                bid("space", _("Bid {amount}"), least, primary=True)
                ._replace(also=("plus",))
                .at(_BID),
                bid("j", "{amount}", price + 50).at(_JUMP),
                bid("k", "{amount}", price + 100).at(_BIG_JUMP),
                amount.at(_AMOUNT),
            ]
        let_go = partial(self._pass, self.decision.view)
        if self._has_last_word:
            return [
                *bids,
                Choice("enter", _("Finish"), let_go, primary=True, also=("p",), lasting=True).at(
                    _PASS
                ),
            ]
        # Under a clock the leader's pass changes nothing.
        passing = Choice("p", _("Pass"), let_go, not self._passed, lasting=True).at(_PASS)
        return bids if leading and self.decision.timed else [*bids, passing]

    def _typing_choices(self) -> list[Choice]:
        key = "r" if self._prompt.leading else "enter"
        label = _("Bid {amount}").format(amount=self._typed or "…")
        amount = int(self._typed or 0)
        # An amount that is too low can still be pressed, to be told why it does not count.
        bid = Choice(key, label, partial(self._bid_as_typed, amount))
        return [
            bid._replace(primary=amount >= self._prompt.least).at(_BID),
            Choice("up", "+10", partial(self._nudge, BID_STEP), repeats=True).at(_JUMP),
            Choice("down", "−10", partial(self._nudge, -BID_STEP), repeats=True).at(_BIG_JUMP),
            Choice("right", "+100", partial(self._nudge, 100), repeats=True).at(_AMOUNT),
            Choice("escape", _("Back"), self._cancel).at(_PASS),
        ]

    def _nudge(self, by: int) -> None:
        amount = int(self._typed or 0) // BID_STEP * BID_STEP + by
        self._typed = str(min(max(amount, self._prompt.least), self._most_shown))

    def _bid_as_shown(self, amount: int, shown_at: float) -> None:
        if amount >= self._prompt.least and guard.now() - shown_at >= guard.REACTION:
            self._bid(amount)
        elif not self._prompt.leading:
            # The price changed too recently to have been read, so the press meant the old one.
            self.decision.warn(self._beaten())

    def _bid_as_typed(self, amount: int) -> None:
        if amount % BID_STEP:
            self.decision.warn(Sentence(_("A bid must be a multiple of 10")))
        elif amount < self._prompt.least:
            self.decision.warn(Sentence(_("A bid must top {amount}"), amount=self._auction.price))
        else:
            self._bid(amount)

    def _too_high(self) -> Sentence:
        most = self._prompt.most
        if most == self.decision.view.dealt:
            return Sentence(_("You can bid at most {amount}: all the money in play"), amount=most)
        if self.decision.hidden:
            return Sentence(_("You cannot bid that much"))
        return Sentence(_("You can bid at most {amount}: the money you hold"), amount=most)

    def _bid(self, amount: int) -> None:
        if amount > self._prompt.most:
            self.decision.warn(self._too_high())
        elif amount > self.decision.view.cash:
            self._bluff = amount
        else:
            self._send(amount)

    def _send(self, amount: int) -> None:
        self._cancel()
        # A second bid on the heels of the first could outbid it.
        if not self._in_flight:
            self._in_flight = amount
            self.decision.play(Bid(amount))

    def _too_late(self) -> None:
        self._overtaken = False
        self.decision.warn(self._beaten())

    def _pass(self, seen: View) -> None:
        self.decision.play(Pass(), seen)

    def _cancel(self) -> None:
        self._typed, self._bluff, self._overtaken = None, 0, False

    def _beaten(self) -> Sentence:
        return outbid(self._auction, self.decision.names)

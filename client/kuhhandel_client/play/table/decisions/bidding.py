"""Bidding: a race, in which a key must never bid more than its player meant."""

from functools import partial

from kuhhandel import rules
from kuhhandel.rules import Bid, MayBid, Pass
from kuhhandel.rules.money import BID_STEP
from kuhhandel_client.i18n import _
from kuhhandel_client.play import guard
from kuhhandel_client.play.choices import Choice, only_if
from kuhhandel_client.play.table.decisions.step import Decision, Step, edit_amount
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence

_JUMPS = {"j": 50, "k": 100}


class BidStep(Step):
    kind = "bid"

    def __init__(self, decision: Decision, prompt: MayBid) -> None:
        super().__init__(decision)
        self._prompt = prompt
        self._raised_at = float("-inf")
        # None unless an amount is being typed.
        self._typed: str | None = None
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
        self._prompt = prompt
        if self._in_flight < prompt.least:
            self._in_flight = 0
        if 0 < self._bluff < prompt.least:
            self._cancel()
            self._overtaken = True
            self.decision.warn(self._beaten())

    def refused(self) -> Sentence | None:
        self._in_flight = 0
        return (
            self._beaten() if self._auction.leader not in (None, self.decision.view.seat) else None
        )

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
        if int(self._typed or 0) > self._prompt.most:
            return str(self._too_high())
        return self.decision.prospect(self._prompt.card)

    def choices(self) -> list[Choice]:
        if self._bluff:
            return [
                Choice("y", _("Yes, bluff"), partial(self._send, self._bluff), primary=True),
                Choice("escape", _("No"), self._cancel, also=("n",)),
            ]
        choices = self._quick_choices() if self._typed is None else self._typing_choices()
        # The bluff was outbid before `y` was pressed: explain that instead of ignoring the key.
        return [*choices, *only_if(self._overtaken, Choice("y", "", self._too_late))]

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
    def _has_last_word(self) -> bool:
        """With no clock, the hammer waits for the leader too."""
        return (
            self._prompt.leading
            and not self.decision.timed
            and len(self.decision.view.awaited) == 1
            and not self._passed
        )

    def _quick_choices(self) -> list[Choice]:
        least, most, leading = self._prompt.least, self._prompt.most, self._prompt.leading

        def bid(key: str, label: str, amount: int, *, primary: bool = False) -> Choice:
            action = partial(self._bid_as_shown, amount)
            return Choice(key, label.format(amount=amount), action, amount <= most, primary)

        if leading:
            bids = [bid("r", _("Raise to {amount}"), least)]
        else:
            bids = [bid("space", _("Bid {amount}"), least, primary=True)._replace(also=("plus",))]
            bids += [bid(key, "{amount}", least - BID_STEP + up) for key, up in _JUMPS.items()]
        bids.append(
            Choice("0-9", _("Amount…"), partial(self._nudge, 0), least <= most, also=("up",))
        )
        if self._has_last_word:
            return [Choice("enter", _("Finish"), self._pass, primary=True, also=("p",)), *bids]
        # Under a clock the leader's pass changes nothing.
        passing = Choice("p", _("Pass"), self._pass, not self._passed)
        return bids if leading and self.decision.timed else [*bids, passing]

    def _typing_choices(self) -> list[Choice]:
        key = "r" if self._prompt.leading else "enter"
        label = _("Bid {amount}").format(amount=self._typed or "…")
        return [
            Choice(key, label, self._bid_as_typed, primary=True),
            Choice("up", "+10", partial(self._nudge, BID_STEP)),
            Choice("down", "−10", partial(self._nudge, -BID_STEP)),
            Choice("right", "+100", partial(self._nudge, 100)),
            Choice("escape", _("Back"), self._cancel),
        ]

    def _nudge(self, by: int) -> None:
        amount = int(self._typed or 0) // BID_STEP * BID_STEP + by
        self._typed = str(min(max(amount, self._prompt.least), self._prompt.most))

    def _bid_as_shown(self, amount: int) -> None:
        if guard.now() - self._raised_at >= guard.REACTION:
            self._bid(amount)
        elif not self._prompt.leading:
            # The price changed too recently to have been read, so the press meant the old one.
            self.decision.warn(self._beaten())

    def _bid_as_typed(self) -> None:
        amount, prompt = int(self._typed or 0), self._prompt
        if amount % BID_STEP:
            self.decision.warn(Sentence(_("A bid must be a multiple of 10")))
        elif amount < prompt.least:
            self.decision.warn(Sentence(_("A bid must top {amount}"), amount=self._auction.price))
        elif amount > prompt.most:
            self.decision.warn(self._too_high())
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
        if amount > self.decision.view.cash:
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

    def _pass(self) -> None:
        # After a reconnect only this pass is sent again, so stop waiting for an earlier bid.
        self._in_flight = 0
        self.decision.play(Pass())

    def _cancel(self) -> None:
        self._typed, self._bluff, self._overtaken = None, 0, False

    def _beaten(self) -> Sentence:
        leader = self.decision.who(self._auction.leader or 0)
        text = _("{name} is quicker with {price}. Your bid was not made.")
        return Sentence(text, name=leader, price=self._auction.price)

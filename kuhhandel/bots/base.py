"""What a bot is: something told its seat's events, and asked for moves with its seat's view."""

from abc import ABC, abstractmethod
from random import Random
from typing import assert_never

from kuhhandel import rules
from kuhhandel.rules import Cards, Event, Move, View, cheapest_payment


class Bot(ABC):
    """One seat of one game. Use `self.random` for luck, so that arena runs can be repeated."""

    def __init__(self, seat: int, players: int, random: Random) -> None:
        self.seat = seat
        self.players = players
        self.random = random

    def observe(self, event: Event) -> None:  # noqa: B027 - remembering is optional
        """Hear an event. A bot that takes over a seat first hears all the seat has heard."""

    def decide(self, view: View) -> Move:
        match prompt := view.prompt:
            case rules.MayBid():
                return self.bid(view, prompt)
            case rules.MayChoose():
                return self.choose(view, prompt)
            case rules.MaySell():
                return self.sell_or_buy(view, prompt)
            case rules.MayPay():
                return self.pay(view, prompt)
            case rules.MayAnswer():
                return self.answer(view, prompt)
            case rules.MayReoffer():
                return self.reoffer(view, prompt)
            case None:
                raise ValueError("this seat has no move to make")
        assert_never(prompt)

    @abstractmethod
    def choose(self, view: View, prompt: rules.MayChoose) -> rules.Auction | rules.Challenge: ...

    @abstractmethod
    def bid(self, view: View, prompt: rules.MayBid) -> rules.Bid | rules.Pass: ...

    @abstractmethod
    def sell_or_buy(self, view: View, prompt: rules.MaySell) -> rules.Sell | rules.Buy: ...

    def pay(self, view: View, prompt: rules.MayPay) -> rules.Pay:
        return rules.Pay(cheapest_payment(view.hand, prompt.price) or view.hand)

    @abstractmethod
    def answer(self, view: View, prompt: rules.MayAnswer) -> rules.Accept | rules.Counter: ...

    @abstractmethod
    def reoffer(self, view: View, prompt: rules.MayReoffer) -> rules.Reoffer: ...


def zero_or_nothing(hand: Cards) -> Cards:
    return (0,) if 0 in hand else ()

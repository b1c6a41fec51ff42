"""What a bot is: something told its seat's events, and asked for moves with its seat's view."""

from abc import ABC, abstractmethod
from random import Random
from typing import assert_never

from kuhhandel.rules import (
    Accept,
    Auction,
    Bid,
    Buy,
    Cards,
    Challenge,
    Counter,
    Event,
    MayAnswer,
    MayBid,
    MayChoose,
    MayPay,
    MayReoffer,
    MaySell,
    Move,
    Pass,
    Pay,
    Reoffer,
    Sell,
    View,
    cheapest_payment,
)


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
            case MayBid():
                return self.bid(view, prompt)
            case MayChoose():
                return self.choose(view, prompt)
            case MaySell():
                return self.sell_or_buy(view, prompt)
            case MayPay():
                return self.pay(view, prompt)
            case MayAnswer():
                return self.answer(view, prompt)
            case MayReoffer():
                return self.reoffer(view, prompt)
            case None:
                raise ValueError("this seat has no move to make")
        assert_never(prompt)

    @abstractmethod
    def choose(self, view: View, prompt: MayChoose) -> Auction | Challenge: ...

    @abstractmethod
    def bid(self, view: View, prompt: MayBid) -> Bid | Pass: ...

    @abstractmethod
    def sell_or_buy(self, view: View, prompt: MaySell) -> Sell | Buy: ...

    def pay(self, view: View, prompt: MayPay) -> Pay:
        return Pay(cheapest_payment(view.hand, prompt.price) or view.hand)

    @abstractmethod
    def answer(self, view: View, prompt: MayAnswer) -> Accept | Counter: ...

    @abstractmethod
    def reoffer(self, view: View, prompt: MayReoffer) -> Reoffer: ...


def zero_or_nothing(hand: Cards) -> Cards:
    return (0,) if 0 in hand else ()

"""What a bot is: something told its seat's events, and asked for moves with its seat's view."""

from abc import ABC, abstractmethod
from random import Random
from typing import assert_never

from kuhhandel import rules
from kuhhandel.rules import Animal, Cards, Event, Move, View, cheapest_payment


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
                move = self.choose(view, prompt)
                return rules.Draw() if view.duel and isinstance(move, rules.Auction) else move
            case rules.MaySell():
                return self.sell_or_buy(view, prompt)
            case rules.MayPay():
                return self.pay(view, prompt)
            case rules.MayAnswer():
                return self.answer(view, prompt)
            case rules.MayReoffer():
                return self.reoffer(view, prompt)
            case rules.MayLay():
                return self.lay_or_take(view, prompt)
            case rules.MayClaim():
                return self.claim(view, prompt)
            case rules.MaySellClaim():
                return self.sell_or_buy_pedigree(view, prompt)
            case rules.MayPayClaim():
                return rules.Pay(view.hand[: prompt.count])
            case rules.MayShare():
                return self.keep_or_give(view, prompt)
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

    def lay_or_take(self, view: View, prompt: rules.MayLay) -> rules.Lay | rules.Take:
        return rules.Lay(view.hand[:1]) if _small_cards(view.hand) else rules.Take()

    def claim(self, view: View, prompt: rules.MayClaim) -> rules.Claim | rules.Pass:
        count = min(_small_cards(view.hand), prompt.most)
        return rules.Claim(count) if count else rules.Pass()

    def sell_or_buy_pedigree(
        self, view: View, prompt: rules.MaySellClaim
    ) -> rules.Sell | rules.Buy:
        cheap = _small_cards(view.hand) >= prompt.count
        return rules.Buy(view.hand[: prompt.count]) if cheap else rules.Sell()

    def keep_or_give(self, view: View, prompt: rules.MayShare) -> rules.Keep | rules.Give:
        unwanted = (Animal.RAT, Animal.ROOSTER, Animal.GOOSE, Animal.CAT)
        return rules.Give() if prompt.card in unwanted else rules.Keep()


def _small_cards(hand: Cards) -> int:
    return sum(card < 50 for card in hand)


def zero_or_nothing(hand: Cards) -> Cards:
    return (0,) if 0 in hand else ()

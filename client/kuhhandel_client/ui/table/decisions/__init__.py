"""A decision is a few steps, each saying what its choices would do. None of it draws."""

from kuhhandel.rules import MayAnswer, MayBid, MayChoose, MayPay, MayReoffer, MaySell, Prompt
from kuhhandel_client.ui.table.decisions.bidding import BidStep
from kuhhandel_client.ui.table.decisions.paying import PayStep, SellStep
from kuhhandel_client.ui.table.decisions.step import Desk, Step
from kuhhandel_client.ui.table.decisions.trading import AnswerStep, TurnStep, reoffering

__all__ = ["Desk", "Step", "first_step"]


def first_step(desk: Desk, prompt: Prompt) -> Step:
    match prompt:
        case MayChoose():
            return TurnStep(desk, prompt) if prompt.auction else TurnStep(desk, prompt).picking()
        case MayBid():
            return BidStep(desk, prompt)
        case MaySell():
            return SellStep(desk, prompt)
        case MayPay():
            return PayStep(desk, prompt.card, prompt.price, desk.view.turn)
        case MayAnswer():
            return AnswerStep(desk, prompt)
        case MayReoffer():
            return reoffering(desk, prompt)

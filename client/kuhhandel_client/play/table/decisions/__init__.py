"""A decision is a few steps, each saying what its choices would do. None of it draws."""

from typing import assert_never

from kuhhandel.rules import MayAnswer, MayBid, MayChoose, MayPay, MayReoffer, MaySell, Prompt
from kuhhandel_client.play.table.decisions.bidding import BidStep
from kuhhandel_client.play.table.decisions.paying import PayStep, SellStep
from kuhhandel_client.play.table.decisions.step import Decision, Step
from kuhhandel_client.play.table.decisions.trading import AnswerStep, TurnStep, reoffering

__all__ = ["Decision", "Step", "first_step"]


def first_step(decision: Decision, prompt: Prompt) -> Step:
    match prompt:
        case MayChoose():
            step = TurnStep(decision, prompt)
            return step if prompt.auction else step.picking()
        case MayBid():
            return BidStep(decision, prompt)
        case MaySell():
            return SellStep(decision, prompt)
        case MayPay():
            return PayStep(decision, prompt.card, prompt.price, decision.view.turn)
        case MayAnswer():
            return AnswerStep(decision, prompt)
        case MayReoffer():
            return reoffering(decision, prompt)
    assert_never(prompt)

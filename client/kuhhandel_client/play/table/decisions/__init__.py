"""A decision is a few steps, each saying what its choices would do. None of it draws."""

from typing import assert_never

from kuhhandel.rules import (
    MayAnswer,
    MayBid,
    MayChoose,
    MayClaim,
    MayLay,
    MayPay,
    MayPayClaim,
    MayReoffer,
    MaySell,
    MaySellClaim,
    MayShare,
    Prompt,
)
from kuhhandel_client.play.table.decisions.bidding import BidStep
from kuhhandel_client.play.table.decisions.paying import PayStep, SellStep
from kuhhandel_client.play.table.decisions.pedigree import ClaimStep, PayClaimStep, SellClaimStep
from kuhhandel_client.play.table.decisions.rat import LayStep
from kuhhandel_client.play.table.decisions.sharing import ShareStep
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
        case MayLay():
            return LayStep(decision, prompt)
        case MayClaim():
            return ClaimStep(decision, prompt)
        case MaySellClaim():
            return SellClaimStep(decision, prompt)
        case MayPayClaim():
            return PayClaimStep(decision, prompt.count, decision.view.turn)
        case MayShare():
            return ShareStep(decision, prompt)
    assert_never(prompt)

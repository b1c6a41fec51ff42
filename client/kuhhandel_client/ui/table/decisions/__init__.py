"""A decision is a few steps, each saying what its choices would do. None of it draws."""

from kuhhandel.rules import MayAnswer, MayBid, MayChoose, MayPay, MayReoffer, MaySell, Prompt
from kuhhandel_client.ui.table.decisions.bidding import Bidding
from kuhhandel_client.ui.table.decisions.paying import Paying, SellingOrBuying
from kuhhandel_client.ui.table.decisions.step import Desk, Step
from kuhhandel_client.ui.table.decisions.trading import Answering, Choosing, reoffering

__all__ = ["Desk", "Step", "first_step"]


def first_step(desk: Desk, prompt: Prompt) -> Step:
    match prompt:
        case MayChoose():
            return Choosing(desk, prompt) if prompt.auction else Choosing(desk, prompt).picking()
        case MayBid():
            return Bidding(desk, prompt)
        case MaySell():
            return SellingOrBuying(desk, prompt)
        case MayPay():
            return Paying(desk, prompt.card, prompt.price, desk.view.turn)
        case MayAnswer():
            return Answering(desk, prompt)
        case MayReoffer():
            return reoffering(desk, prompt)

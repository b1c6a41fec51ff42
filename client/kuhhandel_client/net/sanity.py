"""A message can be well formed and still be nonsense. A screen never has to cope with one."""

from kuhhandel.protocol.news import News, TableState, Update
from kuhhandel.rules import (
    Answering,
    Bidding,
    Choosing,
    Deciding,
    MayAnswer,
    MayBid,
    MayChoose,
    MayPay,
    MayReoffer,
    MaySell,
    Over,
    Paying,
    Reoffering,
    View,
)
from kuhhandel.rules.money import VALUES

_PHASE_OF = {
    MayChoose: Choosing,
    MayBid: Bidding,
    MaySell: Deciding,
    MayPay: Paying,
    MayAnswer: Answering,
    MayReoffer: Reoffering,
}


def makes_sense(news: News, table: TableState | None) -> bool:
    if not isinstance(news, Update):
        return True
    view = news.view
    return (
        table is not None
        and len(view.herds) == len(view.scores) == len(table.players)
        and all(seat is None or seat < len(view.herds) for seat in _seats(view))
        and set(view.hand + view.offer) <= set(VALUES)
        and (view.prompt is None or isinstance(view.phase, _PHASE_OF[type(view.prompt)]))
    )


def _seats(view: View) -> list[int | None]:
    seats = [view.seat, view.turn]
    match view.phase:
        case Bidding(bidders=bidders, leader=leader, passes=passes):
            # A leader who is no bidder is given a seat that no table has.
            seats += [*bidders, *passes, leader if leader in (None, *bidders) else len(view.herds)]
        case Deciding(leader=leader) | Paying(leader=leader):
            seats.append(leader)
        case Answering(trade=trade) | Reoffering(trade=trade):
            seats.append(trade.target)
        case Over(winners):
            seats += winners
    if isinstance(view.prompt, MayChoose):
        seats += [trade.target for trade in view.prompt.trades]
    return seats

"""The player's moves that the table has not answered yet, and what became of each.

Whether a move counted is read from the game's events, which outlive a connection and a host.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from kuhhandel import rules
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import Refused
from kuhhandel.protocol.requests import Play
from kuhhandel.rules import Bid, Bidding, Event, Move, Over, Pass, Paying, Reason, Seat, View
from kuhhandel.rules import events as told


class WhyNot(Enum):
    # The price had risen: another bid arrived first.
    OUTBID = auto()
    # The hammer had fallen.
    TOO_LATE = auto()
    # The decision had been made, by a bot for this seat or by an earlier press.
    ALREADY_MADE = auto()
    GAME_OVER = auto()
    # For the reason in `refused`: the game is paused, say, or the move is not allowed.
    REFUSED = auto()


@dataclass(frozen=True)
class NotCounted:
    move: Move
    why: WhyNot
    refused: Refused | None = None


@dataclass(eq=False)
class _Pending:
    play: Play
    # The latest view when the move was made, and how many events had been told by then.
    view: View
    events_before: int
    # On the present connection. The host then answers it, with its effect or with a refusal.
    sent: bool = False


# What a version 1 host, which does not name the move that it refuses, can say of a move.
_ABOUT_A_MOVE = (*Reason, Denial.STALE, Denial.PAUSED, Denial.NO_GAME, Denial.NOT_SEATED)


class PendingMoves:
    def __init__(self) -> None:
        self._pending: list[_Pending] = []
        self._events: list[Event] = []

    @property
    def moves(self) -> list[Move]:
        return [each.play.move for each in self._pending]

    @property
    def oldest_sent(self) -> Play | None:
        return next((each.play for each in self._pending if each.sent), None)

    def add(self, play: Play, latest: View) -> None:
        if all(each.play != play for each in self._pending):
            self._pending.append(_Pending(play, latest, len(self._events)))

    def take_unsent(self) -> list[Play]:
        unsent = [each for each in self._pending if not each.sent]
        for each in unsent:
            each.sent = True
        return [each.play for each in unsent]

    def connection_lost(self) -> None:
        for each in self._pending:
            each.sent = False

    def replace_events(self, events: Sequence[Event]) -> None:
        self._events = list(events)

    def follow(self, events: Sequence[Event], view: View) -> list[NotCounted]:
        """Forget the moves that have counted, and give up the unsent ones that no longer can."""
        self._events += events
        if not self._pending:
            return []
        self._pending = [each for each in self._pending if not self._has_counted(each, view)]
        hopeless = [p for p in self._pending if not p.sent and _is_overtaken(p.play, view)]
        self._pending = [each for each in self._pending if each not in hopeless]
        return [NotCounted(each.play.move, _why(each.play, view)) for each in hopeless]

    def refuse(self, refused: Refused, view: View | None, version: int) -> list[NotCounted]:
        for each in self._pending:
            oldest = version == 1 and refused.reason in _ABOUT_A_MOVE
            if each.sent and (oldest or each.play == refused.play):
                self._pending.remove(each)
                overtaken = view and _is_overtaken(each.play, view)
                why = _why(each.play, view) if view and overtaken else WhyNot.REFUSED
                return [NotCounted(each.play.move, why, refused)]
        return []

    def end_game(self, whole: Sequence[Event] = ()) -> list[NotCounted]:
        """`whole` is all the game's events, if they are known."""
        pending, self._pending = self._pending, []
        lost = []
        for each in pending:
            if whole:
                self._events = rules.seen_by(each.view.seat, whole)
            if not self._has_counted(each, None):
                lost.append(NotCounted(each.play.move, WhyNot.GAME_OVER))
        return lost

    def _has_counted(self, pending: _Pending, view: View | None) -> bool:
        play, then = pending.play, pending.view
        if play.prompt_id != then.prompt_id or then.seat is None:
            return False
        since = self._events[pending.events_before :]
        if isinstance(then.phase, Bidding):
            return _shows_in_bidding(play, then.seat, then.phase.price, since)
        if not since:
            # A sale is the one move that has no event of its own.
            sold = view and view.prompt_id != play.prompt_id and isinstance(view.phase, Paying)
            return bool(sold) and isinstance(play.move, rules.Sell)
        return then.prompt is not None and _shows(play.move, since)


def _shows_in_bidding(play: Play, seat: Seat, price: int, since: Sequence[Event]) -> bool:
    for event in takewhile(lambda each: isinstance(each, told.BidMade | told.Passed), since):
        if isinstance(event, told.BidMade):
            price = event.amount
            if event.seat == seat and play.move == Bid(price):
                return True
        elif event == told.Passed(seat) and play.move == Pass() and play.price == price:
            return True
    return False


def _shows(move: Move, since: Sequence[Event]) -> bool:
    """Whether these events begin with those of this decision."""
    match move, *since[:2]:
        case (rules.Auction(), told.CardTurned(), *_) | (rules.Accept(), told.Accepted(), *_):
            return True
        case (rules.Sell(), told.CaughtShort() | told.Purchased(by_auctioneer=False), *_):
            return True
        case rules.Challenge(
            target, animal, cards
        ), told.Challenged() as made, told.Offered() as put:
            return (made.target, made.animal, put.cards) == (target, animal, tuple(sorted(cards)))
        case (
            (rules.Buy(cards), told.Purchased(by_auctioneer=True), told.CardsPaid(cards=made_with))
            | (rules.Pay(cards), told.Purchased(), told.CardsPaid(cards=made_with))
            | (rules.Counter(cards), told.Countered(), told.PilesSwapped(counter=made_with))
            | (rules.Reoffer(cards), told.Reoffered(), told.Offered(cards=made_with))
        ):
            return made_with == tuple(sorted(cards))
    return False


def _is_overtaken(play: Play, view: View) -> bool:
    if play.prompt_id != view.prompt_id or view.seat is None or isinstance(view.phase, Over):
        return True
    match play.move, view.phase:
        case Bid(amount), Bidding(price=price):
            return amount <= price
        case Pass(), Bidding(price=price, passes=passes):
            return price != play.price or passes.get(view.seat) == price
    return False


def _why(play: Play, view: View) -> WhyNot:
    """For a move that the game has overtaken."""
    phase = view.phase
    if isinstance(phase, Over):
        return WhyNot.GAME_OVER
    if not isinstance(play.move, Bid | Pass):
        return WhyNot.ALREADY_MADE
    if play.prompt_id != view.prompt_id or view.seat is None or not isinstance(phase, Bidding):
        return WhyNot.TOO_LATE
    repeated = (
        phase.price == play.price if isinstance(play.move, Pass) else phase.leader == view.seat
    )
    return WhyNot.ALREADY_MADE if repeated else WhyNot.OUTBID

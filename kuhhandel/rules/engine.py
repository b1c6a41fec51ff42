"""One function plays the game: a move gives a new game and its events, or a refusal."""

from msgspec.structs import replace

from kuhhandel.rules import auction, trade
from kuhhandel.rules.cards import Seat
from kuhhandel.rules.moves import (
    Accept,
    Auction,
    Bid,
    Buy,
    Challenge,
    Counter,
    Hammer,
    Move,
    Pass,
    Pay,
    Reoffer,
    Sell,
)
from kuhhandel.rules.phases import (
    Answering,
    Bidding,
    Choosing,
    Deciding,
    Over,
    Paying,
    Phase,
    Reoffering,
)
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.state import Game, Outcome


def play(game: Game, seat: Seat | None, move: Move) -> Outcome:
    """Make a move for a seat, or with None for the clock. Raises Refusal if it is illegal."""
    phase = game.phase
    if isinstance(phase, Over):
        raise Refusal(Reason.GAME_OVER)
    if isinstance(move, Hammer):
        after, events = _drop_hammer(game, seat)
    elif seat is None or seat not in game.seats:
        raise Refusal(Reason.NO_SUCH_SEAT)
    elif isinstance(phase, Bidding):
        after, events = _call_out(game, phase, seat, move)
        # Bids and passes all answer one prompt, so none makes another stale.
        return replace(after, moves=game.moves + 1), events
    else:
        after, events = _decide(game, seat, move)
    return replace(after, moves=game.moves + 1, prompt_id=game.moves + 1), events


def awaited(phase: Phase, turn: Seat) -> list[Seat]:
    """Whom the table is waiting for. Bidders come in the order in which to ask them."""
    match phase:
        case Bidding():
            return phase.unanswered()
        case Paying():
            return [phase.leader]
        case Answering():
            return [phase.trade.target]
        case Over():
            return []
    return [turn]


def _drop_hammer(game: Game, seat: Seat | None) -> Outcome:
    if seat is not None:
        raise Refusal(Reason.CLOCK_ONLY)
    if not isinstance(game.phase, Bidding):
        raise Refusal(Reason.NOT_NOW)
    return auction.hammer(game, game.phase)


def _call_out(game: Game, bidding: Bidding, seat: Seat, move: Move) -> Outcome:
    match move:
        case Pass():
            return auction.pass_(game, bidding, seat)
        case Bid():
            return auction.bid(game, bidding, seat, move.amount)
    raise Refusal(Reason.NOT_NOW)


def _decide(game: Game, seat: Seat, move: Move) -> Outcome:
    if seat not in awaited(game.phase, game.turn):
        raise Refusal(Reason.NOT_YOUR_MOVE)
    match game.phase, move:
        case Choosing(), Auction(card):
            return auction.turn_up(game, card)
        case Deciding() as sale, Sell():
            return auction.sell(game, sale)
        case (Deciding() as sale, Buy(cards)) | (Paying() as sale, Pay(cards)):
            return auction.purchase(game, sale, seat, cards)
        case Choosing(), Challenge(target, animal, cards):
            return trade.challenge(game, target, animal, cards)
        case Answering() as answering, Accept():
            return trade.accept(game, answering.trade)
        case Answering() as answering, Counter(cards):
            return trade.counter(game, answering, cards)
        case Reoffering() as reoffering, Reoffer(cards):
            return trade.reoffer(game, reoffering.trade, cards)
    raise Refusal(Reason.NOT_NOW)

"""One function plays the game: a move gives a new game and its events, or a refusal."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from kuhhandel.rules import auction, moves, phases, trade
from kuhhandel.rules.cards import Seat
from kuhhandel.rules.moves import Move, PlayersMove
from kuhhandel.rules.phases import ClockKind, Phase
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.state import Game, Outcome

_P = TypeVar("_P")


def play(game: Game, seat: Seat | None, move: Move) -> Outcome:
    """Make a move for a seat, or with None for the clock. Raises Refusal if it is illegal."""
    phase, racing = game.phase, game.phase.clock is ClockKind.AUCTION
    if isinstance(phase, phases.Over):
        raise Refusal(Reason.GAME_OVER)
    if isinstance(move, moves.Hammer):
        if seat is not None:
            raise Refusal(Reason.CLOCK_ONLY)
        after, events = auction.hammer(game, _only_in(phases.Bidding, phase))
    elif seat is None or seat not in game.seats:
        raise Refusal(Reason.NO_SUCH_SEAT)
    elif racing or seat in phase.awaited(game.turn):
        after, events = _make(game, seat, move)
    else:
        raise Refusal(Reason.NOT_YOUR_MOVE)
    # All bids and passes for a card answer the same prompt, so one does not outdate another.
    prompt_id = game.prompt_id if racing and seat is not None else game.moves + 1
    return replace(after, moves=game.moves + 1, prompt_id=prompt_id), events


def awaited(phase: Phase, turn: Seat) -> list[Seat]:
    return phase.awaited(turn)


def _make(game: Game, seat: Seat, move: PlayersMove) -> Outcome:
    phase = game.phase
    match move:
        case moves.Pass():
            return auction.pass_(game, _only_in(phases.Bidding, phase), seat)
        case moves.Bid():
            return auction.bid(game, _only_in(phases.Bidding, phase), seat, move.amount)
        case moves.Auction(card):
            _only_in(phases.Choosing, phase)
            return auction.turn_up(game, card)
        case moves.Sell():
            return auction.sell(game, _only_in(phases.Deciding, phase))
        case moves.Buy(cards):
            return auction.purchase(game, _only_in(phases.Deciding, phase), seat, cards)
        case moves.Pay(cards):
            return auction.purchase(game, _only_in(phases.Paying, phase), seat, cards)
        case moves.Challenge(target, animal, cards):
            _only_in(phases.Choosing, phase)
            return trade.challenge(game, target, animal, cards)
        case moves.Accept():
            return trade.accept(game, _only_in(phases.Answering, phase).trade)
        case moves.Counter(cards):
            return trade.counter(game, _only_in(phases.Answering, phase), cards)
        case moves.Reoffer(cards):
            return trade.reoffer(game, _only_in(phases.Reoffering, phase).trade, cards)
    assert_never(move)


def _only_in(kind: type[_P], phase: Phase) -> _P:
    if not isinstance(phase, kind):
        raise Refusal(Reason.NOT_NOW)
    return phase

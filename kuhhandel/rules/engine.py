"""One function plays the game: a move gives a new game and its events, or a refusal."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from kuhhandel.rules import auction, duel, moves, pedigree, phases, rat, trade
from kuhhandel.rules.cards import PEDIGREE_CARDS, Animal, Card, Seat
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
        after, events = _hammer(game)
    elif seat is None or seat not in game.seats:
        raise Refusal(Reason.NO_SUCH_SEAT)
    elif phase.clock is not ClockKind.DECISION or seat in phase.awaited(game.turn):
        after, events = _make(game, seat, move)
    else:
        raise Refusal(Reason.NOT_YOUR_MOVE)
    # All bids and passes for a card answer the same prompt, so one does not outdate another.
    prompt_id = game.prompt_id if racing and seat is not None else game.moves + 1
    return replace(after, moves=game.moves + 1, prompt_id=prompt_id), events


def awaited(phase: Phase, turn: Seat) -> list[Seat]:
    return phase.awaited(turn)


def closing_move(game: Game) -> tuple[Seat | None, Move]:
    """What ends a race, once nobody is awaited or its time is up."""
    best = pedigree.best_claim(game)
    return (best.seat, moves.Claim(best.cards)) if best else (None, moves.Hammer())


def _hammer(game: Game) -> Outcome:
    if isinstance(game.phase, phases.Claiming):
        return pedigree.hammer(game, game.phase)
    return auction.hammer(game, _only_in(phases.Bidding, game.phase))


def _turn_up(game: Game, card: Card | None) -> Outcome:
    if game.duel:
        raise Refusal(Reason.NO_AUCTIONS)
    rest, card = game.without(card)
    if card == Animal.RAT:
        return rat.turn_up(rest)
    if card in PEDIGREE_CARDS:
        return pedigree.turn_up(rest, PEDIGREE_CARDS[card])
    return auction.turn_up(rest, Animal(card), game.next_donkey)


def _make(game: Game, seat: Seat, move: PlayersMove) -> Outcome:
    phase = game.phase
    match move:
        case moves.Pass():
            return auction.pass_(game, _only_in(phases.Bidding, phase), seat)
        case moves.Bid():
            return auction.bid(game, _only_in(phases.Bidding, phase), seat, move.amount)
        case moves.Auction(card):
            _only_in(phases.Choosing, phase)
            return _turn_up(game, card)
        case moves.Sell() if isinstance(phase, phases.DecidingClaim):
            return pedigree.sell(game, phase)
        case moves.Buy(cards) if isinstance(phase, phases.DecidingClaim):
            return pedigree.purchase(game, phase, seat, cards)
        case moves.Pay(cards) if isinstance(phase, phases.PayingClaim):
            return pedigree.purchase(game, phase, seat, cards)
        case moves.Sell():
            return auction.sell(game, _only_in(phases.Deciding, phase))
        case moves.Buy(cards):
            return auction.purchase(game, _only_in(phases.Deciding, phase), seat, cards)
        case moves.Pay(cards):
            return auction.purchase(game, _only_in(phases.Paying, phase), seat, cards)
        case moves.Challenge(target, animal, cards):
            if _only_in(phases.Choosing, phase).again:
                raise Refusal(Reason.MUST_TURN_UP)
            return trade.challenge(game, target, animal, cards)
        case moves.Accept():
            return trade.accept(game, _only_in(phases.Answering, phase).trade)
        case moves.Counter(cards):
            return trade.counter(game, _only_in(phases.Answering, phase), cards)
        case moves.Reoffer(cards):
            return trade.reoffer(game, _only_in(phases.Reoffering, phase).trade, cards)
        case moves.Lay(cards):
            return rat.lay(game, _only_in(phases.Laying, phase).seat, cards)
        case moves.Take():
            return rat.take(game, _only_in(phases.Laying, phase).seat)
        case moves.Claim(count):
            return pedigree.claim(game, _only_in(phases.Claiming, phase), seat, count)
        case moves.Draw(card):
            _only_in(phases.Choosing, phase)
            return duel.draw(game, card)
        case moves.Keep(card) | moves.Give(card):
            _only_in(phases.Sharing, phase)
            return duel.share(game, card, keep=isinstance(move, moves.Keep))
    assert_never(move)


def _only_in(kind: type[_P], phase: Phase) -> _P:
    if not isinstance(phase, kind):
        raise Refusal(Reason.NOT_NOW)
    return phase

"""A cow trade, from the challenge to the stake changing hands."""

from msgspec.structs import replace

from kuhhandel.rules import money
from kuhhandel.rules.cards import Animal, Seat
from kuhhandel.rules.events import (
    Accepted,
    Challenged,
    Countered,
    Event,
    Offered,
    PilesSwapped,
    Reoffered,
    Tied,
    TradeWon,
)
from kuhhandel.rules.money import Cards
from kuhhandel.rules.phases import Answering, Reoffering, Trade
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.state import Game, Outcome
from kuhhandel.rules.turns import award, hand_over, trade_for


def palm(cards: Cards) -> int:
    """How many cards the table sees: an empty palm looks exactly like one card."""
    return max(len(cards), 1)


def challenge(game: Game, target: Seat, animal: Animal, cards: Cards) -> Outcome:
    if target not in game.seats:
        raise Refusal(Reason.NO_SUCH_SEAT)
    if target == game.turn:
        raise Refusal(Reason.OWN_SEAT)
    if animal not in game.herds[game.turn] or animal not in game.herds[target]:
        raise Refusal(Reason.NOT_SHARED)
    trade = trade_for(game, game.turn, target, Animal(animal))
    seen = Challenged(game.turn, target, trade.animal, trade.stake, palm(cards))
    return _offer(game, Answering(trade, palm(cards)), cards, seen)


def reoffer(game: Game, trade: Trade, cards: Cards) -> Outcome:
    answering = Answering(trade, palm(cards), tied=True)
    return _offer(game, answering, cards, Reoffered(game.turn, palm(cards)))


def _offer(game: Game, answering: Answering, cards: Cards, seen: Event) -> Outcome:
    money.remove(game.hands[game.turn], cards)  # Refuses cards that are not held.
    offer = tuple(sorted(cards))
    return replace(game, phase=answering, offer=offer), [seen, Offered(game.turn, offer)]


def accept(game: Game, trade: Trade) -> Outcome:
    events: list[Event] = [
        Accepted(trade.target),
        PilesSwapped(game.turn, trade.target, game.offer, None),
    ]
    game = hand_over(game, game.turn, trade.target, game.offer)
    return _settle(game, events, trade, winner=game.turn)


def counter(game: Game, answering: Answering, cards: Cards) -> Outcome:
    trade, offer = answering.trade, game.offer
    game = hand_over(game, game.turn, trade.target, offer, back=cards)
    events: list[Event] = [
        Countered(trade.target, palm(cards)),
        PilesSwapped(game.turn, trade.target, offer, tuple(sorted(cards))),
    ]
    if sum(cards) == sum(offer):
        settled = game.variant.tie_settles(answering.tied)
        events.append(Tied(second=settled))
        if not settled:
            return replace(game, phase=Reoffering(trade), offer=()), events
    return _settle(game, events, trade, trade.target if sum(cards) > sum(offer) else game.turn)


def _settle(game: Game, events: list[Event], trade: Trade, winner: Seat) -> Outcome:
    loser = trade.target if winner == game.turn else game.turn
    won = TradeWon(winner, loser, trade.animal, trade.stake)
    return award(game, [*events, won], won.receiver, trade.animal, trade.stake, won.giver)

"""A rat goes round the table, gathering money, until somebody takes it."""

from msgspec.structs import replace

from kuhhandel.rules import money
from kuhhandel.rules.cards import Animal, Seat
from kuhhandel.rules.events import CardLaid, Event, Laid, PileTaken, RatTaken, RatTurned
from kuhhandel.rules.money import Cards
from kuhhandel.rules.phases import Laying
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.state import Game, Outcome
from kuhhandel.rules.turns import add_animals, add_money, end_turn, with_one


def turn_up(game: Game) -> Outcome:
    return replace(game, phase=Laying(game.clockwise_from(game.turn)[0])), [RatTurned(game.turn)]


def lay(game: Game, seat: Seat, cards: Cards) -> Outcome:
    if len(cards) != 1:
        raise Refusal(Reason.WRONG_COUNT, 1)
    hands = with_one(game.hands, seat, money.remove(game.hands[seat], cards))
    laid = (*game.laid, *cards)
    game = replace(
        game, hands=hands, laid=laid, phase=Laying(game.clockwise_from(seat)[0], len(laid))
    )
    return game, [Laid(seat, len(laid)), CardLaid(seat, cards[0])]


def take(game: Game, seat: Seat) -> Outcome:
    events: list[Event] = [RatTaken(seat, len(game.laid))]
    if game.laid:
        events.append(PileTaken(seat, game.laid))
    game, gathered = add_animals(add_money(game, seat, game.laid), seat, Animal.RAT)
    return end_turn(replace(game, laid=()), events + gathered, again=True)

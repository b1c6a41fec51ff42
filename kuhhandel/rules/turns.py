"""How a turn ends: cards change owner, and the next player who can move is found."""

from typing import TypeVar

from msgspec.structs import replace

from kuhhandel.rules import money
from kuhhandel.rules.cards import (
    POINTS,
    QUARTET,
    Animal,
    Seat,
    with_cards,
)
from kuhhandel.rules.events import DonkeyPaid, Event, GameOver, QuartetClosed, RatsGathered, Skipped
from kuhhandel.rules.money import Cards
from kuhhandel.rules.phases import Choosing, Over, Trade
from kuhhandel.rules.state import Game, Outcome

_T = TypeVar("_T")


def possible_trades(game: Game, challenger: Seat) -> tuple[Trade, ...]:
    return tuple(
        trade_for(game, challenger, target, animal)
        for target in game.clockwise_from(challenger)
        for animal in game.herds[challenger]
        if animal in game.herds[target]
    )


def trade_for(game: Game, challenger: Seat, target: Seat, animal: Animal) -> Trade:
    two_against_two = game.herds[challenger][animal] == game.herds[target][animal] == 2
    return Trade(target, animal, 2 if two_against_two else 1)


def hand_over(game: Game, giver: Seat, taker: Seat, cards: Cards, back: Cards = ()) -> Game:
    """Move money cards one way, and perhaps others back. Each must be held beforehand."""
    hands = list(game.hands)
    hands[giver] = money.add(money.remove(hands[giver], cards), back)
    hands[taker] = money.add(money.remove(hands[taker], back), cards)
    return replace(game, hands=tuple(hands))


def pay_donkey_money(game: Game, gift: int) -> Outcome:
    hands = tuple(money.add(hand, [gift]) for hand in game.hands)
    return replace(game, hands=hands, dealt=game.dealt + gift * len(hands)), [DonkeyPaid(gift)]


def add_money(game: Game, seat: Seat, cards: Cards) -> Game:
    return replace(game, hands=with_one(game.hands, seat, money.add(game.hands[seat], cards)))


def with_one(by_seat: tuple[_T, ...], seat: Seat, changed: _T) -> tuple[_T, ...]:
    return (*by_seat[:seat], changed, *by_seat[seat + 1 :])


def add_animals(
    game: Game, seat: Seat, animal: Animal, count: int = 1, giver: Seat | None = None
) -> Outcome:
    herds = list(game.herds)
    herds[seat] = with_cards(herds[seat], animal, count)
    if giver is not None:
        herds[giver] = with_cards(herds[giver], animal, -count)
    game = replace(game, herds=tuple(herds), offer=())
    if herds[seat][animal] < QUARTET:
        return game, []
    closed = RatsGathered(seat) if animal is Animal.RAT else QuartetClosed(seat, animal)
    return _rescored(game), [closed]


def add_pedigree(game: Game, seat: Seat, animal: Animal) -> Game:
    held = tuple(sorted((*game.pedigrees[seat], animal), key=POINTS.__getitem__))
    return _rescored(replace(game, pedigrees=with_one(game.pedigrees, seat, held)))


def _rescored(game: Game) -> Game:
    scores = map(game.variant.edition.score, game.herds, game.pedigrees)
    return replace(game, scores=tuple(score.total for score in scores))


def award(
    game: Game,
    events: list[Event],
    seat: Seat,
    animal: Animal,
    count: int = 1,
    giver: Seat | None = None,
) -> Outcome:
    """Give a player their animals, and end the turn."""
    game, closed = add_animals(game, seat, animal, count, giver)
    return end_turn(game, events + closed)


def end_turn(game: Game, events: list[Event], *, again: bool = False) -> Outcome:
    """With `again`, the same player goes on if they can."""
    others = game.clockwise_from(game.turn)
    skipped: list[Event] = []
    for seat in (game.turn, *others) if again else (*others, game.turn):
        if game.deck or possible_trades(game, seat):
            return replace(
                game, turn=seat, phase=Choosing(again and bool(game.deck))
            ), events + skipped
        skipped.append(Skipped(seat))
    # With no card to turn up and none shared, all the quartets are complete.
    game, over = finish(game)
    return game, events + over


def finish(game: Game, *, early: bool = False) -> Outcome:
    """Score the quartets held now."""
    best = max(game.scores)
    winners = tuple(seat for seat in game.seats if game.scores[seat] == best)
    over = replace(game, phase=Over(winners, early), offer=(), claims=())
    return over, [GameOver(game.scores, winners, early)]

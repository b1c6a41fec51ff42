"""How a turn ends: cards change owner, and the next player who can move is found."""

from msgspec.structs import replace

from kuhhandel.rules import money
from kuhhandel.rules.cards import QUARTET, Animal, Seat, with_cards
from kuhhandel.rules.events import Event, GameOver, QuartetClosed, Skipped
from kuhhandel.rules.money import Cards
from kuhhandel.rules.phases import Choosing, Over, Trade
from kuhhandel.rules.state import Game, Outcome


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


def award(
    game: Game,
    events: list[Event],
    winner: Seat,
    animal: Animal,
    count: int = 1,
    loser: Seat | None = None,
) -> Outcome:
    """Give the winner their animals, which ends every turn."""
    herds = list(game.herds)
    herds[winner] = with_cards(herds[winner], animal, count)
    if loser is not None:
        herds[loser] = with_cards(herds[loser], animal, -count)
    game = replace(game, herds=tuple(herds), offer=())
    if herds[winner][animal] == QUARTET:
        game = replace(game, scores=tuple(game.variant.edition.score(h).total for h in herds))
        events = [*events, QuartetClosed(winner, animal)]
    game, closing = _next_turn(game)
    return game, events + closing


def _next_turn(game: Game) -> Outcome:
    skipped: list[Event] = []
    for seat in (*game.clockwise_from(game.turn), game.turn):
        if game.deck or possible_trades(game, seat):
            return replace(game, turn=seat, phase=Choosing()), skipped
        skipped.append(Skipped(seat))
    # With no card to turn up and none shared, all the quartets are complete.
    return finish(game)


def finish(game: Game, *, early: bool = False) -> Outcome:
    """Score the quartets held now."""
    best = max(game.scores)
    winners = tuple(seat for seat in game.seats if game.scores[seat] == best)
    over = replace(game, phase=Over(winners, early), offer=())
    return over, [GameOver(game.scores, winners, early)]

"""The luck that the rules leave to whoever runs the game."""

from collections.abc import Sequence
from random import Random

from kuhhandel.rules import Card, Game, new_game


def draw(game: Game, random: Random, order: Sequence[Card] = ()) -> Card | None:
    """A card as from a shuffled deck, or None when it is empty.

    `order` names the first cards of the game instead.
    """
    if not game.deck:
        return None
    if order:
        turned = new_game(len(game.seats), variant=game.variant).cards_left - game.cards_left
        if turned < len(order) and order[turned] in game.deck:
            return order[turned]
    return random.choices(list(game.odds), weights=list(game.odds.values()))[0]

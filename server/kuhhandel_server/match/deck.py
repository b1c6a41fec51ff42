"""The luck that the rules leave to whoever runs the game."""

from collections.abc import Sequence
from random import Random

from kuhhandel.rules import Animal, Game


def draw(game: Game, random: Random, order: Sequence[Animal] = ()) -> Animal | None:
    """A card from the deck, each equally likely, or None when it is empty.

    `order` names the first cards of the game instead.
    """
    if not game.deck:
        return None
    turned = len(game.variant.deck()) - sum(game.deck.values())
    if turned < len(order) and order[turned] in game.deck:
        return order[turned]
    return random.choices(list(game.deck), weights=list(game.deck.values()))[0]

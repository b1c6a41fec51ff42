"""The luck that the rules leave to whoever runs the game."""

from random import Random

from kuhhandel.rules import Animal, Game


def draw(game: Game, random: Random) -> Animal | None:
    """A card from the deck, each equally likely, or None when it is empty."""
    if not game.deck:
        return None
    return random.choices(list(game.deck), weights=list(game.deck.values()))[0]

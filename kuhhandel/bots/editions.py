"""Master's and the duel's decisions, once a level has said what the card is worth to it."""

from collections.abc import Callable

from kuhhandel import rules
from kuhhandel.bots.valuation import unsold_cards
from kuhhandel.rules import Animal, Card, Cards, View, pedigree_card
from kuhhandel.rules.cards import DECK_MONEY

# What one unseen money card is taken to be: on a rat, and in a duel's deck.
USUAL_LAID_CARD = 5
USUAL_DECK_MONEY = sum(DECK_MONEY.values()) / len(DECK_MONEY)


def lay_or_take(hand: Cards, pile: float, dread: float) -> rules.Lay | rules.Take:
    """To take a rat gains the `pile` and saves a card, and together they must outweigh it."""
    return rules.Lay(hand[:1]) if hand and pile + hand[0] < dread else rules.Take()


def cards_within(hand: Cards, limit: float) -> int:
    """How many cards the hand can give, the cheapest first, for no more than the limit."""
    return sum(sum(hand[: count + 1]) <= limit for count in range(len(hand)))


def claim(count: int, prompt: rules.MayClaim) -> rules.Claim | rules.Pass:
    count = min(count, prompt.most)
    return rules.Claim(count) if count else rules.Pass()


def sell_or_buy(hand: Cards, count: int, limit: float) -> rules.Sell | rules.Buy:
    return rules.Buy(hand[:count]) if cards_within(hand, limit) >= count else rules.Sell()


def keep_or_give(view: View, card: Card, worth: Callable[[Card], float]) -> rules.Keep | rules.Give:
    """It keeps a card that is better than the next can be expected to be."""
    rest = unseen_cards(view, looked_at=card)
    following = sum(count * worth(each) for each, count in rest.items()) / max(view.deck, 1)
    return rules.Keep() if worth(card) >= following else rules.Give()


def unseen_cards(view: View, looked_at: Card | None = None) -> dict[Card, float]:
    """How many of each card the deck holds between turns. A duel's money is shared out evenly."""
    animals = view.variant.animals
    unsold = unsold_cards(view.herds, (*animals, Animal.RAT) if view.variant.master else animals)
    cards: dict[Card, float] = {str(animal): count for animal, count in unsold.items()}
    if view.variant.master:
        owned = {animal for pedigrees in view.pedigrees for animal in pedigrees}
        cards |= {pedigree_card(animal): 1 for animal in animals if animal not in owned}
    if looked_at in cards:
        cards[looked_at] -= 1
    money = view.deck - sum(cards.values())
    cards |= dict.fromkeys(DECK_MONEY, money / len(DECK_MONEY))
    return {card: count for card, count in cards.items() if count > 0}

"""The line on why, for the moves that only Master and the duel have."""

from kuhhandel import rules
from kuhhandel.rules import POINTS, QUARTET, Animal, Card, Move, View
from kuhhandel.text.problems import N_, Problem


def for_rat(view: View, pile: int, move: Move) -> Problem:
    if isinstance(move, rules.Lay):
        return Problem(N_("One small card costs you less than the rat would"))
    if not view.hand:
        return Problem(N_("You have no card to lay"))
    if pile and view.hand[0] < 50:
        return Problem(N_("The cards on it make up for the rat"))
    return Problem(N_("Even your smallest card is too much to lay"))


def for_pedigree(view: View, animal: Animal, move: Move) -> Problem:
    if isinstance(move, rules.Claim | rules.Buy):
        amount = sum(view.hand[: move.count] if isinstance(move, rules.Claim) else move.cards)
        if view.herd.get(animal, 0) >= QUARTET // 2:
            return Problem(N_("It fits your herd, and costs you only {amount}"), amount=amount)
        return Problem(N_("It scores at least 250, and costs you only {amount}"), amount=amount)
    if isinstance(move, rules.Pay):
        return Problem(N_("Only the number counts, so pay your smallest cards"))
    if not view.hand or (isinstance(view.prompt, rules.MaySellClaim) and not view.prompt.can_buy):
        return Problem(N_("You have too few cards"))
    return Problem(N_("The money will do more for you than this card"))


def for_drawing(prompt: rules.MayChoose) -> Problem:
    if prompt.trades:
        return Problem(N_("No trade is as good as a draw just now"))
    return Problem(N_("You share no animal, so there is nothing to trade"))


def for_sharing(view: View, card: Card, move: Move) -> Problem:
    if card == Animal.RAT and isinstance(move, rules.Give):
        return Problem(N_("Whoever ends with all four rats loses a quartet"))
    if isinstance(move, rules.Give):
        return Problem(N_("The next card will probably be worth more"))
    if not view.deck:
        return Problem(N_("It is the last card"))
    if card in POINTS:
        if view.herd.get(Animal(card)) == QUARTET - 1:
            return Problem(N_("This card would complete your quartet"))
        if any(herd.get(Animal(card)) == QUARTET - 1 for herd in view.herds):
            return Problem(N_("This card keeps a rival from a quartet"))
    return Problem(N_("The next card will probably be worth less"))

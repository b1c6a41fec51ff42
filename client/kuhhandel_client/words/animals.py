"""The animals' names. All but `name` are in the form of a direct object."""

from kuhhandel.rules import DECK_MONEY, PEDIGREE_CARDS, Animal, Card
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.i18n import _

_FORMS = {
    Animal.ROOSTER: (N_("Rooster"), N_("a rooster"), N_("two roosters"), N_("all four roosters")),
    Animal.GOOSE: (N_("Goose"), N_("a goose"), N_("two geese"), N_("all four geese")),
    Animal.CAT: (N_("Cat"), N_("a cat"), N_("two cats"), N_("all four cats")),
    Animal.DOG: (N_("Dog"), N_("a dog"), N_("two dogs"), N_("all four dogs")),
    Animal.SHEEP: (N_("Sheep"), N_("a sheep"), N_("two sheep"), N_("all four sheep")),
    Animal.GOAT: (N_("Goat"), N_("a goat"), N_("two goats"), N_("all four goats")),
    Animal.DONKEY: (N_("Donkey"), N_("a donkey"), N_("two donkeys"), N_("all four donkeys")),
    Animal.PIG: (N_("Pig"), N_("a pig"), N_("two pigs"), N_("all four pigs")),
    Animal.COW: (N_("Cow"), N_("a cow"), N_("two cows"), N_("all four cows")),
    Animal.HORSE: (N_("Horse"), N_("a horse"), N_("two horses"), N_("all four horses")),
    Animal.RAT: (N_("Rat"), N_("a rat"), N_("two rats"), N_("all four rats")),
}


def name(animal: Animal) -> str:
    return _(_FORMS[animal][0])


def some(animal: Animal, count: int = 1) -> str:
    """One or two of them: nothing else ever changes hands."""
    return _(_FORMS[animal][2 if count == 2 else 1])


def all_four(animal: Animal) -> str:
    return _(_FORMS[animal][3])


def pedigree(animal: Animal) -> str:
    return _("the pedigree card ({animal})").format(animal=name(animal))


def any_card(card: Card | None, count: int = 1) -> str:
    """None is a money card of unknown value."""
    if card is None:
        return _("a money card")
    if card in DECK_MONEY:
        return _("a money card of {amount}").format(amount=DECK_MONEY[card])
    return pedigree(PEDIGREE_CARDS[card]) if card in PEDIGREE_CARDS else some(Animal(card), count)


def named_in(reason: Problem) -> Problem:
    """A bot's reason, with each animal in it given its name."""
    values = {k: name(v) if isinstance(v, Animal) else v for k, v in reason.values.items()}
    return Problem(reason.sentence, **values)

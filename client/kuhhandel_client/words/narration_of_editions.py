"""The events of Master and of the duel, in plain sentences."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias, assert_never

from kuhhandel.rules import Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, card_count, pile, who

OfMaster: TypeAlias = (
    events.RatTurned
    | events.Laid
    | events.CardLaid
    | events.RatTaken
    | events.PileTaken
    | events.RatsGathered
    | events.PedigreeTurned
    | events.Claimed
    | events.PedigreeWon
)
OfADuel: TypeAlias = (
    events.Drew | events.LookedAt | events.Shared | events.CardGot | events.MoneyGot
)


def master(event: OfMaster, names: Sequence[str], me: Seat | None) -> Sentence:
    at = partial(who, names)
    match event:
        case events.RatTurned(seat):
            return Sentence(_("{name} turns up a rat!"), name=at(seat))
        case events.Laid(seat):
            return Sentence(_("{name} lays a card on the rat."), name=at(seat))
        case events.CardLaid(seat, value):
            text = _("{name} hides {cards}.") if me is None else _("You hide {cards}.")
            return Sentence(text, name=at(seat), cards=value)
        case events.RatTaken(seat, 0):
            return Sentence(_("{name} takes the rat."), name=at(seat))
        case events.RatTaken(seat, count):
            return Sentence(
                _("{name} takes the rat. On it: {cards}."), name=at(seat), cards=card_count(count)
            )
        case events.PileTaken(seat, cards):
            text = _("{name} receives {cards}.") if me is None else _("You receive {cards}.")
            return Sentence(text, name=at(seat), cards=pile(cards))
        case events.RatsGathered(seat):
            return Sentence(_("{name} has all four rats, and they eat a quartet!"), name=at(seat))
        case events.PedigreeTurned(seat, animal):
            return Sentence(
                _("{name} turns up {animal}."), name=at(seat), animal=animals.pedigree(animal)
            )
        case events.Claimed(seat, count):
            return Sentence(_("{name} claims it: {cards}!"), name=at(seat), cards=card_count(count))
        case events.PedigreeWon(seat, animal, _count, None):
            text = _("No claims: {name} keeps {animal} for nothing.")
            return Sentence(text, name=at(seat), animal=animals.pedigree(animal))
        case events.PedigreeWon(seat, animal, count, payee):
            return Sentence(
                _("{name} buys {animal}; {other} gets the money: {cards}."),
                name=at(seat),
                other=at(payee or 0),
                animal=animals.pedigree(animal),
                cards=card_count(count),
            )
    assert_never(event)


def duel(event: OfADuel, names: Sequence[str], me: Seat | None) -> Sentence:
    name = who(names, event.seat)
    match event:
        case events.Drew():
            return Sentence(_("{name} looks at the top card."), name=name)
        case events.LookedAt(card=card):
            text = _("{name} sees {animal}.") if me is None else _("You see {animal}.")
            return Sentence(text, name=name, animal=animals.any_card(card))
        case events.Shared(kept=kept):
            return Sentence(
                _("{name} keeps the card.") if kept else _("{name} gives the card away."), name=name
            )
        case events.CardGot(card=card):
            return Sentence(_("{name} gets {animal}."), name=name, animal=animals.any_card(card))
        case events.MoneyGot(value=value):
            text = _("{name} receives {cards}.") if me is None else _("You receive {cards}.")
            return Sentence(text, name=name, cards=value)
    assert_never(event)

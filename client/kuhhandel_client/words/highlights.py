"""The highlights in words. A title and its sentence share one line of 72 cells."""

from collections.abc import Sequence

from kuhhandel.record.highlights import HighlightKind, Moment
from kuhhandel.rules import Animal
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, who

_TITLES = {
    HighlightKind.TRADE: N_("Big trade"),
    HighlightKind.CLOSE_TRADE: N_("Close trade"),
    HighlightKind.BLUFF: N_("Bold bluff"),
    HighlightKind.SALE: N_("Big sale"),
    HighlightKind.BARGAIN: N_("Bargain"),
    HighlightKind.OVERPAYMENT: N_("No change"),
    HighlightKind.CAUGHT_SHORT: N_("Caught short"),
    HighlightKind.DRAW: N_("The deck"),
}


def title(moment: Moment) -> str:
    return _(_TITLES[moment.kind])


def tell(moment: Moment, names: Sequence[str]) -> Sentence:
    return Sentence(
        _template(moment),
        name=who(names, moment.seat),
        animal=animals.any_card(moment.card, moment.stake),
        amount=moment.amount,
        against=moment.against,
    )


def _template(moment: Moment) -> str:
    match moment.kind:
        case HighlightKind.DRAW:
            return _("{name} gets {animal}.")
        case HighlightKind.BLUFF if not moment.stake:
            return _("{name} bids {amount}, holds {against}, and is paid.")
        case HighlightKind.OVERPAYMENT:
            return _("{name} pays {amount} for a price of {against}.")
        case HighlightKind.CAUGHT_SHORT:
            return _("{name} bids {amount} but holds {against}.")
    if moment.card == Animal.RAT:
        return _("{name} gets rid of {animal} for {amount}.")
    if not moment.amount:
        return _("{name} gets {animal} for nothing.")
    if moment.against is None:
        return _("{name} gets {animal} for {amount}.")
    return _("{name} wins {animal}, {amount} to {against}.")

"""The highlights in words. A title and its sentence share one line of 72 cells."""

from collections.abc import Sequence

from kuhhandel.highlights import Highlight, Kind
from kuhhandel.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, who

_TITLES = {
    Kind.BLUFF: N_("Boldest bluff"),
    Kind.CLOSEST_TRADE: N_("Closest trade"),
    Kind.BARGAIN: N_("Best bargain"),
    Kind.OVERPAYMENT: N_("Worst overpayment"),
    Kind.CAUGHT_SHORT: N_("Caught short"),
}


def title(moment: Highlight) -> str:
    return _(_TITLES[moment.kind])


def tell(moment: Highlight, names: Sequence[str]) -> Sentence:
    return Sentence(
        _template(moment),
        name=who(names, moment.seat),
        other="" if moment.rival is None else who(names, moment.rival),
        animal=animals.some(moment.animal, moment.stake),
        amount=moment.amount,
        against=moment.against,
    )


def _template(moment: Highlight) -> str:
    match moment.kind:
        case Kind.BLUFF if moment.rival is None:
            return _("{name} bids {amount}, holds {against}, and is paid.")
        case Kind.BLUFF | Kind.BARGAIN if not moment.amount:
            return _("{name} gets {animal} for nothing.")
        case Kind.BLUFF | Kind.BARGAIN:
            return _("{name} gets {animal} for just {amount}.")
        case Kind.CLOSEST_TRADE if moment.amount == moment.against:
            return _("{name} and {other} tie at {amount}.")
        case Kind.CLOSEST_TRADE:
            return _("{name} wins {animal}, {amount} to {against}.")
        case Kind.OVERPAYMENT:
            return _("{name} pays {amount} for a price of {against}.")
        case Kind.CAUGHT_SHORT:
            return _("{name} bids {amount} but holds {against}.")

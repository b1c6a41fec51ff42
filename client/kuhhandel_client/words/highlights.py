"""The highlights in words. A title and its sentence share one line of 72 cells."""

from collections.abc import Sequence

from kuhhandel.record.highlights import Highlight, HighlightKind
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, who

_TITLES = {
    HighlightKind.BLUFF: N_("Boldest bluff"),
    HighlightKind.CLOSEST_TRADE: N_("Closest trade"),
    HighlightKind.BARGAIN: N_("Best bargain"),
    HighlightKind.OVERPAYMENT: N_("Worst overpayment"),
    HighlightKind.CAUGHT_SHORT: N_("Caught short"),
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
        case HighlightKind.BLUFF if moment.rival is None:
            return _("{name} bids {amount}, holds {against}, and is paid.")
        case HighlightKind.BLUFF | HighlightKind.BARGAIN if not moment.amount:
            return _("{name} gets {animal} for nothing.")
        case HighlightKind.BLUFF | HighlightKind.BARGAIN:
            return _("{name} gets {animal} for just {amount}.")
        case HighlightKind.CLOSEST_TRADE if moment.amount == moment.against:
            return _("{name} and {other} tie at {amount}.")
        case HighlightKind.CLOSEST_TRADE:
            return _("{name} wins {animal}, {amount} to {against}.")
        case HighlightKind.OVERPAYMENT:
            return _("{name} pays {amount} for a price of {against}.")
        case HighlightKind.CAUGHT_SHORT:
            return _("{name} bids {amount} but holds {against}.")

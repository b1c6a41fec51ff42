"""A mistake in words: what the player did, and why it probably cost them."""

from kuhhandel.bots.coach import Fault, Mistake
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals

_PILE = N_("You put down {amount} for {animal}.")
_SENTENCES = {
    Fault.STOPPED_BIDDING: (
        N_("You let {animal} go at {amount}."),
        N_("The card was worth about {worth} to you, and you had the money."),
    ),
    Fault.BID_TOO_MUCH: (
        N_("You bid {amount} for {animal}."),
        N_("The card was worth only about {worth} to you."),
    ),
    Fault.BID_WITHOUT_CHANGE: (
        N_("You bid {amount} for {animal}."),
        N_("With no change given that meant paying {other}, for a card worth about {worth}."),
    ),
    Fault.SOLD: (
        N_("You sold {animal} for {amount}."),
        N_("The card was worth about {worth} to you, and you could have bought it."),
    ),
    Fault.BOUGHT: (
        N_("As auctioneer you bought {animal} at {amount}."),
        N_("That left you {cost} poorer than selling, for a card worth about {worth}."),
    ),
    Fault.OVERPAID: (
        N_("You paid {amount} for {animal}."),
        N_("{other} would have covered the price, and nobody gets change."),
    ),
    Fault.ACCEPTED: (
        N_("You accepted an offer for {animal}."),
        N_("It may have been a bluff. They seemed to hold {theirs}, and {other} was worth a try."),
    ),
    Fault.PILE_TOO_SMALL: (
        _PILE,
        N_("They seemed to hold {theirs}. With {other} your chances were better."),
    ),
    Fault.PILE_TOO_BIG: (
        _PILE,
        N_("They seemed to hold {theirs}, and {other} would probably have done."),
    ),
    Fault.PILE_BEYOND_WORTH: (
        _PILE,
        N_("The stake was worth only about {worth} to you. Better to take their money."),
    ),
    Fault.PILE_LIKELY_TO_LOSE: (
        _PILE,
        N_("They seemed to hold {theirs}, and even a losing pile is gone. Better to risk {other}."),
    ),
}
_WON_BY_LUCK = N_("You won, but they seemed to hold {theirs}: {other} would have been safer.")


def tell(mistake: Mistake) -> tuple[str, str]:
    sentences = _SENTENCES[mistake.fault]
    if mistake.won and mistake.fault == Fault.PILE_TOO_SMALL:
        sentences = _PILE, _WON_BY_LUCK
    done, reason = (
        _(sentence).format(
            animal=animals.some(mistake.animal, mistake.stake),
            amount=mistake.amount,
            worth=mistake.worth,
            other=mistake.other_amount,
            cost=mistake.amount + mistake.other_amount,
            theirs=mistake.rival_cash,
        )
        for sentence in sentences
    )
    return done, reason

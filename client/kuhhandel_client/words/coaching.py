"""A mistake in words: what the player did, and why it probably cost them."""

from kuhhandel.bots.coach.mistakes import Fault, Mistake
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals


def tell(mistake: Mistake) -> tuple[str, str]:
    done, reason = (
        sentence.format(
            animal=animals.some(mistake.animal, mistake.stake),
            amount=mistake.amount,
            worth=mistake.worth,
            other=mistake.other_amount,
            cost=mistake.amount + mistake.other_amount,
            theirs=mistake.rival_most,
        )
        for sentence in (_done(mistake), " ".join(_reason(mistake)))
    )
    return done, reason


def _done(mistake: Mistake) -> str:
    match mistake.fault:
        case Fault.STOPPED_BIDDING if not mistake.amount:
            return _("You did not bid for {animal}.")
        case Fault.STOPPED_BIDDING:
            return _("You let {animal} go at {amount}.")
        case Fault.BID_TOO_MUCH | Fault.BID_WITHOUT_CHANGE:
            return _("You bid {amount} for {animal}.")
        case Fault.SOLD:
            return _("You sold {animal} for {amount}.")
        case Fault.BOUGHT:
            return _("As auctioneer you bought {animal} at {amount}.")
        case Fault.OVERPAID:
            return _("You paid {amount} for {animal}.")
    if mistake.accepted:
        return _("You accepted an offer for {animal}.")
    if not mistake.amount:
        return _("You put down no money for {animal}.")
    return _("You put down {amount} for {animal}.")


def _reason(mistake: Mistake) -> tuple[str, ...]:
    too_dear = _("At that stage the card was worth only about {worth} to you.")
    if mistake.fourth_card:
        too_dear = _("It was worth about {worth} to you, and a trade could have won it later.")
    good_buy = _("At that stage the card was worth about {worth} to you, and you had the money.")
    if mistake.rival_most:
        their_limit = _("Your rival could hardly put down more than {theirs}.")
    else:
        their_limit = _("Your rival seemed to have no money.")
    if mistake.other_amount:
        risk_less = _("Better to risk only {other}.")
    else:
        risk_less = _("Better to risk no money.")
    match mistake.fault:
        case Fault.STOPPED_BIDDING | Fault.SOLD:
            return (good_buy,)
        case Fault.BID_TOO_MUCH:
            return (too_dear,)
        case Fault.BID_WITHOUT_CHANGE:
            return _("With no change, that meant paying {other}."), too_dear
        case Fault.BOUGHT:
            return _("You paid {other} and passed up {amount}: {cost} in all."), too_dear
        case Fault.OVERPAID:
            return (_("{other} would have covered the price, and nobody gets change."),)
        case Fault.MISSED_SURE_WIN | Fault.PILE_TOO_BIG:
            return their_limit, _("Your cheapest way to top that was {other}.")
        case Fault.PILE_BELOW_WORTH:
            return (_("The stake was worth about {worth} to you: enough to risk {other}."),)
        case Fault.KEPT_USELESS_MONEY:
            return (
                _("After a win you had no more use for money. Better to put down all {other}."),
            )
        case Fault.PILE_BEYOND_WORTH:
            return _("The stake was worth only about {worth} to you."), risk_less
        case Fault.PILE_LIKELY_TO_LOSE:
            topped = _("Your rival could probably top that. Any pile gets you theirs in return.")
            return topped, risk_less

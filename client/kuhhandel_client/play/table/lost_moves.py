"""Why a move did not count."""

from collections.abc import Sequence

from kuhhandel.rules import Bid, Bidding, Claim, Pass, View
from kuhhandel.rules.events import Claimed
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.pending import NotCounted, WhyNot
from kuhhandel_client.words import answers
from kuhhandel_client.words.sentences import Sentence, who


def outbid(auction: Bidding, names: Sequence[str]) -> Sentence:
    text = _("{name} is quicker with {price}. Your bid was not made.")
    return Sentence(text, name=who(names, auction.leader or 0), price=auction.price)


def outclaimed(mine: int, winning: Claimed, names: Sequence[str], *, timed: bool) -> Sentence:
    if winning.count > mine:
        text = _("{name} claims {count}, which beats your {mine}.")
    elif timed:
        text = _("{name} claims {count} too, and is quicker.")
    else:
        text = _("{name} claims {count} too, and sits nearer the auctioneer's left.")
    return Sentence(text, name=who(names, winning.seat), count=winning.count, mine=mine)


def why_not(lost: NotCounted, view: View, names: Sequence[str]) -> Sentence:
    match lost.why, lost.move, view.phase:
        case WhyNot.OUTBID, Pass(), _:
            return Sentence(_("The price has just changed: decide again."))
        case WhyNot.OUTBID, Bid(), Bidding(leader=leader) as auction if leader not in (
            None,
            view.seat,
        ):
            return outbid(auction, names)
        case WhyNot.OUTBID, Bid(amount), _:
            return Sentence(
                _("Another bid was quicker. Your {amount} did not count."), amount=amount
            )
        case WhyNot.TOO_LATE, Bid(amount), _:
            text = _("Your bid of {amount} arrived after the hammer, and did not count.")
            return Sentence(text, amount=amount)
        case WhyNot.ALREADY_MADE, Claim(count), _:
            return Sentence(_("Your claim of {count} came too late."), count=count)
        case WhyNot.GAME_OVER, _, _:
            return Sentence(_("The game ended before your move arrived."))
        case WhyNot.REFUSED, _, _ if lost.refused:
            name = "" if view.seat is None else names[view.seat]
            return Sentence("{why}.", why=explain(answers.refusal(lost.refused, name)))
    return Sentence(_("The game had moved on, so your move did not count."))

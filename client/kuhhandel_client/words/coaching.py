"""The coach's remarks in words: what happened, what else was possible, and the chances."""

from collections.abc import Sequence

from kuhhandel import rules
from kuhhandel.bots.coach.decisions import Decision, trade_of
from kuhhandel.bots.coach.review import Remark, Verdict
from kuhhandel.rules import Animal, Move, pedigree_card
from kuhhandel_client.i18n import _
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import card_count


def heading(remark: Remark) -> str:
    text = {
        Verdict.MISTAKE: _("Turn {turn}, a mistake: a chance of {chance}, not {other}."),
        Verdict.BAD_LUCK: _("Turn {turn}, bad luck: a chance of {chance}, not {other}."),
        Verdict.BEST: _("Turn {turn}, your best decision: a chance of {chance}, not {other}."),
    }[remark.verdict]
    chance, other = f"{remark.chance:.0%}", f"{remark.other_chance:.0%}"
    return text.format(turn=remark.made.turn, chance=chance, other=other)


def tell(remark: Remark, names: Sequence[str]) -> str:
    made = remark.made
    told = [_filled(_done(made), made, made.move, names)]
    if made.trade:
        reply = _("{name} accepted.") if made.theirs is None else _("{name} put down {amount}.")
        told.append(reply.format(name=names[made.rival], amount=sum(made.theirs or ())))
    if remark.verdict is not Verdict.BEST:
        told.append(_filled(_better(remark), made, remark.other, names))
    return " ".join(told)


def known(remark: Remark, names: Sequence[str]) -> str:
    """What the player had to go by."""
    made, text = remark.made, _("You held {cash}.")
    if made.trade and not remark.other_trade and remark.verdict is not Verdict.BEST:
        counted = _("You held {cash}. By your count, {name} held {amount}.")
        text = counted if remark.sure else _("You held {cash}, and could guess {name} at {amount}.")
    cash = sum(made.game.hands[made.seat])
    return text.format(cash=cash, name=names[made.rival], amount=remark.reckoned)


def _filled(text: str, made: Decision, move: Move, names: Sequence[str]) -> str:
    game, phase = made.game, made.game.phase
    trade, price = trade_of(game, move), getattr(phase, "price", 0)
    card = getattr(phase, "card", game.looked_at)
    if isinstance(phase, rules.Claiming | rules.DecidingClaim | rules.PayingClaim):
        card = pedigree_card(phase.animal)
        claims = [phase.count or 0, *(claim.cards for claim in game.claims)]
        price = card_count(getattr(move, "count", max(claims)))
    return text.format(
        animal=animals.some(trade.animal, trade.stake) if trade else animals.any_card(card),
        name=trade and names[trade.target],
        amount=sum(getattr(move, "cards", ())),
        price=getattr(move, "amount", price),
    )


def _done(made: Decision) -> str:
    match made.move:
        case rules.Pass() if made.game.phase.price_to_beat or made.game.claims:
            return _("You let {animal} go at {price}.")
        case rules.Pass():
            return _("You did not bid for {animal}.")
        case rules.Bid() | rules.Claim():
            return _("You bid {price} for {animal}.")
        case rules.Sell():
            return _("You sold {animal} for {price}.")
        case rules.Buy() | rules.Pay():
            return _("You paid {amount} for {animal}.")
        case rules.Lay():
            return _("You laid {amount} on the rat.")
        case rules.Take():
            return _("You took the rat.")
        case rules.Keep():
            return _("You kept {animal}.")
        case rules.Give():
            return _("You gave {animal} away.")
    if not made.trade:
        return _("You started no trade.")
    rats = made.trade.animal is Animal.RAT
    if isinstance(made.move, rules.Accept):
        return _("You accepted {animal}.") if rats else _("You accepted an offer for {animal}.")
    if rats:
        return _("You put down {amount} to be rid of {animal}.")
    return _("You put down {amount} for {animal}.")


def _better(remark: Remark) -> str:
    made, move = remark.made, remark.other
    match move:
        case rules.Bid() | rules.Claim():
            return _("A bid of {price} might have won it.")
        case rules.Pass():
            return _("Passing would have been better.")
        case rules.Sell():
            return _("Selling would have been better.")
        case rules.Buy() if isinstance(made.move, rules.Sell):
            return _("Buying it for {amount} would have been better.")
        case rules.Lay():
            return _("Laying {amount} would have been better.")
        case rules.Take():
            return _("Taking it would have been better.")
        case rules.Keep() | rules.Give():
            return _("The other way round would have been better.")
        case rules.Auction():
            return _("Not trading would have been better.")
        case rules.Challenge(animal=animal) if remark.other_trade:
            if animal is Animal.RAT:
                return _("For {amount}, {name} would have had to take {animal}.")
            return _("For {amount}, {name} would have had to give up {animal}.")
    if made.trade and sum(getattr(move, "cards", ())) < sum(made.theirs or ()):
        if made.won:
            return _("Losing with an empty pile would have been better.")
        return _("Putting down nothing would have saved your money.")
    if made.trade and not made.won:
        return _("{amount} would have won.")
    return _("{amount} would have been enough.")

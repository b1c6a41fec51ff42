"""What the hard bot would do, in a line."""

from collections.abc import Sequence
from typing import assert_never

from kuhhandel import rules
from kuhhandel.rules import Event, Move, View
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.play.table.decisions import Step
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, pile, who


def hint(view: View, events: Sequence[Event], names: Sequence[str]) -> tuple[Sentence, str]:
    """The move, and the reason for it."""
    from kuhhandel.bots.coach.advice import advise

    advice = advise(view, events)
    return _would(advice.move, names), explain(animals.named_in(advice.reason))


def simple_hint(step: Step, events: Sequence[Event]) -> Sentence:
    """One that can be followed with the simple view's buttons, which bid only the least."""
    from kuhhandel.bots.coach.advice import advise

    view = step.decision.view
    if isinstance(view.prompt, rules.MayBid) and view.prompt.leading:
        return Sentence(_("You lead, and need not pay more"))
    move = advise(view, events).move
    step.decision.hinted = move
    if not step.take_hint(move):
        return Sentence(_("The hard bot would go back."))
    if isinstance(move, rules.Counter) and not step.picks_cards:
        return Sentence(_("The hard bot would counter."))
    if isinstance(move, rules.Bid):
        return Sentence(_("The hard bot would bid."))
    return _would(move, step.decision.names)


def _would(move: Move, names: Sequence[str]) -> Sentence:
    match move:
        case rules.Bid(amount):
            return Sentence(_("The hard bot would bid {amount}."), amount=amount)
        case rules.Pass():
            return Sentence(_("The hard bot would pass."))
        case rules.Sell():
            return Sentence(_("The hard bot would sell."))
        case rules.Buy(cards):
            return Sentence(_("The hard bot would buy with {cards}."), cards=pile(cards))
        case rules.Pay(cards):
            return Sentence(_("The hard bot would pay {cards}."), cards=pile(cards))
        case rules.Challenge(target, rules.Animal.RAT, cards):
            text = _("The hard bot would offer {cards} to be rid of rats ({name}).")
            return Sentence(text, cards=pile(cards), name=who(names, target))
        case rules.Challenge(target, animal, cards):
            text = _("The hard bot would offer {cards} for {animal} ({name}).")
            return Sentence(
                text, cards=pile(cards), animal=animals.some(animal), name=who(names, target)
            )
        case rules.Accept():
            return Sentence(_("The hard bot would accept."))
        case rules.Counter(cards) | rules.Reoffer(cards):
            return Sentence(_("The hard bot would offer {cards}."), cards=pile(cards))
        case rules.Auction():
            return Sentence(_("The hard bot would hold an auction."))
        case rules.Lay(cards):
            return Sentence(_("The hard bot would lay {cards}."), cards=pile(cards))
        case rules.Take():
            return Sentence(_("The hard bot would take the rat."))
        case rules.Claim(count):
            return Sentence(_("The hard bot would claim at {count}."), count=count)
        case rules.Draw():
            return Sentence(_("The hard bot would draw."))
        case rules.Keep():
            return Sentence(_("The hard bot would keep it."))
        case rules.Give():
            return Sentence(_("The hard bot would give it away."))
        case rules.Hammer():
            raise ValueError("only the clock drops the hammer")
    assert_never(move)

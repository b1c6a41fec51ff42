"""What `hard` would do in a seat's place, and a line on why."""

from collections.abc import Iterable
from random import Random
from statistics import fmean
from typing import NamedTuple, assert_never

from kuhhandel import rules
from kuhhandel.bots.coach import edition_advice
from kuhhandel.bots.coach.decisions import most_of
from kuhhandel.bots.hard.belief import Belief
from kuhhandel.bots.hard.bot import Hard
from kuhhandel.rules import (
    QUARTET,
    Animal,
    Cards,
    Event,
    Move,
    Prompt,
    Seat,
    View,
    cheapest_payment,
)
from kuhhandel.text.problems import N_, Problem

# A quartet that adds no more is not worth much trouble.
_FEW_POINTS = 160


class Advice(NamedTuple):
    move: Move
    # At most 55 characters when filled in. Its values are animals and sums of money.
    reason: Problem


def advise(view: View, events: Iterable[Event]) -> Advice:
    """Advise a seat that has a move to make, from its view and all the events it has heard."""
    if view.seat is None or view.prompt is None:
        raise ValueError("this seat has no move to make")
    bot = Hard(view.seat, len(view.herds), Random(0))
    for event in events:
        bot.observe(event)
    move = bot.decide(view)
    return Advice(move, _reason(view, view.prompt, move, bot.belief))


def _reason(view: View, prompt: Prompt, move: Move, belief: Belief) -> Problem:
    match prompt:
        case rules.MayBid():
            if isinstance(move, rules.Bid):
                return _for_bidding(view, prompt, move.amount, belief)
            return _for_passing(view, prompt)
        case rules.MaySell():
            return _for_auctioneer(view, prompt, isinstance(move, rules.Buy), belief)
        case rules.MayPay():
            return Problem(N_("These cards cover the price with the least lost"))
        case rules.MayChoose(trades=trades):
            if isinstance(move, rules.Challenge):
                return _for_pile(view, move.cards, move.target, belief)
            if view.duel:
                return edition_advice.for_drawing(prompt)
            if trades:
                return Problem(N_("No trade is as good as an auction just now"))
            return Problem(N_("You share no animal, so there is nothing to trade"))
        case rules.MayReoffer(trade):
            assert isinstance(move, rules.Reoffer)
            return _for_pile(view, move.cards, trade.target, belief)
        case rules.MayAnswer(challenger):
            if isinstance(move, rules.Counter) and any(move.cards):
                return _for_pile(view, move.cards, challenger, belief)
            return _for_yielding(view, prompt.trade.animal)
        case rules.MayLay(pile):
            return edition_advice.for_rat(view, pile, move)
        case rules.MayClaim(animal) | rules.MaySellClaim(animal) | rules.MayPayClaim(animal):
            return edition_advice.for_pedigree(view, animal, move)
        case rules.MayShare(card):
            return edition_advice.for_sharing(view, card, move)
    assert_never(prompt)


def _for_bidding(view: View, prompt: rules.MayBid, amount: int, belief: Belief) -> Problem:
    if amount > view.cash:
        return Problem(N_("A bluff, to make somebody else pay more"))
    if prompt.leading and amount > belief.cash(view.turn):
        return Problem(N_("The auctioneer probably cannot match {amount}"), amount=amount)
    if prompt.leading:
        return Problem(N_("A higher price may put the auctioneer off buying"))
    return _for_wanting(view, prompt.card, amount)


def _for_wanting(view: View, card: Animal, amount: int) -> Problem:
    held = view.herd.get(card, 0)
    if held == QUARTET - 1:
        return Problem(N_("This card would complete your quartet"))
    if any(herd.get(card) == QUARTET - 1 for herd in view.herds):
        return Problem(N_("This card keeps a rival from a quartet"))
    if held:
        return Problem(N_("It would give you {count} of the four"), count=held + 1)
    return Problem(N_("At {amount} the {animal} is still a good buy"), amount=amount, animal=card)


def _for_doing_without(view: View, card: Animal, amount: int) -> Problem:
    if (gain := view.quartet_gain(view.seat, card)) <= _FEW_POINTS:
        return Problem(N_("All four would add only {points} to your score"), points=gain)
    if card not in view.herd and (most := max(herd.get(card, 0) for herd in view.herds)) > 1:
        return Problem(N_("A rival has {count} of the four, and you have none"), count=most)
    if 2 * amount > view.cash:
        return Problem(N_("It would take over half of your money"))
    return Problem(N_("At {amount} the {animal} is too dear just now"), amount=amount, animal=card)


def _for_passing(view: View, prompt: rules.MayBid) -> Problem:
    if prompt.leading:
        return Problem(N_("You lead, and need not pay more"))
    if prompt.least > view.cash:
        return Problem(N_("You could not pay a higher bid"))
    if sum(cheapest_payment(view.hand, prompt.least) or ()) >= 2 * prompt.least:
        return Problem(N_("With no change given, you would overpay"))
    return _for_doing_without(view, prompt.card, prompt.least)


def _for_auctioneer(view: View, prompt: rules.MaySell, buying: bool, belief: Belief) -> Problem:
    if buying:
        return _for_wanting(view, prompt.card, prompt.price)
    if not prompt.can_buy:
        return Problem(N_("You cannot afford to buy"))
    if belief.cash(prompt.leader) < prompt.price:
        return Problem(N_("The bidder probably cannot pay: call the bluff"))
    return _for_doing_without(view, prompt.card, prompt.price)


def _for_yielding(view: View, animal: Animal) -> Problem:
    if not view.cash:
        return Problem(N_("You have no money to put down"))
    if animal is Animal.RAT:
        return Problem(N_("Their money should make up for the rats"))
    return Problem(N_("Let the {animal} go, and take their money"), animal=animal)


def _for_pile(view: View, cards: Cards, rival: Seat, belief: Belief) -> Problem:
    limits = [most_of(view.phase, hand) for hand in belief.hands(rival)]
    theirs = int(round(fmean(limits), -1))
    # After a trade that we did not see, even guesses that agree are only guesses.
    if sure := len(set(limits)) == 1 and not belief.unseen_trades[rival]:
        limit = Problem(N_("The rival can offer {amount} at most"), amount=theirs)
    else:
        limit = Problem(N_("At a guess, the rival can offer {amount}"), amount=theirs)
    if sum(cards) > theirs:
        won = N_("{limit}, so this wins") if sure else N_("{limit}: this may win")
        return Problem(won, limit=limit)
    if not view.cash:
        return Problem(N_("You have no money to put down"))
    if sum(cards) == view.cash:
        return Problem(N_("{limit}: give it all"), limit=limit)
    if sum(cards) * 5 <= min(theirs, view.cash):
        return Problem(N_("A bluff: win it cheaply, or take their money"))
    return Problem(N_("{limit}: worth a try"), limit=limit)

"""The game told in plain sentences, for the log and for the host's output."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias, assert_never

from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Notice, Said, Told
from kuhhandel.rules import Animal, Seat, events
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _, ngettext
from kuhhandel_client.words import animals
from kuhhandel_client.words import narration_of_editions as editions
from kuhhandel_client.words.sentences import Sentence, Who, card_count, pile, who
from kuhhandel_client.words.taunts import taunts

_NOTICES = {
    Happening.JOINED: N_("{name} sits down."),
    Happening.WATCHING: N_("{name} is watching."),
    Happening.LEFT: N_("{name} leaves the table."),
    Happening.LEFT_TO_BOT: N_("{name} leaves, and a bot takes the seat."),
    Happening.REMOVED: N_("{name} is sent from the table."),
    Happening.AWAY: N_("{name} is away."),
    Happening.BACK: N_("{name} is back."),
    Happening.STAND_IN: N_("A bot stands in until {name} returns."),
    Happening.SEAT_GIVEN: N_("{name} takes the seat that {other} had."),
    Happening.RENAMED: N_("{other} is now called {name}."),
    Happening.HINTS: N_("{name} may ask for hints."),
    Happening.NO_HINTS: N_("{name} plays without hints."),
    Happening.NEW_OWNER: N_("{name} runs the table now."),
    Happening.PAUSED: N_("{name} pauses the game."),
    Happening.RESUMED: N_("{name} resumes the game."),
    Happening.OUT_OF_TIME: N_("{name} runs out of time, and a bot moves."),
    Happening.NOT_SAVING: N_("The host cannot write to its disk: the game is not being saved."),
    Happening.SAVING_AGAIN: N_("The game is being saved again."),
    Happening.PLAYING_UNSAVED: N_("{name} lets the game go on unsaved."),
}
_FOR_NOW = N_("{name} runs the table until {other} plays on.")


_OfAnAuction: TypeAlias = (
    events.CardTurned
    | events.DonkeyPaid
    | events.BidMade
    | events.Passed
    | events.HammerFell
    | events.KeptFree
    | events.CaughtShort
    | events.Purchased
)
_OfATrade: TypeAlias = (
    events.Challenged
    | events.Reoffered
    | events.Accepted
    | events.Countered
    | events.Tied
    | events.TradeWon
)


def is_private(told: Told) -> bool:
    return not isinstance(told, events.Public | Said | Notice)


def narrate(told: Told, names: Sequence[str], me: Seat | None = None) -> Sentence:
    """`me` is told private things as “you”. With None they are told of their witnesses."""
    match told:
        case Said(name, seat, text, taunt):
            words = text if taunt is None else taunts()[taunt]
            return Sentence("{name}: {words}", name=Who(name, seat), words=words)
        case Notice(Happening.WENT_BACK, moves=moves):
            text = ngettext(
                "The game has gone back by {count} move, which was not saved.",
                "The game has gone back by {count} moves, which were not saved.",
                moves,
            )
            return Sentence(text, count=moves)
        case Notice(what, name, other):
            speaker = Who(name, names.index(name) if name in names else None)
            for_now = what == Happening.NEW_OWNER and other
            return Sentence(_(_FOR_NOW if for_now else _NOTICES[what]), name=speaker, other=other)
        case events.CardsPaid() | events.Offered() | events.PilesSwapped():
            return _secret(told, names, me)
    if isinstance(told, editions.OfMaster):
        return editions.master(told, names, me)
    if isinstance(told, editions.OfADuel):
        return editions.duel(told, names, me)
    if isinstance(told, _OfAnAuction):
        return _auction(told, names)
    return _trade(told, names) if isinstance(told, _OfATrade) else _standing(told, names)


def _auction(event: _OfAnAuction, names: Sequence[str]) -> Sentence:
    at = partial(who, names)
    match event:
        case events.CardTurned(seat, card):
            return Sentence(
                _("{name} turns up {animal}."), name=at(seat), animal=animals.some(card)
            )
        case events.DonkeyPaid(amount):
            return Sentence(_("Donkey money! Everyone gets {amount}."), amount=amount)
        case events.BidMade(seat, amount):
            return Sentence(_("{name} bids {amount}."), name=at(seat), amount=amount)
        case events.Passed(seat):
            return Sentence(_("{name} passes."), name=at(seat))
        case events.HammerFell(seat, price):
            text = _("The hammer falls: {name} has the top bid, {price}.")
            return Sentence(text, name=at(seat), price=price)
        case events.KeptFree(seat, card):
            text = _("No bids: {name} keeps {animal} for nothing.")
            return Sentence(text, name=at(seat), animal=animals.some(card))
        case events.CaughtShort(seat, price, hand):
            text = (
                _("{name} cannot pay {price} and holds only {cards}! The bidding starts again.")
                if hand
                else _("{name} cannot pay {price} and has no money! The bidding starts again.")
            )
            return Sentence(text, name=at(seat), price=price, cards=pile(hand))
        case events.Purchased(buyer, payee, card, price, by_auctioneer):
            text = (
                _("{name} uses the right to buy {animal} for {price}; {other} gets the money.")
                if by_auctioneer
                else _("{name} buys {animal} for {price}; {other} gets the money.")
            )
            animal = animals.some(card)
            return Sentence(text, name=at(buyer), other=at(payee), animal=animal, price=price)
    assert_never(event)


def _trade(event: _OfATrade, names: Sequence[str]) -> Sentence:
    at = partial(who, names)
    match event:
        case events.Challenged(seat, target, animal, stake, palm):
            if animal is Animal.RAT:
                text = _(
                    "{name} offers {cards} face down to be rid of {animal}; {other} must answer."
                )
            else:
                text = _("{name} offers {cards} face down for {animal}; {other} must answer.")
            return Sentence(
                text,
                name=at(seat),
                other=at(target),
                animal=animals.some(animal, stake),
                cards=card_count(palm),
            )
        case events.Reoffered(seat, palm):
            text = _("{name} offers again: {cards} face down.")
            return Sentence(text, name=at(seat), cards=card_count(palm))
        case events.Accepted(seat):
            return Sentence(_("{name} accepts the offer unseen."), name=at(seat))
        case events.Countered(seat, palm):
            return Sentence(
                _("{name} counters with {cards}."), name=at(seat), cards=card_count(palm)
            )
        case events.Tied(second):
            return Sentence(
                _("A tie, and that settles it: the challenger wins.") if second else _("A tie!")
            )
        case events.TradeWon(winner, loser, animal, stake):
            if animal is Animal.RAT:
                text = _("{name} wins the trade, so {other} gets {animal}.")
            else:
                text = _("{name} wins {animal}; {other} loses the trade.")
            won = animals.some(animal, stake)
            return Sentence(text, name=at(winner), other=at(loser), animal=won)
    assert_never(event)


def _standing(
    event: events.QuartetClosed | events.Skipped | events.GameOver, names: Sequence[str]
) -> Sentence:
    match event:
        case events.QuartetClosed(seat, animal):
            text = _("Quartet! {name} has {animals}.")
            return Sentence(text, name=who(names, seat), animals=animals.all_four(animal))
        case events.Skipped(seat):
            text = _("{name} has nothing left to trade and is skipped.")
            return Sentence(text, name=who(names, seat))
        case events.GameOver(scores, winners, early):
            result = verdict([who(names, seat) for seat in winners], max(scores, default=0))
            return Sentence(_("The game ends early. {result}"), result=result) if early else result
    assert_never(event)


def verdict(winners: Sequence[Who], score: int) -> Sentence:
    if not score:
        return Sentence(_("Nobody has a quartet."))
    if len(winners) == 1:
        return Sentence(_("{name} wins with {score}!"), name=winners[0], score=score)
    shared = ", ".join(map(str, winners))
    return Sentence(_("{names} share the win with {score}!"), names=shared, score=score)


def _secret(
    event: events.CardsPaid | events.Offered | events.PilesSwapped,
    names: Sequence[str],
    me: Seat | None,
) -> Sentence:
    at = partial(who, names)
    match event:
        case events.CardsPaid(payer, payee, cards):
            texts = {payer: _("You pay {cards}."), payee: _("You receive {cards}.")}
            text = _("{name} pays {cards}.") if me is None else texts.get(me, texts[payee])
            return Sentence(text, name=at(payer), cards=pile(cards))
        case events.Offered(seat, cards):
            text = _("{name} hides {cards}.") if me is None else _("You hide {cards}.")
            return Sentence(text, name=at(seat), cards=pile(cards))
        case events.PilesSwapped(challenger, target, offer, None):
            texts = {challenger: _("You give {cards}."), target: _("You receive {cards}.")}
            text = _("{name} gives {cards}.") if me is None else texts.get(me, texts[target])
            return Sentence(text, name=at(challenger), cards=pile(offer))
        case events.PilesSwapped(challenger, target, offer, counter):
            first, second = pile(offer), pile(counter or ())
            if me is None:
                text = _("{name} gives {first}; {other} gives {second}.")
            else:
                text = _("You give {first} and get {second}.")
                first, second = (first, second) if me == challenger else (second, first)
            return Sentence(text, name=at(challenger), other=at(target), first=first, second=second)

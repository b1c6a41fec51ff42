"""How the last auction or trade came out, in a line that stays until there is another."""

from collections.abc import Sequence

from kuhhandel.protocol.news import Told
from kuhhandel.rules import Animal, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.text import Line, Tone, sentence, short_names
from kuhhandel_client.play.table.stage.scenes import last
from kuhhandel_client.play.visit.log import private_line
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, who

_RESULTS = (
    events.Purchased,
    events.KeptFree,
    events.CaughtShort,
    events.TradeWon,
    events.RatTaken,
    events.PedigreeWon,
)


def last_result(told: Sequence[Told], names: Sequence[str], *, secrets: bool) -> list[Line]:
    """The same line, ever shorter, for a display to take the first that fits."""
    at = next((n for n in reversed(range(len(told))) if isinstance(told[n], _RESULTS)), None)
    if at is None:
        return []
    # A trader is told of the piles just before the winner, with at most a tie between.
    swap = last(events.PilesSwapped, told[max(at - 2, 0) : at]) if secrets else None
    said = [_tell(told[at], swap, short_names(names, room)) for room in (20, 10, 5)]
    result = told[at]
    if swap is None or not isinstance(result, events.TradeWon) or result.animal is Animal.RAT:
        return list(map(sentence, said))
    return [*map(private_line, said[:2]), *(sentence(each, Tone.PRIVATE) for each in said)]


def _tell(result: Told, swap: events.PilesSwapped | None, names: Sequence[str]) -> Sentence:
    match result:
        case events.Purchased(buyer, card=card, price=price):
            text = _("{name} buys {animal} for {price}")
            return Sentence(text, name=who(names, buyer), animal=animals.some(card), price=price)
        case events.KeptFree(seat, card):
            text = _("{name} keeps {animal} for nothing")
            return Sentence(text, name=who(names, seat), animal=animals.some(card))
        case events.CaughtShort(seat, price, hand):
            text = _("{name} bids {price} with only {held}")
            return Sentence(text, name=who(names, seat), price=price, held=sum(hand))
        case events.RatTaken(seat):
            return Sentence(
                _("{name} takes {animal}"), name=who(names, seat), animal=animals.some(Animal.RAT)
            )
        case events.TradeWon(_winner, seat, Animal.RAT, stake):
            return Sentence(
                _("{name} takes {animal}"),
                name=who(names, seat),
                animal=animals.some(Animal.RAT, stake),
            )
        case events.PedigreeWon(seat, animal):
            return Sentence(
                _("{name} wins {animal}"), name=who(names, seat), animal=animals.pedigree(animal)
            )
    assert isinstance(result, events.TradeWon)
    won = {"name": who(names, result.winner), "animal": animals.some(result.animal, result.stake)}
    if swap is None:
        return Sentence(_("{name} wins {animal}"), **won)
    if swap.counter is None:
        return Sentence(_("{name} wins {animal} for {price}"), **won, price=sum(swap.offer))
    low, high = sorted((sum(swap.offer), sum(swap.counter)))
    return Sentence(_("{name} wins {animal}, {high}:{low}"), **won, high=high, low=low)

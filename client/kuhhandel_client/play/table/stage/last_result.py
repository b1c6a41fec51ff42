"""How the last auction or trade came out, in a line that stays until there is another."""

from collections.abc import Sequence

from kuhhandel.protocol.news import Told
from kuhhandel.rules import Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.remembering import remembered
from kuhhandel_client.play.core.text import Line, Tone, sentence, short_names
from kuhhandel_client.play.table.stage.scenes import last
from kuhhandel_client.play.visit.log import private_line
from kuhhandel_client.words import animals
from kuhhandel_client.words.sentences import Sentence, who

_RESULTS = (events.Purchased, events.KeptFree, events.CaughtShort, events.TradeWon)


def last_result(told: Sequence[Told], names: Sequence[str], *, secrets: bool) -> list[Line]:
    """The same line, ever shorter, for a display to take the first that fits."""
    at = next((n for n in reversed(range(len(told))) if isinstance(told[n], _RESULTS)), None)
    if at is None:
        return []
    # A trader is told of the piles just before the winner, with at most a tie between.
    swap = last(events.PilesSwapped, told[max(at - 2, 0) : at]) if secrets else None
    return _wordings(told[at], swap, tuple(names))


@remembered
def _wordings(result: Told, swap: events.PilesSwapped | None, names: Sequence[str]) -> list[Line]:
    text, seat, values = _words(result, swap)
    said = [Sentence(text, name=who(short_names(names, n), seat), **values) for n in (20, 10, 5)]
    if swap is None or not isinstance(result, events.TradeWon):
        return list(map(sentence, said))
    return [*map(private_line, said[:2]), *(sentence(each, Tone.PRIVATE) for each in said)]


def _words(result: Told, swap: events.PilesSwapped | None) -> tuple[str, Seat, dict[str, object]]:
    match result:
        case events.Purchased(buyer, card=card, price=price):
            values = {"animal": animals.some(card), "price": price}
            return _("{name} buys {animal} for {price}"), buyer, values
        case events.KeptFree(seat, card):
            return _("{name} keeps {animal} for nothing"), seat, {"animal": animals.some(card)}
        case events.CaughtShort(seat, price, hand):
            return (
                _("{name} bids {price} with only {held}"),
                seat,
                {"price": price, "held": sum(hand)},
            )
    assert isinstance(result, events.TradeWon)
    values = {"animal": animals.some(result.animal, result.stake)}
    if swap is None:
        return _("{name} wins {animal}"), result.winner, values
    if swap.counter is None:
        return (
            _("{name} wins {animal} for {price}"),
            result.winner,
            values | {"price": sum(swap.offer)},
        )
    low, high = sorted((sum(swap.offer), sum(swap.counter)))
    return (
        _("{name} wins {animal}, {high}:{low}"),
        result.winner,
        values | {"high": high, "low": low},
    )

"""What happened while a player was away, in a line or two."""

from collections.abc import Sequence

from kuhhandel.rules import Animal, Event, Seat, events
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.table.tips import Tip
from kuhhandel_client.words import animals

_MOST_NAMED = 3


def catching_up(
    missed: Sequence[Event], names: Sequence[str], me: Seat | None, close: Choice
) -> Tip | None:
    """Where cards went, and first those that the player gained or lost."""
    moves = [move for event in missed if (move := _changed_hands(event))]
    if not moves:
        return None
    own = [move for move in moves if me in move[1:]]
    named = [*own[-_MOST_NAMED:], *reversed([move for move in moves if move not in own])]
    parts = []
    for what, to, away_from in named[:_MOST_NAMED]:
        if to == me:
            text = _("You got {animal}.")
        elif away_from == me:
            text = _("{name} won {animal} from you.")
        else:
            text = _("{name} got {animal}.")
        parts.append(text.format(name=names[to], animal=what))
    more = [_("More in the log.")] if len(moves) > _MOST_NAMED else []
    return Tip(_("While you were away"), " ".join(parts + more), close)


def _changed_hands(event: Event) -> tuple[str, Seat, Seat] | None:
    """What, to whom and from whom. A card that nobody has lost comes from its new owner."""
    match event:
        case events.KeptFree(seat, card) | events.Purchased(seat, _, card):
            return animals.some(card), seat, seat
        case events.TradeWon(_, seat, Animal.RAT, stake):
            return animals.some(Animal.RAT, stake), seat, seat
        case events.TradeWon(winner, loser, animal, stake):
            return animals.some(animal, stake), winner, loser
        case events.RatTaken(seat):
            return animals.some(Animal.RAT), seat, seat
        case events.PedigreeWon(seat, animal):
            return animals.pedigree(animal), seat, seat
        case events.CardGot(seat, got):
            return animals.any_card(got), seat, seat
    return None

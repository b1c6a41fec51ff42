"""A guess at how long a game takes, fitted to `python -m benchmarks presets`."""

from typing import NamedTuple

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import DUEL

# Minutes for each kind of animal in the deck, at the normal pace. Seats hardly count.
_AMONG_BOTS, _MORE_AMONG_PEOPLE = 1.2, 1.7
_AT_PACE = {Pace.RELAXED: 1.6, Pace.FAST: 0.9}
# Against a classic game with auctions, by whether it is Master and whether it is a duel.
_OF_ITS_KIND = {(True, False): 1.25, (False, True): 0.43, (True, True): 0.47}
_ROUNDED_FROM = 20


class Company(NamedTuple):
    people: int
    bots: int


def minutes(setup: Setup, company: Company) -> int:
    """Whoever is still alone is taken to expect two more people."""
    seats = sum(company) if sum(company) >= DUEL else DUEL + 1
    people = (seats - company.bots) / seats
    each = _AMONG_BOTS + _MORE_AMONG_PEOPLE * people**2
    total = each * len(setup.variant.animals) * _AT_PACE.get(setup.pace, 1)
    total *= _OF_ITS_KIND.get((setup.variant.master, seats == DUEL), 1)
    return round(total) if total < _ROUNDED_FROM else round(total / 5) * 5

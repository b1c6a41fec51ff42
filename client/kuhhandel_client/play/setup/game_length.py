"""A guess at how long a game takes, fitted to `python -m benchmarks presets`."""

from typing import NamedTuple

from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.settings import Setup
from kuhhandel.rules import FEWEST_PLAYERS

# Minutes for each kind of animal in the deck, at the normal pace. Seats hardly count.
_AMONG_BOTS, _MORE_AMONG_PEOPLE = 1.2, 1.7
_AT_PACE = {Pace.RELAXED: 1.6, Pace.FAST: 0.9}
_ROUNDED_FROM = 20


class Company(NamedTuple):
    people: int
    bots: int


def minutes(setup: Setup, company: Company) -> int:
    """Seats that a game still needs are taken to be for people."""
    seats = max(sum(company), FEWEST_PLAYERS)
    people = (seats - company.bots) / seats
    each = _AMONG_BOTS + _MORE_AMONG_PEOPLE * people**2
    total = each * len(setup.variant.animals) * _AT_PACE.get(setup.pace, 1)
    return round(total) if total < _ROUNDED_FROM else round(total / 5) * 5

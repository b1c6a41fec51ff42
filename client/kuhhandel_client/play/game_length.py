"""A guess at how long a game takes, fitted to `python -m benchmarks presets`."""

from typing import NamedTuple

from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import FEWEST_PLAYERS
from kuhhandel_client.optional_rules import Setup

# Minutes for each kind of animal in the deck, at the normal pace.
_BASE, _FOR_EACH_SEAT, _IF_ALL_ARE_PEOPLE = 1.0, 0.1, 2.0
_AT_PACE = {Pace.RELAXED: 1.6, Pace.FAST: 0.9}


class Company(NamedTuple):
    people: int
    bots: int


def minutes(setup: Setup, company: Company) -> int:
    """To the nearest five. Seats that a game still needs are taken to be for people."""
    seats = max(sum(company), FEWEST_PLAYERS)
    people = (seats - company.bots) / seats
    each = _BASE + _FOR_EACH_SEAT * seats + _IF_ALL_ARE_PEOPLE * people
    total = each * len(setup.variant.animals) * _AT_PACE.get(setup.pace, 1)
    return max(round(total / 5), 1) * 5

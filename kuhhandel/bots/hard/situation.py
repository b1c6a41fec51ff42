"""A decision as the network sees it. scripts/training/simulator/situation.h must agree.

The network knows only the classic game, so Master is told to it in those terms: a 20 as two
tens, a pedigree card as a dearer animal, and a trade of rats as one of a cheap animal, with the
two sides' holdings exchanged.
"""

from enum import IntEnum
from math import log1p, sqrt
from typing import NamedTuple

from kuhhandel.bots.hard.belief import GUESSES, Belief
from kuhhandel.bots.hard.habits import Habits
from kuhhandel.bots.hard.outlook import RATS_POINTS, Outlook, Stakes
from kuhhandel.bots.options import overpaid
from kuhhandel.rules import POINTS, QUARTET, Animal, Seat, View, quartets
from kuhhandel.rules.edition import CLASSIC_EDITION, PEDIGREE_POINTS

_SEAT_FEATURES = 24
# The network was trained on the classic game, whose sizes these are. At a larger table it sees
# the seats that matter most to the question; a smaller deck looks like a game well under way.
_SEATS_SEEN = 5
_CARDS, _QUARTETS = 40, 10
MONEY_SEEN = sorted(CLASSIC_EDITION.money_cards)


class Topic(IntEnum):
    """The kinds of decision. The network has a last layer for each."""

    # An auction, or which trade.
    CHOOSE = 0
    # How high to bid, and whether to raise our own bid.
    LIMIT = 1
    RAISE = 2
    SELL = 3
    OFFER = 4
    COUNTER = 5


class Question(NamedTuple):
    kind: Topic
    # Neither is known when we weigh holding an auction.
    animal: Animal | None = None
    # The other trader, the auctioneer, or to an auctioneer the leader.
    rival: Seat | None = None
    price: int = 0
    palm: int = 0
    tied: bool = False


class Situation:
    def __init__(self, view: View, belief: Belief, habits: Habits) -> None:
        self._view, self._belief, self._habits = view, belief, habits
        self._outlook = Outlook(view.herds, view.variant.animals, view.pedigrees)
        self._seats = [self._seat(seat) for seat in range(len(view.herds))]

    def features(self, question: Question) -> list[float]:
        seats = self._by_importance(question)[:_SEATS_SEEN]
        animal = question.animal
        stakes = self._outlook.stakes(animal) if animal else None
        features = self._table(question.kind) + self._question(question, seats[1])
        features += self._rival(seats[1], question.price)
        for seat in seats:
            features += self._seats[seat] + self._stake_of(seat, seats[1], animal, stakes)
        return features + [0.0] * _SEAT_FEATURES * (_SEATS_SEEN - len(seats))

    def _by_importance(self, question: Question) -> list[Seat]:
        """Our seat, the rival, then those with most of the animal or else the best herds."""
        me, herds = self._belief.seat, self._view.herds

        def importance(seat: Seat) -> tuple[bool, int, int]:
            held = herds[seat].get(question.animal, 0) if question.animal else 0
            herd = sum(count * count * POINTS[animal] for animal, count in herds[seat].items())
            return seat == question.rival, held, herd

        others = (*range(me + 1, len(herds)), *range(me))
        return [me, *sorted(others, key=importance, reverse=True)]

    def _table(self, kind: Topic) -> list[float]:
        view, gifts = self._view, self._view.variant.edition.donkey_money
        donkeys = len(gifts) - gifts.index(view.next_donkey) if view.next_donkey else 0
        closed = sum(len(quartets(herd)) for herd in view.herds)
        deck, hand = self._animals_in_deck(), (*view.hand, *[10] * 2 * view.hand.count(20))
        return [
            *(kind == other for other in Topic),
            *(min(len(view.herds), _SEATS_SEEN) == players for players in (3, 4, 5)),
            deck / _CARDS,
            not deck,
            min(deck, 8) / 8,
            sum(gifts[QUARTET - donkeys :]) / 850,
            donkeys / max(deck, 1),
            (closed + _QUARTETS - len(view.variant.animals)) / _QUARTETS,
            *(min(hand.count(value), 10) / 4 for value in MONEY_SEEN[1:]),
        ]

    def _animals_in_deck(self) -> int:
        view = self._view
        if not view.variant.master:
            return view.deck
        pedigree_cards = len(view.variant.animals) - sum(map(len, view.pedigrees))
        return view.deck - pedigree_cards - self._outlook.unsold[Animal.RAT]

    def _points(self, animal: Animal, *seats: Seat) -> int:
        """A quartet's points, with its pedigree card if one of these seats has that."""
        bonus = any(animal in self._view.pedigrees_of(seat) for seat in seats)
        return (POINTS[animal] or RATS_POINTS) + PEDIGREE_POINTS * bonus

    def _question(self, question: Question, rival: Seat) -> list[float]:
        animal, price, view = question.animal, question.price, self._view
        points = self._points(animal, self._belief.seat) / 1000 if animal else 0
        return [
            animal is not None,
            points,
            sqrt(points),
            self._outlook.unsold[animal] / QUARTET if animal else 0,
            animal is not None and view.herd.get(animal, -1) == view.herds[rival].get(animal),
            sqrt(price / 1000),
            log1p(price / 10) / 4,
            price / (price + view.cash + 10),
            min(question.palm, 8) / 4,
            question.palm == 1,
            question.kind in (Topic.OFFER, Topic.COUNTER)
            and view.variant.tie_settles(question.tied),
        ]

    def _rival(self, rival: Seat, price: int) -> list[float]:
        hands, mean = self._belief.hands(rival), self._belief.cash(rival)
        return [
            sum(abs(sum(hand) - mean) for hand in hands) / GUESSES / 300,
            sum(card for hand in hands for card in hand if card <= 50) / GUESSES / 200,
            sum(hand.count(500) for hand in hands) / GUESSES / 2,
            sum(sum(hand) < price for hand in hands) / GUESSES,
            overpaid(hands, price),
            *self._habits.of[rival].features(),
        ]

    def _seat(self, seat: Seat) -> list[float]:
        view, cash, forecast = self._view, self._belief.cash(seat), self._outlook.forecasts[seat]
        herd = {animal: count for animal, count in view.herds[seat].items() if animal in POINTS}
        players = len(view.herds)
        points = [0] * (QUARTET + 1)
        for animal, count in herd.items():
            points[count] += self._points(animal, seat)
        unfinished = [animal for animal, count in herd.items() if count < QUARTET]
        return [
            1,
            sqrt(cash / 1000),
            log1p(cash / 10) / 4,
            cash / view.dealt,
            cash / (cash + view.cash + 10),
            *(total / 1500 for total in points[1:]),
            (len(herd) - len(unfinished)) / 3,
            len(unfinished) / 5,
            sum(POINTS[animal] for animal in unfinished if animal in view.herd) / 2000,
            forecast.quartets / 3,
            forecast.points / 1500,
            self._outlook.chances[seat],
            (seat - view.turn) % players / players,
            min(self._belief.unseen_trades[seat], 4) / 4,
        ]

    def _stake_of(
        self, seat: Seat, rival: Seat, animal: Animal | None, stakes: Stakes | None
    ) -> list[float]:
        if animal is None or stakes is None:
            return [0] * 7
        owner, me = seat, self._belief.seat
        if animal is Animal.RAT:
            owner = {me: rival, rival: me}.get(seat, seat)
        held, chances = self._view.herds[owner].get(animal, 0), stakes.chances[owner]
        return [
            *(held == count for count in (1, 2, 3)),
            chances[seat],
            chances[me],
            2 * (chances[seat] - self._outlook.chances[seat]),
            (-stakes.gains[seat] if animal is Animal.RAT else stakes.gains[seat]) / 4000,
        ]

"""A decision as the network sees it. scripts/training/simulator/situation.h must agree."""

from enum import IntEnum
from math import log1p, sqrt
from typing import NamedTuple

from kuhhandel.bots.hard.belief import GUESSES, Belief
from kuhhandel.bots.hard.habits import Habits
from kuhhandel.bots.hard.outlook import Outlook, Stakes
from kuhhandel.bots.options import overpaid
from kuhhandel.rules import POINTS, QUARTET, Animal, Seat, View
from kuhhandel.rules.edition import CLASSIC_EDITION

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
        self._outlook = Outlook(view.herds, view.variant.animals)
        self._seats = [self._seat(seat) for seat in range(len(view.herds))]

    def features(self, question: Question) -> list[float]:
        seats = self._by_importance(question)[:_SEATS_SEEN]
        animal = question.animal
        stakes = self._outlook.stakes(animal) if animal else None
        features = self._table(question.kind) + self._question(question, seats[1])
        features += self._rival(seats[1], question.price)
        for seat in seats:
            features += self._seats[seat] + self._stake_of(seat, animal, stakes)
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
        closed = sum(count == QUARTET for herd in view.herds for count in herd.values())
        return [
            *(kind == other for other in Topic),
            *(min(len(view.herds), _SEATS_SEEN) == players for players in (3, 4, 5)),
            view.deck / _CARDS,
            not view.deck,
            min(view.deck, 8) / 8,
            sum(gifts[QUARTET - donkeys :]) / 850,
            donkeys / max(view.deck, 1),
            (closed + _QUARTETS - len(view.variant.animals)) / _QUARTETS,
            *(min(view.hand.count(value), 10) / 4 for value in MONEY_SEEN[1:]),
        ]

    def _question(self, question: Question, rival: Seat) -> list[float]:
        animal, price, view = question.animal, question.price, self._view
        points = POINTS[animal] / 1000 if animal else 0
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
        herd, players = view.herds[seat], len(view.herds)
        points = [0] * (QUARTET + 1)
        for animal, count in herd.items():
            points[count] += POINTS[animal]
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

    def _stake_of(self, seat: Seat, animal: Animal | None, stakes: Stakes | None) -> list[float]:
        if animal is None or stakes is None:
            return [0] * 7
        held, chances = self._view.herds[seat].get(animal, 0), stakes.chances[seat]
        return [
            *(held == count for count in (1, 2, 3)),
            chances[seat],
            chances[self._belief.seat],
            2 * (chances[seat] - self._outlook.chances[seat]),
            stakes.gains[seat] / 4000,
        ]

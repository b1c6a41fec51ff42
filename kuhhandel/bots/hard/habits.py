"""How a rival has played so far in this game."""

from dataclasses import dataclass
from math import sqrt

from kuhhandel.bots.hard.belief import Belief
from kuhhandel.bots.hard.outlook import RATS_POINTS
from kuhhandel.rules import POINTS, Animal, Cards, Event, Seat
from kuhhandel.rules import events as told

# What a quartet is worth for its place in the multiplier alone.
_ANY_QUARTET = 385


@dataclass(slots=True)
class Counts:
    # Of the piles that we have seen. The next two are sums over them.
    piles: int = 0
    share_of_cash: float = 0
    # A pile as a share of itself and the points at stake.
    boldness: float = 0
    empty: int = 0
    all_in: int = 0
    answers: int = 0
    accepted: int = 0
    trades: int = 0
    won: int = 0
    sales: int = 0
    bought: int = 0
    bids: int = 0
    caught: int = 0

    def features(self) -> list[float]:
        piles = self.piles + 1
        return [
            self.piles / piles,
            self.share_of_cash / piles,
            self.boldness / piles,
            self.empty / piles,
            self.all_in / piles,
            self.accepted / (self.answers + 1),
            self.won / (self.trades + 1),
            self.bought / (self.sales + 1),
            self.bids / (self.bids + 5),
            self.caught / (self.caught + 2),
        ]


class Habits:
    def __init__(self, belief: Belief, players: int) -> None:
        self.of = [Counts() for _ in range(players)]
        self._belief = belief
        self._trade = Animal.DONKEY, 1
        # Every pile that we have seen, in multiples of its `yardstick`.
        self.piles_seen: list[float] = []

    def observe(self, event: Event) -> None:
        """Must hear an event before the belief does, to weigh a pile against the hand it left."""
        match event:
            case told.BidMade(seat):
                self.of[seat].bids += 1
            case told.CaughtShort(seat):
                self.of[seat].caught += 1
            case told.Purchased(buyer, payee, _, _, by_auctioneer):
                auctioneer = self.of[buyer if by_auctioneer else payee]
                auctioneer.sales += 1
                auctioneer.bought += by_auctioneer
            case told.Challenged(_, target, animal, stake):
                self._trade = animal, stake
                self.of[target].answers += 1
            case told.Accepted(target):
                self.of[target].accepted += 1
            case told.PilesSwapped(challenger, target, offer, counter):
                if target == self._belief.seat:
                    self._saw_pile(challenger, offer)
                elif counter is not None:
                    self._saw_pile(target, counter)
            case told.TradeWon(winner, loser):
                self.of[winner].won += 1
                self.of[winner].trades += 1
                self.of[loser].trades += 1

    def yardstick(self, animal: Animal, stake: int) -> float:
        """A player's piles tend to grow as this does: with the stake, and the money about."""
        money = sum(map(sum, self._belief.guesses[0]))
        return stake * (POINTS[animal] + _ANY_QUARTET) * sqrt(money)

    def _saw_pile(self, seat: Seat, cards: Cards) -> None:
        counts, total, cash = self.of[seat], sum(cards), self._belief.cash(seat)
        animal, stake = self._trade
        self.piles_seen.append(total / self.yardstick(animal, stake))
        counts.piles += 1
        counts.share_of_cash += min(total / (cash + 5), 1)
        counts.boldness += total / (total + (POINTS[animal] or RATS_POINTS) * stake)
        counts.empty += not total
        counts.all_in += total > 0.9 * cash

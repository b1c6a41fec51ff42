"""How a duel stands, and what a draw or a trade would make of it.

Between two players every quartet goes to one or the other, so the difference of the scores is all
but a plain sum over the quartets. If trades were settled by a coin, a player would get each with
the chance of their share of its cards. Money tilts the coin.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from math import sqrt

from kuhhandel.bots import editions
from kuhhandel.bots.hard import piles
from kuhhandel.bots.hard.belief import Belief
from kuhhandel.bots.hard.habits import Habits
from kuhhandel.bots.valuation import Course, unsold_cards
from kuhhandel.rules import QUARTET, Animal, Card, Trade, View
from kuhhandel.rules.cards import DECK_MONEY, PEDIGREE_CARDS

# To have all the money is as good as a lead of so many standard deviations.
MONEY = 1.4
# How fast a lead turns into a sure win.
STEEPNESS = 0.8
# Keeps a decided game in proportion.
LEAST_DOUBT = 150
# The choice that a draw gives counts so many times over, because a trade can wait.
DRAWING = 4.0
# The rival is trusted at most this far to repeat themselves, and half as far after so many piles.
TRUST, PILES_FOR_TRUST = 0.7, 4
# How many sums each side weighs, and for how many rounds: to pick a trade, and to play it.
ROUGHLY, CLOSELY = (4, 16), (9, 45)


class Duel:
    def __init__(self, view: View, belief: Belief, habits: Habits) -> None:
        self._view, self._habits, me = view, habits, belief.seat
        self._hands = sorted(belief.hands(1 - me), key=sum)
        unsold = unsold_cards(view.herds, view.variant.animals)
        self._courses = ours, theirs = Course(view, me, unsold), Course(view, 1 - me, unsold)
        # By animal: our chance to come off better, and what difference that makes.
        self._chances = dict(ours.shares)
        self._swings = {a: ours.swing(a) + theirs.swing(a) for a in unsold}
        self._lead = ours.score() - theirs.score()
        if view.variant.master:
            rats = [herd.get(Animal.RAT, 0) for herd in view.herds]
            spared = self._chances[Animal.RAT] = (1 + (rats[1 - me] - rats[me]) / QUARTET) / 2
            losses = ours.loss_to_rats(), theirs.loss_to_rats()
            self._swings[Animal.RAT] = sum(losses)
            self._lead += spared * losses[1] - (1 - spared) * losses[0]
        self._variance = sum(self._variance_of(a, chance) for a, chance in self._chances.items())
        self._deck = editions.unseen_cards(view, getattr(view.prompt, "card", None))
        self._richer_by = view.cash - belief.cash(1 - me)
        self._money = view.cash + belief.cash(1 - me) + self._money_to_come()

    def worth(self, card: Card) -> float:
        """How much greater our lead is if we get this card than if the rival does."""
        if card in DECK_MONEY:
            return 2 * DECK_MONEY[card] / self._money * MONEY * _doubt(self._variance)
        if card in PEDIGREE_CARDS:
            return sum(course.pedigree_gain(PEDIGREE_CARDS[card]) for course in self._courses)
        return self._swings[Animal(card)] / QUARTET * (-1 if card == Animal.RAT else 1)

    def drawing(self) -> float:
        """How we can expect to stand after a draw, which gives us the choice of one card."""
        worths = [(count / self._view.deck, self.worth(card)) for card, count in self._deck.items()]
        mean = sum(odds * worth for odds, worth in worths)
        gain = sum(odds * abs(worth - mean) for odds, worth in worths) / 2
        return self._standing(self._lead + DRAWING * gain, self._variance, self._richer_by)

    def trading(self, trade: Trade) -> float:
        """How we can expect to stand after this challenge."""
        return self._solve(trade, None, 1, *ROUGHLY).value

    def pile(self, trade: Trade, palm: int | None = None) -> dict[int, float]:
        """The odds of each sum. `palm` is the size of the offer, if we are the one challenged."""
        return self._solve(trade, palm, 3, *CLOSELY).odds

    def _solve(
        self, trade: Trade, palm: int | None, guesses: int, count: int, rounds: int
    ) -> piles.Mixture:
        lost, won = (self._after(trade.animal, way * trade.stake) for way in (-1, 1))

        @cache
        def standing(wins: bool, paid: int) -> float:
            return self._standing(*(won if wins else lost), self._richer_by - 2 * paid)

        def outcome(ours: int, theirs: int) -> float:
            if ours != theirs:
                return standing(ours > theirs, ours - theirs)
            # A tie goes to the challenger only if the other cannot do better next time.
            if ours == (max(tops) if palm is None else self._view.cash):
                return standing(palm is None, 0)
            return (standing(True, 0) + standing(False, 0)) / 2

        step = len(self._hands) / guesses
        hands = dict.fromkeys(self._hands[int((n + 0.5) * step)] for n in range(guesses))
        theirs = [piles.possible_sums(hand, palm) or [sum(hand)] for hand in hands]
        ours, tops = piles.possible_sums(self._view.hand), [each[-1] for each in theirs]
        # Neither puts down more than the other can match, or than the stake is worth.
        worth = next((n for n in ours if standing(True, n) < standing(False, 0)), ours[-1])
        most = min(worth, max(tops))
        return piles.solve(
            piles.spread(ours, most, [top - (palm is None) for top in tops], count),
            [piles.spread(each, most, [worth, ours[-1]], count) for each in theirs],
            outcome,
            rounds,
            self._habit(trade, theirs[len(theirs) // 2]),
        )

    def _habit(self, trade: Trade, possible: Sequence[int]) -> dict[int, float]:
        """The chance of each sum, as far as the rival can be trusted to play as they have."""
        seen, yardstick = self._habits.piles_seen, self._habits.yardstick(trade.animal, trade.stake)
        habit: dict[int, float] = {}
        for pile in seen:
            total = possible[max(bisect_right(possible, pile * yardstick + 5) - 1, 0)]
            habit[total] = habit.get(total, 0) + TRUST / (len(seen) + PILES_FOR_TRUST)
        return habit

    def _after(self, animal: Animal, cards: int) -> tuple[float, float]:
        """The lead and its variance, with so many cards won or lost."""
        before = self._chances[animal]
        after = before + cards / QUARTET
        change = self._variance_of(animal, after) - self._variance_of(animal, before)
        return self._lead + (after - before) * self._swings[animal], self._variance + change

    def _standing(self, lead: float, variance: float, richer_by: float) -> float:
        """From -1, a sure loss, to 1."""
        edge = STEEPNESS * (lead / _doubt(variance) + MONEY * richer_by / self._money)
        return edge / sqrt(1 + edge * edge)

    def _variance_of(self, animal: Animal, chance: float) -> float:
        return self._swings[animal] ** 2 * chance * (1 - chance)

    def _money_to_come(self) -> float:
        donkeys = int(self._deck.get(Animal.DONKEY, 0))
        gifts = self._view.variant.edition.donkey_money[QUARTET - donkeys :]
        return 2 * sum(gifts) + sum(self._deck.get(c, 0) * n for c, n in DECK_MONEY.items())


def _doubt(variance: float) -> float:
    return sqrt(max(variance, 0)) + LEAST_DOUBT

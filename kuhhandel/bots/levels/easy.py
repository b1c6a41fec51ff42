"""A beginner: likes big animals and those it already has, and never counts anyone's money."""

from kuhhandel import rules
from kuhhandel.bots import editions
from kuhhandel.bots.base import Bot, zero_or_nothing
from kuhhandel.bots.stalling import evenly_matched
from kuhhandel.rules import POINTS, Animal, Cards, Trade, View, cheapest_payment, most_within
from kuhhandel.rules.cards import DECK_MONEY, PEDIGREE_CARDS


class Easy(Bot):
    def choose(self, view: View, prompt: rules.MayChoose) -> rules.Auction | rules.Challenge:
        even = evenly_matched(view, prompt)
        if prompt.auction and not (even and self.random.random() < 0.2):
            return rules.Auction()
        trade = self.random.choice(even or prompt.trades)
        return rules.Challenge(trade.target, trade.animal, self._pile(view, trade))

    def bid(self, view: View, prompt: rules.MayBid) -> rules.Bid | rules.Pass:
        amount = prompt.least + self.random.choice((0, 0, 10, 20))
        if prompt.leading or amount > min(self._liking(view, prompt.card), prompt.most):
            return rules.Pass()
        return rules.Bid(amount)

    def sell_or_buy(self, view: View, prompt: rules.MaySell) -> rules.Sell | rules.Buy:
        cards = cheapest_payment(view.hand, prompt.price)
        if cards and sum(cards) <= self._liking(view, prompt.card):
            return rules.Buy(cards)
        return rules.Sell()

    def answer(self, view: View, prompt: rules.MayAnswer) -> rules.Accept | rules.Counter:
        cards = self._pile(view, prompt.trade)
        # A thick pile is tempting, whatever is in it.
        tempted = prompt.palm >= 3 and self.random.random() < 0.25
        return rules.Accept() if tempted or not any(cards) else rules.Counter(cards)

    def reoffer(self, view: View, prompt: rules.MayReoffer) -> rules.Reoffer:
        return rules.Reoffer(self._pile(view, prompt.trade))

    def lay_or_take(self, view: View, prompt: rules.MayLay) -> rules.Lay | rules.Take:
        dread = 80 * (1 + view.herd.get(Animal.RAT, 0) / 2) * self.random.uniform(0.5, 1.5)
        return editions.lay_or_take(view.hand, 10 * prompt.pile, dread)

    def claim(self, view: View, prompt: rules.MayClaim) -> rules.Claim | rules.Pass:
        most = editions.cards_within(view.hand, self._liking(view, prompt.animal) / 2)
        return editions.claim(self.random.randint(most // 2, most), prompt)

    def sell_or_buy_pedigree(
        self, view: View, prompt: rules.MaySellClaim
    ) -> rules.Sell | rules.Buy:
        return editions.sell_or_buy(view.hand, prompt.count, self._liking(view, prompt.animal) / 2)

    def keep_or_give(self, view: View, prompt: rules.MayShare) -> rules.Keep | rules.Give:
        if prompt.card in DECK_MONEY:
            return rules.Keep()
        animal = PEDIGREE_CARDS.get(prompt.card) or Animal(prompt.card)
        appeal = POINTS[animal] * (1 + view.herd.get(animal, 0))
        return rules.Keep() if appeal > self.random.uniform(0, 600) else rules.Give()

    def _liking(self, view: View, card: Animal) -> float:
        wish = (30 + 0.4 * POINTS[card]) * (1 + view.herd.get(card, 0) / 2)
        return min(wish * self.random.uniform(0.7, 1.3), view.cash)

    def _pile(self, view: View, trade: Trade) -> Cards:
        wish = (150 + 0.8 * POINTS[trade.animal]) * (view.herd[trade.animal] + trade.stake) / 2
        limit = wish * self.random.uniform(0.5, 1.5)
        return most_within(view.hand, limit) or zero_or_nothing(view.hand)

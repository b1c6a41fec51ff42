"""Positions set up by hand, and moves picked at random."""

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.rules import Animal

ANN, BORIS, CLEO = range(3)
CLOCK = None


class Position:
    """Ann is on turn. The deck holds whatever no herd does."""

    def __init__(self, *herds, hands=None, players=3, house=None, variant=rules.CLASSIC):
        game = rules.new_game(players, house=house, variant=variant)
        herds = [{Animal(name): count for name, count in herd.items()} for herd in herds]
        herds += [{}] * (players - len(herds))
        left = {animal: 4 - sum(herd.get(animal, 0) for herd in herds) for animal in game.deck}
        self.events = []
        self.game = replace(
            game,
            herds=tuple(herds),
            scores=tuple(map(rules.score, herds)),
            deck={animal: count for animal, count in left.items() if count},
            hands=tuple((hands or {}).get(seat, hand) for seat, hand in enumerate(game.hands)),
        )

    def play(self, seat, move):
        self.game, self.events = rules.play(self.game, seat, move)
        return self

    def refusal(self, seat, move):
        before = repr(self.game)
        with pytest.raises(rules.Refusal) as refused:
            rules.play(self.game, seat, move)
        assert repr(self.game) == before
        return refused.value.reason

    def auction(self, card="goat"):
        return self.play(self.game.turn, rules.Auction(Animal(card)))

    def knock_down(self, seat, amount):
        return self.play(seat, rules.Bid(amount)).play(CLOCK, rules.Hammer())

    def challenge(self, *cards, animal="cow"):
        return self.play(ANN, rules.Challenge(BORIS, Animal(animal), cards))

    def view(self, seat):
        return rules.view_for(self.game, seat)

    def told(self, seat):
        return rules.seen_by(seat, self.events)


def quartets_but(*open_animals):
    return {animal: 4 for animal in Animal if animal not in open_animals}


def random_variant(players, random):
    others = [animal for animal in Animal if animal != Animal.DONKEY]
    few = (Animal.DONKEY, *random.sample(others, random.choice([2, random.randint(2, 9)])))
    return rules.Variant(
        animals=random.choice([rules.FULL_DECK, rules.SHORT_DECK, few, few]),
        ties=random.choice(list(rules.Ties)),
        open_money=random.random() < 0.5,
        head_start=tuple(random.sample(range(players), random.choice([0, 1, 2, players]))),
    )


def some_cards(hand, random):
    return tuple(random.sample(hand, random.randint(0, min(len(hand), 4))))


def covering(hand, price, random):
    cards = random.sample(hand, len(hand))
    return next(tuple(cards[:n]) for n in range(len(hand) + 1) if sum(cards[:n]) >= price)


def random_move(view, random):
    """Any move that the view offers, foolish ones included."""
    hand = view.hand
    match view.prompt:
        case rules.MayChoose(auction, trades):
            if auction and (not trades or random.random() < 0.8):
                return rules.Auction()
            trade = random.choice(trades)
            return rules.Challenge(trade.target, trade.animal, some_cards(hand, random))
        case rules.MayBid(_, least, most):
            amount = least + random.choice((0, 10, 50, 200))
            return rules.Bid(amount) if amount <= most and random.random() < 0.3 else rules.Pass()
        case rules.MaySell(price=price, can_buy=True) if random.random() < 0.4:
            return rules.Buy(covering(hand, price, random))
        case rules.MaySell():
            return rules.Sell()
        case rules.MayPay(_, price):
            return rules.Pay(covering(hand, price, random))
        case rules.MayAnswer():
            counter = rules.Counter(some_cards(hand, random))
            return rules.Accept() if random.random() < 0.2 else counter
    return rules.Reoffer(some_cards(hand, random))

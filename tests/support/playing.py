"""Positions set up by hand, and moves picked at random."""

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.rules import Animal
from kuhhandel_server.match.deck import draw

ANN, BORIS, CLEO = range(3)
CLOCK = None
MASTER = rules.Variant(edition_name="master")


class Position:
    """Ann is on turn. The deck holds whatever no herd does."""

    def __init__(self, *herds, hands=None, players=3, house=None, variant=rules.CLASSIC):
        game = rules.new_game(players, house=house, variant=variant)
        herds = [{Animal(name): count for name, count in herd.items()} for herd in herds]
        herds += [{}] * (players - len(herds))
        left = {card: n - sum(herd.get(card, 0) for herd in herds) for card, n in game.deck.items()}
        self.events = []
        self.game = replace(
            game,
            herds=tuple(herds),
            scores=tuple(variant.edition.score(herd).total for herd in herds),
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
        return self.play(self.game.turn, rules.Auction(card))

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


def random_variant(players, random, edition="classic"):
    others = [animal for animal in Animal if animal != Animal.DONKEY]
    few = (Animal.DONKEY, *random.sample(others, random.choice([2, random.randint(2, 9)])))
    return rules.Variant(
        animals=random.choice([rules.FULL_DECK, rules.SHORT_DECK, few, few]),
        ties=random.choice(list(rules.Ties)),
        open_money=random.random() < 0.5,
        head_start=tuple(random.sample(range(players), random.choice([0, 1, 2, players]))),
        edition_name=edition,
        caught=random.choice(list(rules.Caught)),
        open_counts=random.random() < 0.5,
    )


def carry_out(game, seat, move, random):
    """As a host would: a card is drawn for the move, and a claim is only noted."""
    if seat is None:
        return rules.play(game, *rules.closing_move(game))
    if game.phase.clock is rules.ClockKind.COUNT:
        return rules.name_claim(game, seat, move), []
    return rules.play(game, seat, rules.with_card(move, lambda: draw(game, random)))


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
                return rules.Draw() if view.duel else rules.Auction()
            trade = random.choice(trades)
            return rules.Challenge(trade.target, trade.animal, some_cards(hand, random))
        case rules.MayBid(_, least, most):
            amount = least + random.choice((0, 10, 50, 200))
            return rules.Bid(amount) if amount <= most and random.random() < 0.3 else rules.Pass()
        case rules.MaySell(price=price, can_buy=True) if random.random() < 0.4:
            return rules.Buy(covering(hand, price, random))
        case rules.MaySellClaim(count=count, can_buy=True) if random.random() < 0.4:
            return rules.Buy(tuple(random.sample(hand, count)))
        case rules.MaySell() | rules.MaySellClaim():
            return rules.Sell()
        case rules.MayPay(_, price):
            return rules.Pay(covering(hand, price, random))
        case rules.MayPayClaim(_, count):
            return rules.Pay(tuple(random.sample(hand, count)))
        case rules.MayClaim(_, most):
            return (
                rules.Claim(random.randint(1, most))
                if most and random.random() < 0.5
                else rules.Pass()
            )
        case rules.MayLay():
            return (
                rules.Lay((random.choice(hand),))
                if hand and random.random() < 0.7
                else rules.Take()
            )
        case rules.MayShare():
            return random.choice((rules.Keep(), rules.Give()))
        case rules.MayAnswer():
            counter = rules.Counter(some_cards(hand, random))
            return rules.Accept() if random.random() < 0.2 else counter
    return rules.Reoffer(some_cards(hand, random))

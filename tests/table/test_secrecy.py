"""Two games that differ only in what one observer may not know must look the same to them.

What may differ is written here from the rulebook, without the product's own filters.
"""

from collections import Counter as Multiset
from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol import requests as r
from kuhhandel.protocol.pace import Pace
from kuhhandel.rules import trade
from kuhhandel_server.match.match import Match
from kuhhandel_server.people import broadcaster
from tests.support.fake_table import Evening
from tests.support.playing import MASTER, covering, random_move, random_variant, some_cards

PROBES = [
    *(rules.Bid(amount) for amount in (10, 100, 5000)),
    *(kind((500, 500)) for kind in (rules.Buy, rules.Pay, rules.Counter, rules.Reoffer)),
    *(rules.Challenge(seat, rules.Animal.COW, (200, 200)) for seat in range(3)),
    *(rules.Lay((500,)), rules.Take(), rules.Keep(), rules.Claim(11)),
    *(rules.Sell(), rules.Accept(), rules.Hammer(), rules.Buy(()), rules.Pay(())),
]


class Twins:
    def __init__(self, seed, *, varied=False, edition="classic", players=None):
        self.random, players = Random(seed), players or 3 + seed % (4 if varied else 3)
        # Open hands differ for all to see. What stays secret then is tested further down.
        variant = random_variant(players, Random(seed), edition)
        variant = replace(variant, open_money=False, open_counts=False)
        options = {"variant": variant, "cards": ()} if varied else {}
        # One game in four is seen by a spectator.
        self.observer = None if seed % 4 == 3 else seed % players
        house = rules.HouseRules(cash_bids=seed % 5 == 4)
        pace = Pace.UNTIMED if seed % 2 else Pace.NORMAL
        self.evenings = [
            Evening(seed=seed, id="a", pace=pace, house_rules=house, **options) for _ in "ab"
        ]
        self.guests = [each.start(players) for each in self.evenings]
        self.ids = [each.table.match.record.home_path.stem[-16:] for each in self.evenings]
        if self.observer is None:
            for evening, guests in zip(self.evenings, self.guests, strict=True):
                guests.append(evening.join("TV", watch=True))
        self.index = players if self.observer is None else self.observer
        self.links = [[guests[self.index]] for guests in self.guests]
        self.differed = self.piles_differed = False

    @property
    def games(self):
        return [evening.table.match.game for evening in self.evenings]

    def play(self, moves):
        while self.evenings[0].table.match and self.games[0].moves < moves:
            self.differed |= self.games[0].hands != self.games[1].hands
            self.probe()
            self.step()
        return self

    def probe(self):
        if self.random.random() < 0.03:
            for guests, links in zip(self.guests, self.links, strict=True):
                guests[self.index] = guests[self.index].come_back()
                links.append(guests[self.index])
        move = self.random.choice(PROBES)
        move_with_card = rules.with_card(move, lambda: next(iter(self.games[0].deck), None))
        try:
            rules.play(
                self.games[0], -1 if self.observer is None else self.observer, move_with_card
            )
        except rules.Refusal:
            for links in self.links:
                # During a held moment the refusal comes when that is over.
                assert links[-1].ask(links[-1].answer(move)) or links[-1].held

    def step(self):
        game = self.games[0]
        if self.links[0][-1].held or not (waiting := rules.awaited(game.phase, game.turn)):
            for evening in self.evenings:
                evening.time.ring_next()
            return
        seat = self.random.choice(waiting)
        for guests, move in zip(self.guests, self.moves_for(seat), strict=True):
            guests[seat].play(move)

    def moves_for(self, seat):
        game, random = self.games[0], self.random
        hands = [each.hands[seat] for each in self.games]
        shared = tuple((Multiset(hands[0]) & Multiset(hands[1])).elements())
        view = replace(rules.view_for(game, seat), hand=shared)
        if isinstance(view.prompt, rules.MaySell):
            view = replace(view, prompt=replace(view.prompt, can_buy=view.cash >= game.phase.price))
        if isinstance(view.prompt, rules.MayClaim):
            view = replace(view, prompt=replace(view.prompt, most=min(len(shared), 10)))
        if isinstance(view.prompt, rules.MaySellClaim):
            view = replace(
                view, prompt=replace(view.prompt, can_buy=len(shared) >= game.phase.count)
            )
        move = random_move(view, random)
        if isinstance(game.phase, rules.Laying):
            return self.moves_on_a_rat(seat, move, hands)
        if isinstance(game.phase, rules.DecidingClaim | rules.PayingClaim):
            if hasattr(move, "cards") and self.observer not in self.witnesses(game, move):
                return [
                    replace(move, cards=tuple(random.sample(h, len(move.cards)))) for h in hands
                ]
            return move, move
        # A hand that is caught short is shown, so only one that is the same in both may bluff.
        if isinstance(move, rules.Bid) and move.amount > view.cash and hands[0] != hands[1]:
            move = rules.Pass()
        if hasattr(move, "cards") and self.observer not in self.witnesses(game, move):
            for _ in range(30):
                if isinstance(move, rules.Buy | rules.Pay):
                    piles = [covering(hand, game.phase.price, random) for hand in hands]
                    return [replace(move, cards=pile) for pile in piles]
                piles = [some_cards(hand, random) for hand in hands]
                if len(set(map(self.shown, self.games, piles))) == 1:
                    return [replace(move, cards=pile) for pile in piles]
            if isinstance(move, rules.Counter):
                move = rules.Accept()
        return move, move

    def moves_on_a_rat(self, seat, move, hands):
        """The others lay different cards, and the observer never takes a pile that differs."""
        differs = self.games[0].laid != self.games[1].laid
        if seat == self.observer:
            return (rules.Lay(hands[0][:1]),) * 2 if differs else (move, move)
        if isinstance(move, rules.Take) or (
            self.observer is not None and not self.games[0].hands[self.observer]
        ):
            return (rules.Take(),) * 2
        self.piles_differed |= differs
        return [rules.Lay((self.random.choice(hand),)) for hand in hands]

    def witnesses(self, game, move):
        if isinstance(move, rules.Buy | rules.Pay):
            return game.turn, game.phase.leader
        return game.turn, (move if isinstance(move, rules.Challenge) else game.phase.trade).target

    def shown(self, game, pile):
        """The size of a palm, and after a counter who gave more."""
        lead = sum(pile) - sum(game.offer) if isinstance(game.phase, rules.Answering) else 0
        return max(len(pile), 1), lead > 0, lead < 0

    def sent(self):
        """Each world's bytes and their moments, up to the record, which tells everything."""
        return [
            [
                (moment, data.replace(game_id.encode(), b""))
                for link in links
                for moment, data in link.wire
                if b"whole_record" not in data
            ]
            for links, game_id in zip(self.links, self.ids, strict=True)
        ]

    def leak(self):
        first, second = self.sent()
        return first != second


@pytest.mark.parametrize("seed", range(8))
def test_no_secret_leaks_in_a_whole_game(seed):
    twins = Twins(seed).play(5000)
    assert twins.differed
    assert all(links[-1].record for links in twins.links)
    assert not twins.leak()


@pytest.mark.parametrize("seed", range(8))
def test_no_secret_leaks_in_any_variant(seed):
    twins = Twins(seed, varied=True).play(5000)
    assert twins.differed
    assert not twins.leak()


def test_no_secret_leaks_in_master():
    games = [Twins(seed, varied=True, edition="master").play(5000) for seed in range(8)]
    assert any(twins.piles_differed for twins in games)
    assert not any(twins.leak() for twins in games)


def wires_of_a_duel(cards, *moves):
    """What the second player and a spectator are sent."""
    evening = Evening(id="a", cards=cards, variant=MASTER)
    ann, boris = evening.start(2)
    watchers = boris, evening.join("TV", watch=True)
    for each in watchers:
        each.wire.clear()
    for move in moves:
        ann.play(move)
    evening.time.advance(10)
    return [(each.wire, (again := each.come_back()).told, again.view) for each in watchers]


def test_a_card_that_is_looked_at_leaves_no_trace():
    cards = "cow", "donkey", "rat", "money_200", "pedigree_pig"
    first, *others = (wires_of_a_duel([card], rules.Draw()) for card in cards)
    assert others == [first] * 4


@pytest.mark.parametrize(("order", "move"), [(1, rules.Keep()), (-1, rules.Give())])
def test_the_value_of_the_opponents_money_card_leaves_no_trace(order, move):
    low, high = (
        wires_of_a_duel([money, "cow"][::order], rules.Draw(), move)
        for money in ("money_50", "money_200")
    )
    assert low == high


@pytest.mark.parametrize("open_money", [False, True])
@pytest.mark.parametrize("offers", [[(), (50,)], [(0, 0), (10, 50)]])
def test_the_challenged_player_learns_nothing_of_an_offer_before_answering(offers, open_money):
    wires = []
    for offer in offers:
        evening = Evening(
            id="a", cards=["cow", "cow", "pig"], variant=rules.Variant(open_money=open_money)
        )
        ann, boris, cleo = evening.start()
        for guest in (ann, boris, cleo):
            guest.play(rules.Auction())
            evening.time.advance(8)
        boris.wire.clear()
        ann.play(rules.Challenge(1, rules.Animal.COW, offer))
        ann.ask(ann.answer(rules.Reoffer((500,))))
        boris.ask(boris.answer(rules.Counter((50, 50))))
        ann.do(r.Pause(True))
        again = boris.come_back()
        wires.append((boris.wire, again.told, again.view, cleo.view, cleo.told))
    assert wires[0] == wires[1]


def show_the_offer(game, seat, real=rules.view_for):
    return replace(real(game, seat), offer=game.offer)


def refuse_with_the_auctioneers_money(match, seat, play, real=Match.submit):
    try:
        real(match, seat, play)
    except rules.Refusal as refusal:
        raise rules.Refusal(refusal.reason, sum(match.game.hands[match.game.turn])) from None


@pytest.mark.parametrize(
    ("where", "name", "leak"),
    [
        (rules, "seen_by", lambda _, events: list(events)),
        (rules, "view_for", show_the_offer),
        (broadcaster, "sees", lambda *_: True),
        (trade, "palm", len),
        (Match, "submit", refuse_with_the_auctioneers_money),
    ],
    ids=["events", "view", "story", "empty palm", "refusal"],
)
def test_a_planted_leak_is_found(monkeypatch, where, name, leak):
    monkeypatch.setattr(where, name, leak)
    assert any(Twins(seed).play(300).leak() for seed in range(8))

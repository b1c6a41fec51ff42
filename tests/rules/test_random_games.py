from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.protocol.codes import Happening
from kuhhandel.protocol.news import Notice, Said
from kuhhandel.protocol.values import TAUNTS
from kuhhandel.rules import events
from kuhhandel_client.words.narration import is_private, narrate
from tests.support.playing import carry_out, random_move, random_variant

SEEDS = range(72)
NAMES = ["Ann", "Boris", "Cleo", "Dima", "Eva", "Fritz"]


@cache
def played(seed):
    """Each state of one game, with the events that led to it."""
    random, players = Random(seed), 2 + seed % 5
    edition = "master" if seed % 2 else "classic"
    plain = rules.Variant(edition_name=edition)
    variant = plain if seed < 20 else random_variant(players, random, edition)
    house = rules.HouseRules(cash_bids=seed % 7 == 4)
    game = rules.new_game(players, random.randrange(players), house, variant)
    steps = [(game, [])]
    while not isinstance(game.phase, rules.Over):
        seat = random.choice(rules.awaited(game.phase, game.turn) or [None])
        move = None if seat is None else random_move(rules.view_for(game, seat), random)
        game, happened = carry_out(game, seat, move, random)
        steps.append((game, happened))
    return steps


@pytest.mark.parametrize("seed", SEEDS)
def test_money_and_cards_are_conserved(seed):
    gifts, found = [], []
    for game, happened in played(seed):
        gifts += [event.amount for event in happened if isinstance(event, events.DonkeyPaid)]
        found += [event.value for event in happened if isinstance(event, events.MoneyGot)]
        first_hand = [0, 0, 10, 10, 10, 20 if game.variant.master else 10, 50]
        dealt = (first_hand + gifts) * len(game.seats) + [100] * len(game.variant.head_start)
        assert sorted(sum(game.hands, game.laid)) == sorted(dealt + found)
        assert game.dealt == sum(dealt)
        box = dict.fromkeys(game.variant.animals, 4)
        if game.variant.master:
            box |= {"rat": 4} | {f"pedigree_{animal}": 1 for animal in game.variant.animals}
        cards = Counter(on_the_table(game))
        cards.update(f"pedigree_{animal}" for held in game.pedigrees for animal in held)
        for herd in (*game.herds, game.deck):
            cards.update(herd)
        assert {card: n for card, n in cards.items() if not card.startswith("money")} == box
    assert gifts == [50, 100, 200, 500]
    assert len(found) == (6 if len(game.seats) == 2 else 0)
    assert max(Counter(found).values(), default=0) <= 3


def on_the_table(game):
    match game.phase:
        case rules.Laying():
            return ["rat"]
        case rules.Sharing():
            return [game.looked_at]
        case rules.Claiming(animal) | rules.DecidingClaim(animal) | rules.PayingClaim(animal):
            return [f"pedigree_{animal}"]
    return [game.phase.card] if hasattr(game.phase, "card") else []


@pytest.mark.parametrize("seed", SEEDS)
def test_someone_can_always_move_until_all_quartets_are_complete(seed):
    *before, (end, _) = played(seed)
    for game, _ in before:
        waiting = rules.awaited(game.phase, game.turn)
        assert waiting or isinstance(game.phase, rules.Bidding | rules.Claiming)
        assert all(rules.view_for(game, seat).prompt for seat in waiting)
    assert sum(len(rules.quartets(herd)) for herd in end.herds) == len(end.variant.animals)
    assert max(herd.get("rat", 0) for herd in end.herds) == 4 * end.variant.master


@pytest.mark.parametrize("seed", SEEDS)
def test_a_view_is_the_same_whatever_the_hands_it_may_not_see(seed):
    for game, _ in played(seed)[::7]:
        for seat in (None, *game.seats):
            view = rules.view_for(game, seat)
            if game.variant.open_money:
                assert view.hands == game.hands
            else:
                sizes = [len(hand) if game.variant.open_counts else 1 for hand in game.hands]
                hands = [
                    hand if n == seat else (500,) * sizes[n] for n, hand in enumerate(game.hands)
                ]
                other = replace(game, hands=tuple(hands), laid=(500,) * len(game.laid), claims=())
                assert rules.view_for(other, seat) == view


@pytest.mark.parametrize("seed", SEEDS[::5])
def test_whatever_card_is_looked_at_the_opponent_sees_the_same(seed):
    for (before, _), (game, happened) in pairwise(played(seed)):
        for card in before.deck if isinstance(game.phase, rules.Sharing) else ():
            other, instead = rules.play(before, game.turn, rules.Draw(card))
            for seat in None, 1 - game.turn:
                assert rules.view_for(other, seat) == rules.view_for(game, seat)
                assert rules.seen_by(seat, instead) == rules.seen_by(seat, happened)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_other_offer_of_as_many_cards_looks_the_same_to_all_but_its_maker(seed):
    random, steps = Random(seed), played(seed)
    for (before, _), (game, happened) in pairwise(steps):
        if not isinstance(game.phase, rules.Answering):
            continue
        trade, maker = game.phase.trade, game.turn
        hand = before.hands[maker]
        cards = tuple(random.sample(hand, min(game.phase.palm, len(hand))))
        again = isinstance(before.phase, rules.Reoffering)
        move = rules.Reoffer(cards) if again else rules.Challenge(trade.target, trade.animal, cards)
        other, instead = rules.play(before, maker, move)
        for seat in (None, *game.clockwise_from(maker)):
            assert rules.view_for(other, seat) == rules.view_for(game, seat)
            assert rules.seen_by(seat, instead) == rules.seen_by(seat, happened)


def test_every_event_comes_up_and_is_told_in_a_sentence():
    samples = {type(e): e for seed in SEEDS for _, happened in played(seed) for e in happened}
    assert samples.keys() == set(rules.Event.__args__)
    for event in samples.values():
        assert is_private(event) != events.sees(None, event)
        assert all(str(narrate(event, NAMES, me))[-1] in ".!" for me in (None, 0, 1))


def test_every_notice_and_taunt_has_words_of_its_own():
    talk = [Notice(what, "Ann", "Eva") for what in Happening]
    talk += [Said("Ann", 0, taunt=number) for number in range(TAUNTS)]
    assert len({str(narrate(each, NAMES)) for each in talk}) == len(talk)


@pytest.mark.parametrize(
    ("told", "me", "sentence"),
    [
        (events.PilesSwapped(0, 1, (50,), (10, 10)), 1, "You give 20 (2×10) and get 50."),
        (events.PilesSwapped(0, 1, (50,), None), 0, "You give 50."),
        (events.PilesSwapped(0, 1, (), None), 1, "You receive nothing."),
        (events.CaughtShort(0, 10, ()), 1, "Ann cannot pay 10 and has no money!"),
        (events.GameOver((0, 10, 0), (1,), True), 0, "The game ends early. Boris wins with 10!"),
        (Said("{name}", None, "{0} [b]"), 0, "{name}: {0} [b]"),
    ],
)
def test_a_sentence_says_what_happened(told, me, sentence):
    assert str(narrate(told, NAMES, me)).startswith(sentence)

from random import Random

import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.arena import Tournament
from kuhhandel.bots import LEVELS, Easy, Hard, Normal, sparring, stalling
from kuhhandel.bots.hard import network
from kuhhandel.rules import Animal, Auction, Bid, Choosing, HouseRules, Over
from kuhhandel.rules import events as told
from kuhhandel_server.match.deck import draw
from tests.support.bot_games import play_live, positions, share, taking_over
from tests.support.playing import random_variant

BLUNT = [
    sparring.AllIn,
    sparring.EmptyPalm,
    sparring.Accepts,
    sparring.NeverBids,
    sparring.Overbids,
]


@pytest.mark.parametrize("cash_bids", [False, True])
@pytest.mark.parametrize("kinds", [[*LEVELS.values()], [Hard] * 3, [Easy] * 5, BLUNT])
def test_bots_finish_a_game_legally_whatever_the_order_of_bids(kinds, cash_bids):
    assert isinstance(play_live(kinds, HouseRules(cash_bids), seed=3).phase, Over)


@pytest.mark.parametrize("seed", range(8))
def test_bots_finish_any_variant_legally_at_any_table(seed):
    kinds = [Hard, Normal, Easy, Hard, *BLUNT[:2]][: 3 + seed % 4]
    variant = random_variant(len(kinds), Random(seed))
    assert isinstance(play_live(kinds, HouseRules(seed > 5), seed, variant).phase, Over)


def test_hard_counts_a_head_start_even_when_it_takes_over():
    game = rules.new_game(3, variant=rules.Variant(head_start=(2,)))
    game, events = rules.play(game, 0, Auction(Animal.DONKEY))
    bot = taking_over(Hard, 1, game, events)
    bot.decide(rules.view_for(game, 1))
    assert [bot.belief.cash(seat) for seat in game.seats] == [140, 140, 240]


def test_with_open_money_hard_need_not_guess_and_normal_offers_no_more_than_wins():
    game = rules.new_game(3, variant=rules.Variant(open_money=True))
    herds, hands = ({Animal.HORSE: 2}, {Animal.HORSE: 2}, {}), ((50, 100, 500), (10, 10), (200,))
    view = rules.view_for(replace(game, herds=herds, hands=hands, deck={}), 0)
    assert Normal(0, 3, Random(0)).decide(view).cards == (50,)
    (bot := Hard(0, 3, Random(0))).decide(view)
    assert set(bot.belief.hands(2)) == {(200,)}


def test_a_layer_refuses_more_or_fewer_inputs_than_it_has():
    for signals in ([1], [1, 2, 3]):
        with pytest.raises(ValueError, match="2 inputs"):
            network.Layer([[1], [2], [0]])(signals)


def test_hard_beats_normal_and_normal_beats_easy():
    assert share("hard", "normal", "normal", games=15) > 0.7
    assert 0.05 < share("easy", "normal", "normal", games=90) < 0.28


def test_normal_plays_as_it_always_has():
    # Published strengths are measured against it. The scores are those of its first version.
    results = Tournament(("normal",) * 3, 3).results(1), Tournament(("normal",) * 5, 1).results(1)
    assert [result.scores for table in results for result in table] == [
        (4380, 5700, 2500),
        (4620, 1780, 7100),
        (3480, 2700, 7160),
        (3630, 1020, 350, 2340, 1000),
    ]


def test_hard_takes_over_a_seat_at_any_point():
    for game, seat, events in positions("easy", "normal", "easy", "normal")[::23]:
        if seat is not None:
            move = taking_over(Hard, seat, game, events).decide(rules.view_for(game, seat))
            rules.play(game, seat, Auction(draw(game, Random(0))) if move == Auction() else move)


def test_hard_gives_the_same_bid_when_asked_twice():
    game, events = rules.play(rules.new_game(3), 0, Auction(Animal.HORSE))
    for luck in range(10):
        bot = taking_over(Hard, 1, game, events, luck)
        assert len({bot.decide(rules.view_for(game, 1)) for _ in range(5)}) == 1


def test_hard_raises_its_own_bid_but_only_once():
    raises, last_two = 0, ()
    for event in positions("hard", "hard", "hard")[-1][2]:
        if isinstance(event, told.BidMade):
            assert last_two != (event.seat, event.seat)
            raises += last_two[-1:] == (event.seat,)
            last_two = (*last_two[-1:], event.seat)
        elif not isinstance(event, told.Passed):
            last_two = ()
    assert raises


@pytest.mark.parametrize(("caught", "bluffs"), [(1, True), (2, False)])
def test_hard_stops_bidding_beyond_its_money_once_caught_twice(monkeypatch, caught, bluffs):
    # So hot that it tries whatever it allows itself.
    monkeypatch.setattr(Hard, "temperatures", (1000,) * 6)
    game, events = rules.play(rules.new_game(3), 0, Auction(Animal.HORSE))
    game, more = rules.play(game, 2, Bid(90))
    events = [*[told.CaughtShort(1, 100, game.hands[1])] * caught, *events, *more]
    view = rules.view_for(game, 1)
    moves = [taking_over(Hard, 1, game, events, luck).decide(view) for luck in range(10)]
    assert any(isinstance(move, Bid) for move in moves) == bluffs


def test_hard_mixes_and_pads_its_offers():
    mixed, zeros = [], set()
    for game, seat, events in positions("normal", "normal", "normal"):
        if not game.deck and isinstance(game.phase, Choosing):
            view = rules.view_for(game, seat)
            piles = [taking_over(Hard, seat, game, events, n).decide(view).cards for n in range(8)]
            mixed.append(len(set(map(sum, piles))) > 1)
            zeros.update(pile.count(0) for pile in piles)
    assert sum(mixed) > len(mixed) / 2
    assert zeros >= {0, 1, 2}


def test_hard_moves_a_stalled_game_along():
    herds = ({Animal.HORSE: 2, Animal.ROOSTER: 1}, {Animal.HORSE: 1, Animal.ROOSTER: 1}, {})
    game = replace(rules.new_game(3), herds=herds)
    stalled = [told.TradeWon(1, 2, Animal.CAT, 1)] * stalling.PATIENCE
    for luck in range(10):
        bot = taking_over(Hard, 0, game, stalled, luck)
        assert bot.decide(rules.view_for(game, 0)) == Auction()
        assert bot.decide(rules.view_for(replace(game, deck={}), 0)).animal == Animal.ROOSTER


def test_a_packed_layer_multiplies_like_a_plain_one():
    random = Random(0)
    *rows, biases = [[random.randint(-3000, 3000) for _ in range(9)] for _ in range(21)]
    signals = [random.randint(-5000, 5000) for _ in rows]
    plain = [
        bias
        + sum(row[lane] * signal for row, signal in zip(rows, signals, strict=True)) / network.ONE
        for lane, bias in enumerate(biases)
    ]
    assert network.Layer([*rows, biases])(signals) == pytest.approx(plain, abs=0.5)


def test_the_weights_stay_under_a_megabyte():
    assert network.WEIGHTS.stat().st_size < 1_000_000


def test_a_game_in_which_three_players_pass_one_donkey_round_comes_to_an_end():
    assert Tournament(("clever", *["normal"] * 4), 1, seed=2028).play(2858).finished

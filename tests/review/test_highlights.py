import pytest

from kuhhandel.record.highlights import HighlightKind, highlights
from kuhhandel_client.words.highlights import tell
from tests.support.records import (
    ANN,
    BORIS,
    CLEO,
    NAMES,
    free,
    game,
    knocked_down,
    move,
    sold,
)

# Ann and Boris hold a horse each, everyone has 90, and it is Ann's turn.
RIVALS = free(ANN, "horse") + free(BORIS, "horse") + free(CLEO, "cat")


def told(kind, lines):
    found = [each for each in highlights(game(lines)) if each.kind == kind]
    return [(each.step, str(tell(each, NAMES))) for each in found]


def offer(*cards):
    return move(ANN, "challenge", target=BORIS, animal="horse", cards=cards)


def counter(*cards):
    return move(BORIS, "counter", cards=cards)


def test_a_game_of_fair_prices_has_no_highlights():
    assert highlights(game(sold(ANN, "goose", BORIS, 10, [10]))) == []
    assert highlights(game([])) == []


@pytest.mark.parametrize(
    ("cards", "sentence"),
    [
        ((), "Ann gets a horse for nothing."),
        ((0, 0), "Ann gets a horse for nothing."),
        ((50, 10), "Ann gets a horse for just 60."),
    ],
)
def test_a_trifle_accepted_unseen_is_a_bluff(cards, sentence):
    assert told(HighlightKind.BLUFF, [*RIVALS, offer(*cards), move(BORIS, "accept")]) == [
        (8, sentence)
    ]


def test_a_real_offer_or_one_that_is_called_is_no_bluff():
    assert told(HighlightKind.BLUFF, [*RIVALS, offer(50, 10, 10), move(BORIS, "accept")]) == []
    assert told(HighlightKind.BLUFF, [*RIVALS, offer(0), counter(10)]) == []


def test_an_offer_that_the_rival_could_not_have_beaten_is_no_bluff():
    broke = RIVALS[:4] + sold(CLEO, "cat", BORIS, 90, [50, 10, 10, 10, 10])
    assert told(HighlightKind.BLUFF, [*broke, offer(0), move(BORIS, "accept")]) == []


def test_a_bid_beyond_ones_means_is_a_bluff_when_the_auctioneer_pays_it():
    poorer = sold(ANN, "cat", CLEO, 50, [50])
    bought = [move(BORIS, "buy", cards=[50, 10])]
    assert told(HighlightKind.BLUFF, poorer + knocked_down(BORIS, "dog", CLEO, 60) + bought) == [
        (9, "Cleo bids 60, holds 40, and is paid.")
    ]
    assert told(HighlightKind.BLUFF, poorer + knocked_down(BORIS, "dog", CLEO, 40) + bought) == []


def test_the_closest_trade_names_its_winner_and_both_piles():
    assert told(HighlightKind.CLOSEST_TRADE, [*RIVALS, offer(50), counter(50, 10)]) == [
        (8, "Boris wins a horse, 60 to 50.")
    ]
    assert told(HighlightKind.CLOSEST_TRADE, [*RIVALS, offer(50), counter(10)]) == [
        (8, "Ann wins a horse, 50 to 10.")
    ]


def test_a_tie_is_closest_and_of_two_ties_the_larger():
    tie = [*RIVALS, offer(10), counter(10), move(ANN, "reoffer", cards=[50])]
    assert told(HighlightKind.CLOSEST_TRADE, [*tie, counter(50, 10)]) == [
        (8, "Ann and Boris tie at 10.")
    ]
    assert told(HighlightKind.CLOSEST_TRADE, [*tie, counter(50)]) == [
        (10, "Ann and Boris tie at 50.")
    ]


def test_an_accepted_offer_and_empty_palms_are_no_contest():
    assert told(HighlightKind.CLOSEST_TRADE, [*RIVALS, offer(10), move(BORIS, "accept")]) == []
    assert told(HighlightKind.CLOSEST_TRADE, [*RIVALS, offer(0), counter()]) == []


def test_the_best_bargain_saves_most_on_what_was_really_paid():
    lines = free(ANN, "goat") + sold(BORIS, "horse", CLEO, 20, [50])
    assert told(HighlightKind.BARGAIN, lines) == [(7, "Cleo gets a horse for just 50.")]
    assert told(HighlightKind.BARGAIN, RIVALS) == [(2, "Ann gets a horse for nothing.")]


def test_the_worst_overpayment_loses_most_change():
    lines = sold(ANN, "cat", BORIS, 40, [50]) + knocked_down(BORIS, "dog", CLEO, 10)
    lines.append(move(BORIS, "buy", cards=[10, 10, 10]))
    assert told(HighlightKind.OVERPAYMENT, lines) == [(9, "Boris pays 30 for a price of 10.")]


def test_the_bidder_caught_furthest_short_is_named():
    lines = [*knocked_down(ANN, "cow", BORIS, 100), move(ANN, "sell")]
    lines += [move(CLEO, "bid", amount=200), {"move": "hammer"}, move(ANN, "sell")]
    assert told(HighlightKind.CAUGHT_SHORT, lines) == [(7, "Cleo bids 200 but holds 90.")]

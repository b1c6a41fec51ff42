import pytest

from kuhhandel.record.highlights import highlights
from kuhhandel.record.turns import turns
from kuhhandel.rules import SHORT_DECK, EditionName, Variant
from kuhhandel_client.play.review.replay import Replay
from kuhhandel_client.words.highlights import tell, title
from tests.support.bot_games import played
from tests.support.records import ANN, BORIS, CLEO, NAMES, free, game, knocked_down, move, sold

# Ann and Boris hold a horse each, everyone has 90, and it is Ann's turn.
RIVALS = free(ANN, "horse") + free(BORIS, "horse") + free(CLEO, "cat")
ACCEPT = move(BORIS, "accept")
MASTER = {"kuhhandel": 2, "variant": {"edition": "master"}}


def told(record):
    """The last turn, as if it had decided the game."""
    last = list(turns(record))[-1]
    [each] = highlights([last], [(1, 0, 0), (0, 1, 0)])
    return f"{title(each.moment)}: {tell(each.moment, NAMES)}"


def offer(*cards, animal="horse"):
    return move(ANN, "challenge", target=BORIS, animal=animal, cards=cards)


def counter(*cards):
    return move(BORIS, "counter", cards=cards)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([offer(0, 0), ACCEPT], "Bold bluff: Ann gets a horse for nothing."),
        ([offer(50, 10, 10), ACCEPT], "Big trade: Ann gets a horse for 70."),
        ([offer(0), counter(50)], "Big trade: Boris wins a horse, 50 to 0."),
        (
            [offer(50, 10), counter(50, 10, 10)],
            "Close trade: Boris wins a horse, 70 to 60.",
        ),
        (sold(ANN, "cow", CLEO, 20, [50]), "Bargain: Cleo gets a cow for 50."),
        (sold(ANN, "dog", CLEO, 50, [50]), "Big sale: Cleo gets a dog for 50."),
        (sold(ANN, "cat", CLEO, 10, [50]), "No change: Cleo pays 50 for a price of 10."),
        (
            [*knocked_down(ANN, "cow", BORIS, 100), move(ANN, "sell"), {"move": "hammer"}],
            "Caught short: Boris bids 100 but holds 90.",
        ),
        (
            sold(ANN, "cat", CLEO, 50, [50])
            + knocked_down(BORIS, "dog", CLEO, 60)
            + [move(BORIS, "buy", cards=[50, 10])],
            "Bold bluff: Cleo bids 60, holds 40, and is paid.",
        ),
    ],
)
def test_a_turn_is_told_by_what_it_was(lines, words):
    assert told(game(RIVALS + lines)) == words


def test_the_winner_of_a_trade_for_rats_gets_rid_of_them():
    lines = [move(ANN, "auction", card="rat"), move(BORIS, "take"), *free(ANN, "cat")]
    lines += [*free(BORIS, "cat"), move(CLEO, "auction", card="rat"), move(ANN, "take")]
    lines += [*free(CLEO, "cat"), offer(10, animal="rat"), counter(50)]
    assert told(game(lines, **MASTER)) == "Big trade: Boris gets rid of a rat for 50."


def test_a_turn_that_changes_nobodys_chances_is_no_highlight():
    close = list(turns(game([*RIVALS, offer(50, 10), counter(50, 10, 10)])))[-1]
    assert highlights([close], [(0.9, 0.05, 0.05), (0.89, 0.06, 0.05)]) == []


@pytest.mark.parametrize("players", [2, 4])
def test_the_highlights_are_the_five_greatest_swings_in_the_order_of_play(players):
    variant = Variant(SHORT_DECK, edition_name=EditionName.MASTER)
    replay = Replay(played(*["normal"] * players, variant=variant))
    swings = [
        sum(abs(now - then) for then, now in zip(*replay.chances[n : n + 2], strict=True))
        for n in range(len(replay.turns))
    ]
    chosen = [each.turn for each in replay.highlights]
    assert chosen == [n for n, swing in enumerate(swings, 1) if swing >= sorted(swings)[-5]]
    assert [replay.frames[each.step].turn for each in replay.highlights] == chosen

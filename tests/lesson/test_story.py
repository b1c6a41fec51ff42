"""The lesson's script, played through the rules: it teaches what it says it does."""

from itertools import combinations

import pytest
from textual.content import Content

from kuhhandel import rules
from kuhhandel.rules import Animal, Bidding, Challenge, Counter, Hammer, Over, events
from kuhhandel_client import i18n
from kuhhandel_client.play.lesson import guide, script
from kuhhandel_client.play.lesson.story import BLUFFER, LAST_WORDS, LEARNER, SPENDER, STORY, VARIANT
from kuhhandel_client.ui import paint
from tests.support.languages import COMPLETE


def play(game, cue, move=None):
    game, told = rules.play(game, cue.seat, move or cue.move)
    if isinstance(game.phase, Bidding) and not game.phase.unanswered():
        game, more = rules.play(game, None, Hammer())
        told += more
    return game, told


def next_cue(game):
    return script.cue_at(rules.view_for(game, None))


@pytest.fixture(scope="module")
def moves():
    """Each as the game before it, its events, and the game after it."""
    game, made = rules.new_game(3, variant=VARIANT), []
    while cue := next_cue(game):
        after, told = play(game, cue)
        made.append((game, told, after))
        game = after
    return made


def where(moves, kind, **fields):
    """The moves in which such an event happens, each with its events by their kind."""
    return [
        (before, {type(each): each for each in told}, after)
        for before, told, after in moves
        for event in told
        if isinstance(event, kind) and all(getattr(event, k) == v for k, v in fields.items())
    ]


def test_the_learner_wins_an_auction_against_a_rival_bid(moves):
    _before, told, _after = where(moves, events.Purchased, buyer=LEARNER, by_auctioneer=False)[0]
    [(_before, rival, _after), *_later] = where(moves, events.BidMade, seat=SPENDER)
    assert told[events.Purchased].card == Animal.COW
    assert told[events.Purchased].price > rival[events.BidMade].amount


def test_the_learner_pays_too_much_because_there_is_no_change(moves):
    [(before, told, _after)] = where(moves, events.Purchased, buyer=LEARNER, card=Animal.ROOSTER)
    paid, price = told[events.CardsPaid].cards, told[events.Purchased].price
    assert sum(paid) > price
    assert paid == rules.cheapest_payment(before.hands[LEARNER], price)


def test_the_learner_buys_as_the_auctioneer(moves):
    [(before, _told, after)] = where(moves, events.Purchased, buyer=LEARNER, by_auctioneer=True)
    assert before.turn == LEARNER
    assert after.herds[LEARNER][Animal.COW] == 2


def test_the_learner_gets_donkey_money(moves):
    paid = where(moves, events.DonkeyPaid)
    gains = [sum(after.hands[LEARNER]) - sum(before.hands[LEARNER]) for before, _, after in paid]
    assert gains == [50, 100, 200, 500]


def test_the_learner_calls_a_bluff(moves):
    [(_before, told, _after)] = where(moves, events.PilesSwapped, challenger=BLUFFER)
    assert told[events.PilesSwapped].offer == (0, 0)
    assert (told[events.Countered].target, told[events.TradeWon].winner) == (LEARNER, LEARNER)


def test_the_learner_wins_a_trade_with_zeros_against_a_richer_rival(moves):
    [(before, told, _after)] = where(moves, events.PilesSwapped, challenger=LEARNER)
    assert told[events.PilesSwapped].offer == (0, 0, 0, 0)
    assert told[events.TradeWon].winner == LEARNER
    assert sum(before.hands[BLUFFER]) > sum(before.hands[LEARNER])


def test_cash_kept_for_the_end_beats_all_that_the_spender_has_left(moves):
    [(before, told, after)] = where(moves, events.PilesSwapped, challenger=SPENDER)
    assert not before.deck
    assert sum(told[events.PilesSwapped].offer) == sum(before.hands[SPENDER])
    assert after.herds[LEARNER][Animal.COW] == 4


def test_the_cheapest_quartet_doubles_the_score_and_ends_the_game(moves):
    [(before, _told, after)] = where(moves, events.QuartetClosed, animal=Animal.ROOSTER)
    assert (before.scores[LEARNER], after.scores[LEARNER]) == (800, (800 + 10) * 2)
    assert after.phase == Over((LEARNER,))


def endings(game):
    """The last position of every way through the lesson that the guide allows."""
    while (cue := next_cue(game)) and not (
        cue.seat == LEARNER and isinstance(cue.move, Counter | Challenge)
    ):
        game, _told = play(game, cue)
    if cue is None:
        yield game
        return
    hand = game.hands[LEARNER]
    piles = {pile for size in range(len(hand) + 1) for pile in combinations(hand, size)}
    allowed = [pile for pile in piles if script.pile_will_do(cue.move, pile)]
    assert cue.move.cards in allowed
    if isinstance(cue.move, Challenge):
        assert sum(game.hands[BLUFFER]) > sum(hand)
    for pile in allowed:
        trade = (cue.move.target, cue.move.animal) if isinstance(cue.move, Challenge) else ()
        yield from endings(play(game, cue, type(cue.move)(*trade, pile))[0])


def test_every_pile_that_the_guide_allows_leads_to_the_same_end():
    scores = [game.scores for game in endings(rules.new_game(3, variant=VARIANT))]
    assert len(scores) > 100
    assert set(scores) == {(0, 500, 1620)}


@pytest.mark.parametrize("language", COMPLETE)
def test_every_text_fits_the_smallest_tip(language):
    i18n.speak(language)
    texts = {text for cue in STORY for text in (cue.caption, cue.hint, *cue.tips.values()) if text}
    texts |= {guide.NO_TYPING, guide.MONEY_IN_THE_BLUFF, *guide.TURN_BACK.values()}
    name = "W" * guide.LONGEST_NAME
    worded = (
        i18n._(text).format(bluffer=name, spender=name, cards="3×10")
        for text in {*texts, LAST_WORDS, *guide.WRONG_PILE.values(), *guide.TRY_AGAIN.values()}
    )
    assert [text for text in worded if len(paint.wrap(Content(text), 41)) > 3] == []

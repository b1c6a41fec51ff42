import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.rules import (
    Accept,
    Animal,
    Buy,
    Claim,
    Counter,
    Hammer,
    Lay,
    Pass,
    Pay,
    Reason,
    Sell,
    Take,
    events,
)
from tests.support.playing import ANN, BORIS, CLEO, CLOCK, MASTER, Position, quartets_but


def master(*herds, **options):
    return Position(*herds, variant=MASTER, **options)


def named(*claims):
    position = master().auction("pedigree_cow")
    for seat, move in claims:
        position.game = rules.name_claim(position.game, seat, move)
    return position


def test_the_deck_gains_four_rats_and_a_pedigree_card_for_each_animal_in_play():
    game = rules.new_game(3, variant=rules.Variant(rules.SHORT_DECK, edition_name="master"))
    assert (game.cards_left, game.deck["rat"], game.deck["pedigree_pig"]) == (34, 4, 1)
    assert "pedigree_horse" not in game.deck
    assert game.hands[0] == (0, 0, 10, 10, 10, 20, 50)


def test_the_classic_game_has_neither():
    for card in "rat", "pedigree_cow", "money_50":
        assert Position().refusal(ANN, rules.Auction(card)) == Reason.NOT_IN_DECK
    assert len(list(Animal)) == len(rules.POINTS) == 10


def test_a_rat_goes_round_from_the_left_and_its_taker_gets_all_that_was_laid():
    position = master().auction("rat")
    assert position.refusal(ANN, Take()) == Reason.NOT_YOUR_MOVE
    position.play(BORIS, Lay((0,))).play(CLEO, Lay((50,))).play(ANN, Lay((20,)))
    assert position.told(CLEO) == [events.Laid(ANN, 3)]
    assert position.view(ANN).hand == (0, 0, 10, 10, 10, 50)
    position.play(BORIS, Take())
    assert position.told(BORIS)[1] == events.PileTaken(BORIS, (0, 50, 20))
    assert position.told(ANN) == [events.RatTaken(BORIS, 3)]
    assert (position.view(BORIS).cash, position.view(BORIS).herd) == (170, {"rat": 1})


def test_exactly_one_card_is_laid_and_an_empty_hand_is_asked_all_the_same():
    position = master(hands={CLEO: ()}).auction("rat")
    assert {position.refusal(BORIS, Lay(cards)) for cards in [(), (0, 0)]} == {Reason.WRONG_COUNT}
    assert position.play(BORIS, Lay((0,))).view(CLEO).prompt == rules.MayLay(1)
    assert position.refusal(CLEO, Lay((0,))) == Reason.NOT_HELD


def test_after_a_rat_the_same_player_turns_up_a_card_and_may_not_trade():
    position = master({"cow": 1}, {"cow": 1}).auction("rat").play(BORIS, Take())
    assert position.view(ANN).prompt == rules.MayChoose(auction=True, trades=())
    assert position.refusal(ANN, rules.Challenge(BORIS, Animal.COW, ())) == Reason.MUST_TURN_UP


@pytest.mark.parametrize(("anns", "on_turn"), [(1, ANN), (0, BORIS)])
def test_after_a_last_card_that_is_a_rat_the_turn_goes_on_as_a_trade_or_is_skipped(anns, on_turn):
    position = master({"rat": anns} if anns else {}, {"rat": 1}, {"rat": 2 - anns} | quartets_but())
    position.game = replace(position.game, deck={"rat": 1})
    position.auction("rat").play(BORIS, Take())
    assert position.view(on_turn).prompt.trades
    assert (events.Skipped(ANN) in position.events) == (on_turn != ANN)


@pytest.mark.parametrize(
    ("answer", "left"), [(Accept(), (0, 4)), (Counter((10,)), (0, 4)), (Counter((50,)), (4, 0))]
)
def test_the_winner_of_a_rat_trade_gives_the_stake_to_the_loser(answer, left):
    position = master({"rat": 2}, {"rat": 2}).challenge(20, animal="rat").play(BORIS, answer)
    assert tuple(herd.get("rat", 0) for herd in position.game.herds[:2]) == left
    assert position.events[-1] == events.RatsGathered(left.index(4))


def test_a_pedigree_card_is_paid_for_in_a_number_of_cards_whatever_their_value():
    position = master().auction("pedigree_donkey")
    assert position.events == [events.PedigreeTurned(ANN, "donkey")]
    position.play(CLEO, Claim(2)).play(ANN, Sell())
    assert {position.refusal(CLEO, Pay(cards)) for cards in [(50,), (0, 0, 10)]} == {
        Reason.WRONG_COUNT
    }
    position.play(CLEO, Pay((0, 0)))
    assert (position.game.pedigrees, position.game.scores) == (((), (), ("donkey",)), (0, 0, 250))
    assert position.told(BORIS) == [events.PedigreeWon(CLEO, "donkey", 2, ANN)]
    assert (position.view(ANN).hand.count(0), position.game.next_donkey) == (4, 50)


def test_the_auctioneer_buys_a_pedigree_card_with_as_many_cards():
    position = master().auction("pedigree_cow").play(CLEO, Claim(3)).play(ANN, Buy((0, 0, 10)))
    assert (position.game.pedigrees[ANN], len(position.game.hands[CLEO])) == (("cow",), 10)


def test_with_no_claim_the_auctioneer_keeps_it():
    assert master().auction("pedigree_cow").play(CLOCK, Hammer()).game.pedigrees[ANN] == ("cow",)


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (ANN, Claim(1), Reason.OWN_AUCTION),
        (BORIS, Claim(8), Reason.TOO_FEW_CARDS),
        (BORIS, Claim(0), Reason.CLAIM_OUT_OF_RANGE),
        (BORIS, Claim(11), Reason.CLAIM_OUT_OF_RANGE),
        (BORIS, Pass(), Reason.NOT_NOW),
        (BORIS, rules.Bid(10), Reason.NOT_NOW),
    ],
)
def test_a_claim_that_cannot_be(seat, move, reason):
    assert named().refusal(seat, move) == reason


@pytest.mark.parametrize(
    ("claims", "closing"),
    [
        ([(BORIS, Claim(2)), (CLEO, Claim(3))], (CLEO, Claim(3))),
        ([(CLEO, Claim(3)), (BORIS, Claim(3))], (BORIS, Claim(3))),
        ([(CLEO, Pass()), (BORIS, Pass())], (CLOCK, Hammer())),
    ],
)
def test_with_no_clock_the_highest_wins_and_then_the_first_to_the_left(claims, closing):
    assert rules.closing_move(named(*claims).game) == closing


@pytest.mark.parametrize(
    ("herd", "pedigrees", "total", "eaten"),
    [
        ({"cow": 4, "horse": 4}, ("donkey", "cow"), 4350, None),
        ({"cow": 4, "horse": 4, "rat": 3}, ("donkey", "cow"), 4350, None),
        ({"cow": 4, "horse": 4, "rat": 4}, ("donkey", "cow"), 1500, "cow"),
        ({"cow": 3}, ("cow",), 250, None),
        ({"rat": 4}, (), 0, None),
        # The cheapest quartet is not always the least missed.
        ({"rooster": 4, "goose": 4, "cow": 4, "horse": 4, "rat": 4}, ("rooster",), 6180, "goose"),
    ],
)
def test_the_score(herd, pedigrees, total, eaten):
    score = MASTER.edition.score(herd, pedigrees)
    assert (score.total, score.eaten) == (total, eaten)

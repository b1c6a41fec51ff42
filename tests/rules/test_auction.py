import pytest

from kuhhandel import rules
from kuhhandel.rules import Animal, Auction, Bid, Buy, ClockKind, Hammer, Pass, Pay, Reason, Sell
from kuhhandel.rules.events import CardsPaid, CaughtShort, DonkeyPaid, KeptFree
from tests.support.playing import ANN, BORIS, CLEO, CLOCK, Position

START = (0, 0, 10, 10, 10, 10, 50)


def bidding(**setup):
    return Position(**setup).auction()


def caught_short(card="goat"):
    return Position().auction(card).knock_down(BORIS, 200).play(ANN, Sell())


def test_the_auctioneer_turns_up_a_card_from_the_deck():
    assert bidding().game.deck["goat"] == 3


@pytest.mark.parametrize("card", [Animal.COW, None])
def test_only_a_card_still_in_the_deck_can_come_up(card):
    assert Position({"cow": 4}).refusal(ANN, Auction(card)) == Reason.NOT_IN_DECK


@pytest.mark.parametrize(("earlier", "gift"), [(0, 50), (1, 100), (2, 200), (3, 500)])
def test_each_donkey_first_pays_everyone_the_auctioneer_too(earlier, gift):
    position = Position({"donkey": earlier}).auction("donkey")
    assert position.game.hands == ((*START, gift),) * 3
    assert DonkeyPaid(gift) in position.told(None)


def test_a_donkey_is_sold_like_any_animal():
    position = Position().auction("donkey").knock_down(BORIS, 100).play(ANN, Sell())
    assert position.play(BORIS, Pay((50, 50))).game.herds[BORIS] == {"donkey": 1}


def test_everyone_else_bids_in_any_order():
    phase = bidding().play(CLEO, Bid(10)).play(BORIS, Bid(30)).game.phase
    assert (phase.leader, phase.price) == (BORIS, 30)


@pytest.mark.parametrize("move", [Bid(10), Pass()])
def test_the_auctioneer_takes_no_part_in_the_bidding(move):
    assert bidding().refusal(ANN, move) == Reason.OWN_AUCTION


@pytest.mark.parametrize("amount", [0, 10, 20])
def test_each_bid_must_top_the_last(amount):
    assert bidding().play(BORIS, Bid(20)).refusal(CLEO, Bid(amount)) == Reason.TOO_LOW


def test_nothing_is_no_bid():
    assert bidding().refusal(BORIS, Bid(0)) == Reason.TOO_LOW


def test_the_leader_may_raise_their_own_bid_even_after_all_have_passed():
    position = bidding().play(BORIS, Bid(10)).play(CLEO, Pass()).play(BORIS, Bid(40))
    assert position.game.phase.price == 40


def test_a_bid_is_a_multiple_of_ten():
    assert bidding().refusal(BORIS, Bid(15)) == Reason.NOT_TENS


@pytest.mark.parametrize(("card", "dealt"), [("goat", 270), ("donkey", 420)])
def test_a_bid_is_at_most_all_the_money_dealt_so_far(card, dealt):
    position = Position().auction(card)
    assert position.refusal(BORIS, Bid(dealt + 10)) == Reason.TOO_HIGH
    assert position.play(BORIS, Bid(dealt)).game.phase.price == dealt


def test_a_bid_may_exceed_what_the_bidder_holds():
    assert bidding(hands={BORIS: ()}).play(BORIS, Bid(200)).game.phase.leader == BORIS


def test_a_house_rule_limits_bids_to_the_money_you_hold():
    position = bidding(house=rules.HouseRules(cash_bids=True))
    assert position.refusal(BORIS, Bid(100)) == Reason.BEYOND_MEANS
    assert position.view(BORIS).prompt.most == 90


def test_a_pass_binds_nobody():
    assert bidding().play(BORIS, Pass()).play(BORIS, Bid(10)).game.phase.leader == BORIS


def test_only_the_clock_drops_the_hammer_and_only_on_bidding():
    assert bidding().refusal(ANN, Hammer()) == Reason.CLOCK_ONLY
    assert Position().refusal(CLOCK, Hammer()) == Reason.NOT_NOW


def test_nobody_sells_before_the_hammer_or_bids_after_it():
    assert bidding().play(BORIS, Bid(10)).refusal(ANN, Sell()) == Reason.NOT_NOW
    assert bidding().knock_down(BORIS, 10).refusal(CLEO, Bid(20)) == Reason.NOT_YOUR_MOVE


def test_with_no_bid_the_auctioneer_keeps_the_animal_for_nothing():
    position = bidding().play(CLOCK, Hammer())
    assert position.events == [KeptFree(ANN, "goat")]
    assert (position.game.herds[ANN], position.game.hands[ANN]) == ({"goat": 1}, START)


def test_on_a_sale_the_leader_pays_the_auctioneer_and_takes_the_animal():
    game = bidding().knock_down(BORIS, 50).play(ANN, Sell()).play(BORIS, Pay((50,))).game
    assert game.herds == ({}, {"goat": 1}, {})
    assert game.hands == ((*START, 50), START[:-1], START)


def test_the_auctioneer_may_buy_by_paying_the_leader_the_price():
    game = bidding().knock_down(BORIS, 50).play(ANN, Buy((50,))).game
    assert game.herds == ({"goat": 1}, {}, {})
    assert game.hands == (START[:-1], (*START, 50), START)


def test_buying_needs_enough_money():
    position = bidding().knock_down(BORIS, 100)
    assert not position.view(ANN).prompt.can_buy
    assert position.refusal(ANN, Buy(START)) == Reason.UNDERPAID


def test_a_bluffing_leader_who_is_bought_out_is_paid_and_not_found_out():
    position = bidding(hands={BORIS: ()}).knock_down(BORIS, 50).play(ANN, Buy((50,)))
    assert position.game.hands[BORIS] == (50,)


def test_nobody_ever_gets_change():
    position = bidding(hands={BORIS: (500,)}).knock_down(BORIS, 10).play(ANN, Sell())
    assert position.play(BORIS, Pay((500,))).game.hands[:2] == ((*START, 500), ())


def test_the_payer_picks_any_cards_that_cover_the_price():
    position = bidding().knock_down(BORIS, 10).play(ANN, Sell()).play(BORIS, Pay((50, 0, 10)))
    assert position.game.hands[BORIS] == (0, 10, 10, 10)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [((10,), Reason.UNDERPAID), ((100,), Reason.NOT_HELD), ((50, 50), Reason.TOO_FEW_HELD)],
)
def test_a_payment_must_be_held_and_cover_the_price(cards, reason):
    assert bidding().knock_down(BORIS, 20).play(ANN, Sell()).refusal(BORIS, Pay(cards)) == reason


def test_a_leader_with_exactly_the_price_must_pay_it():
    position = bidding().knock_down(BORIS, 90).play(ANN, Sell())
    assert position.view(BORIS).prompt == rules.MayPay("goat", 90)


def test_a_leader_caught_short_shows_their_hand_to_everyone():
    assert caught_short().told(None) == [CaughtShort(BORIS, 200, START)]


def test_after_a_bidder_is_caught_short_the_card_starts_from_nothing_without_them():
    position = caught_short()
    assert position.game.phase == rules.Bidding("goat", (CLEO,))
    assert position.refusal(BORIS, Bid(10)) == Reason.BARRED


def test_a_barred_bidder_stays_barred_until_the_card_has_an_owner():
    position = caught_short().knock_down(CLEO, 100).play(ANN, Sell())
    assert position.refusal(BORIS, Bid(10)) == Reason.BARRED
    assert position.play(CLOCK, Hammer()).game.herds[ANN] == {"goat": 1}
    assert position.auction().game.phase.bidders == (CLEO, ANN)


def test_a_donkey_auctioned_again_does_not_pay_out_again():
    assert caught_short("donkey").game.hands == ((*START, 50),) * 3


def test_only_payer_and_payee_see_the_cards_of_a_payment():
    position = bidding().knock_down(BORIS, 10).play(ANN, Sell()).play(BORIS, Pay((50,)))
    paid = CardsPaid(BORIS, ANN, (50,))
    assert [seat for seat in (ANN, BORIS, CLEO, None) if paid in position.told(seat)] == [0, 1]


def test_only_the_auctioneer_knows_whether_they_could_afford_to_buy():
    rich, poor = (bidding(hands={ANN: hand}).knock_down(BORIS, 50) for hand in [(500,), ()])
    assert rich.view(ANN).prompt != poor.view(ANN).prompt
    for seat in (BORIS, CLEO, None):
        assert (rich.view(seat), rich.told(seat)) == (poor.view(seat), poor.told(seat))


def test_the_bidders_race_until_the_hammer_falls():
    position = Position().auction().play(BORIS, Bid(30))
    race = position.game.phase
    assert (race.clock, race.racers, race.price_to_beat) == (ClockKind.AUCTION, (BORIS, CLEO), 30)
    sale = position.play(CLOCK, Hammer()).game.phase
    assert (sale.clock, sale.racers, sale.price_to_beat) == (ClockKind.DECISION, (), 0)


def test_a_pass_is_stale_at_another_price_and_when_it_is_repeated():
    position = Position().auction().play(BORIS, Bid(30))
    assert position.game.phase.is_stale(CLEO, Pass(), 0)
    assert not position.game.phase.is_stale(CLEO, Pass(), 30)
    assert not position.game.phase.is_stale(CLEO, Bid(40), 0)
    assert position.play(CLEO, Pass()).game.phase.is_stale(CLEO, Pass(), 30)

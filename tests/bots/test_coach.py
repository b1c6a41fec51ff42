import pytest
from msgspec.structs import replace

from kuhhandel import rules
from kuhhandel.bots.coach import review as coach
from kuhhandel.bots.coach.mistakes import Fault
from kuhhandel.record import Played
from kuhhandel.rules import SHORT_DECK, Animal, Auction, Bid, Hammer, Pay, Sell, Variant
from kuhhandel.system.files import FileProblem
from kuhhandel_client.words.coaching import tell
from tests.support.bot_games import played, scripted


def mistakes(game, seat):
    return [mistake for mistake in coach.examine(game, seat) if mistake]


def test_the_three_costliest_come_first_and_are_the_same_each_time():
    game = played("easy", "normal", "cunning")
    found, chosen = mistakes(game, 0), coach.costliest(coach.examine(game, 0))
    assert len(found) > len(chosen) == 3
    assert [each.points for each in chosen] == sorted((m.points for m in found), reverse=True)[:3]
    assert set(chosen) <= set(found)


def test_a_mistake_points_at_the_players_own_move_or_at_the_hammer():
    game = played("easy", "normal", "cunning")
    steps = [step.entry for step in game.steps()]
    for seat in range(3):
        for mistake in mistakes(game, seat):
            mover = None if mistake.fault == Fault.STOPPED_BIDDING else seat
            assert steps[mistake.step - 1].seat == mover


def test_letting_a_horse_go_for_ten_is_a_mistake_even_without_a_pass():
    game = scripted((0, Auction(Animal.HORSE)), (1, Bid(10)), (None, Hammer()))
    [mistake] = mistakes(game, 2)
    assert (mistake.fault, mistake.step, mistake.amount) == (Fault.STOPPED_BIDDING, 3, 10)
    assert mistakes(game, 1) == []


def test_paying_more_than_the_price_needs_is_a_mistake():
    sale = (0, Auction(Animal.HORSE)), (1, Bid(10)), (None, Hammer()), (0, Sell())
    [mistake] = mistakes(scripted(*sale, (1, Pay((50,)))), 1)
    assert (mistake.fault, mistake.amount, mistake.other_amount) == (Fault.OVERPAID, 50, 10)
    assert mistakes(scripted(*sale, (1, Pay((10,)))), 1) == []


def test_accepting_an_empty_palm_from_a_poorer_rival_is_a_mistake():
    def bought(seller, buyer, cards):
        sale = (seller, Auction(Animal.HORSE)), (buyer, Bid(sum(cards))), (None, Hammer())
        return *sale, (seller, Sell()), (buyer, Pay(cards))

    kept = (1, Auction(Animal.HORSE)), (None, Hammer())
    trade = (2, rules.Challenge(1, Animal.HORSE, ())), (1, rules.Accept())
    *_, mistake = mistakes(scripted(*bought(0, 2, (10, 10, 10, 50)), *kept, *trade), 1)
    assert mistake.step == 9
    assert tell(mistake) == (
        "You accepted an offer for a horse.",
        "Your rival could hardly put down more than 10. Your cheapest way to top that was 20.",
    )


def horse_trade(offer, answer):
    """Two horses against two, and 90 against 90."""
    cards = enumerate((Animal.HORSE, Animal.HORSE, Animal.COW))
    kept = [move for seat, card in cards for move in ((seat, Auction(card)), (None, Hammer()))]
    game = scripted(*kept, *kept, (0, rules.Challenge(1, Animal.HORSE, offer)), (1, answer))
    return [mistake for mistake in mistakes(game, 0) if mistake.step == 13]


def test_a_bluff_is_named_only_if_it_failed():
    [mistake] = horse_trade((), rules.Counter((10,)))
    assert tell(mistake)[0] == "You put down no money for two horses."
    assert horse_trade((), rules.Accept()) == []


def test_advice_that_would_have_lost_as_well_is_not_given():
    assert horse_trade((), rules.Counter((10, 10, 10, 10, 50))) == []


def test_a_card_that_nobody_bid_for_did_not_go_at_0():
    [mistake] = mistakes(scripted((0, Auction(Animal.HORSE)), (None, Hammer())), 2)
    assert tell(mistake)[0] == "You did not bid for a horse."


@pytest.mark.parametrize(("bidder", "let_go"), [(0, True), (1, False)])
def test_a_card_that_is_auctioned_again_has_not_been_let_go(bidder, let_go):
    sale = (0, Auction(Animal.ROOSTER)), (1, Bid(90)), (None, Hammer()), (0, Sell())
    broke = (1, Pay((10, 10, 10, 10, 50))), (1, Auction(Animal.COW)), (None, Hammer())
    horse = (2, Auction(Animal.HORSE)), (bidder, Bid(10)), (None, Hammer()), (2, Sell())
    named = [each.fault for each in mistakes(scripted(*sale, *broke, *horse), 2) if each.step > 8]
    assert named == [Fault.SOLD] * let_go


def test_a_high_bid_is_no_mistake_if_the_auctioneer_pays_it():
    bidding = (0, Auction(Animal.ROOSTER)), (1, Bid(90)), (None, Hammer())
    [mistake] = mistakes(scripted(*bidding, (0, Sell())), 1)
    assert mistake.fault == Fault.BID_TOO_MUCH
    bought = scripted(*bidding, (0, rules.Buy((10, 10, 10, 10, 50))))
    assert mistakes(bought, 1) == []
    [mistake] = mistakes(bought, 0)
    assert tell(mistake)[1].startswith("You paid 90 and passed up 90: 180 in all.")


@pytest.mark.parametrize("open_money", [False, True])
def test_it_coaches_any_seat_of_a_variant(open_money):
    game = played(
        *["easy"] * 6, variant=Variant(SHORT_DECK, open_money=open_money, head_start=(5,))
    )
    assert {m.animal for seat in (0, 5) for m in mistakes(game, seat)} <= set(SHORT_DECK)
    assert mistakes(game, 5)


def told_to(seat, game):
    return [rules.seen_by(seat, step.events) for step in game.steps()]


def with_other_secrets(game, seat):
    """Each game that differs in one hidden move, up to where the seat would be able to tell."""
    before, heard = game.header.new_game(), told_to(seat, game)
    for line, step in zip(game.entries, game.steps(), strict=True):
        mover, move = step.entry
        cards = getattr(move, "cards", ())
        spare = cards and rules.money.remove(before.hands[mover], cards)
        before = step.game
        if mover == seat or not spare or spare[-1] == cards[0]:
            continue
        changed = Played(mover, replace(move, cards=(spare[-1], *cards[1:])))
        other, alike = game._replace(entries={**game.entries, line: changed}), 0
        try:
            for alike, each in enumerate(other.steps()):
                if rules.seen_by(seat, each.events) != heard[alike]:
                    break
        except FileProblem:
            pass
        lines = list(game.entries)[:alike]
        if line in lines:
            yield [
                each._replace(entries={n: each.entries[n] for n in lines}) for each in (game, other)
            ]


def test_changing_cards_that_the_player_never_saw_changes_nothing():
    pairs = list(with_other_secrets(played("easy", "normal", "cunning", "easy"), 0))[-6:]
    judged_after_a_change = 0
    for game, other in pairs:
        assert mistakes(game, 0) == mistakes(other, 0)
        differ = [
            a.game.hands != b.game.hands for a, b in zip(game.steps(), other.steps(), strict=True)
        ]
        judged_after_a_change += sum(differ[mistake.step - 1] for mistake in mistakes(game, 0))
    assert judged_after_a_change

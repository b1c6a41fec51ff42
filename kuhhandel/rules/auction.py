"""An auction, from the card turning up to its payment."""

from msgspec.structs import replace

from kuhhandel.rules import money
from kuhhandel.rules.cards import Animal, Seat, with_cards
from kuhhandel.rules.events import (
    BidMade,
    CardsPaid,
    CardTurned,
    CaughtShort,
    DonkeyPaid,
    Event,
    HammerFell,
    KeptFree,
    Passed,
    Purchased,
)
from kuhhandel.rules.money import BID_STEP, Cards
from kuhhandel.rules.phases import Bidding, Deciding, Paying
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.state import Game, Outcome
from kuhhandel.rules.turns import award, hand_over


def turn_up(game: Game, card: Animal | None) -> Outcome:
    if not game.deck:
        raise Refusal(Reason.DECK_EMPTY)
    if card is None or card not in game.deck:
        raise Refusal(Reason.NOT_IN_DECK)
    events: list[Event] = [CardTurned(game.turn, card)]
    if card == Animal.DONKEY and (gift := game.next_donkey):
        hands = tuple(money.add(hand, [gift]) for hand in game.hands)
        game = replace(game, hands=hands, dealt=game.dealt + gift * len(hands))
        events.append(DonkeyPaid(gift))
    bidding = Bidding(card, game.clockwise_from(game.turn))
    return replace(game, deck=with_cards(game.deck, card, -1), phase=bidding), events


def bid_limit(game: Game, seat: Seat) -> int:
    return sum(game.hands[seat]) if game.house.cash_bids else game.dealt


def bid(game: Game, bidding: Bidding, seat: Seat, amount: int) -> Outcome:
    _check_bidder(game, bidding, seat)
    if amount % BID_STEP:
        raise Refusal(Reason.NOT_TENS)
    if amount <= bidding.price:
        raise Refusal(Reason.TOO_LOW, bidding.price)
    if amount > (limit := bid_limit(game, seat)):
        raise Refusal(Reason.BEYOND_MEANS if game.house.cash_bids else Reason.TOO_HIGH, limit)
    passes = {other: price for other, price in bidding.passes.items() if other != seat}
    bidding = replace(bidding, price=amount, leader=seat, passes=passes)
    return replace(game, phase=bidding), [BidMade(seat, amount)]


def pass_(game: Game, bidding: Bidding, seat: Seat) -> Outcome:
    _check_bidder(game, bidding, seat)
    bidding = replace(bidding, passes={**bidding.passes, seat: bidding.price})
    return replace(game, phase=bidding), [Passed(seat)]


def _check_bidder(game: Game, bidding: Bidding, seat: Seat) -> None:
    if seat not in bidding.bidders:
        raise Refusal(Reason.OWN_AUCTION if seat == game.turn else Reason.BARRED)


def hammer(game: Game, bidding: Bidding) -> Outcome:
    if bidding.leader is None:
        return award(game, [KeptFree(game.turn, bidding.card)], game.turn, bidding.card)
    deciding = Deciding(bidding.card, bidding.bidders, bidding.price, bidding.leader)
    return replace(game, phase=deciding), [HammerFell(bidding.leader, bidding.price)]


def sell(game: Game, sale: Deciding) -> Outcome:
    hand = game.hands[sale.leader]
    if sum(hand) >= sale.price:
        return replace(game, phase=Paying(sale.card, sale.price, sale.leader)), []
    again = Bidding(sale.card, tuple(seat for seat in sale.bidders if seat != sale.leader))
    return replace(game, phase=again), [CaughtShort(sale.leader, sale.price, hand)]


def purchase(game: Game, sale: Deciding | Paying, buyer: Seat, cards: Cards) -> Outcome:
    by_auctioneer = buyer == game.turn
    payee = sale.leader if by_auctioneer else game.turn
    game = hand_over(game, buyer, payee, cards)
    if sum(cards) < sale.price:
        raise Refusal(Reason.UNDERPAID, sale.price)
    events: list[Event] = [
        Purchased(buyer, payee, sale.card, sale.price, by_auctioneer),
        CardsPaid(buyer, payee, tuple(sorted(cards))),
    ]
    return award(game, events, buyer, sale.card)

"""An auction, from the card turning up to its payment."""

from msgspec.structs import replace

from kuhhandel.rules.cards import Animal, Seat
from kuhhandel.rules.events import (
    BidMade,
    CardsPaid,
    CardTurned,
    CaughtShort,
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
from kuhhandel.rules.turns import award, hand_over, pay_donkey_money
from kuhhandel.rules.variant import Caught


def turn_up(game: Game, card: Animal, gift: int | None) -> Outcome:
    """`gift` is what a donkey pays just now."""
    game = replace(game, phase=Bidding(card, game.clockwise_from(game.turn)))
    game, paid = pay_donkey_money(game, gift) if card is Animal.DONKEY and gift else (game, [])
    return game, [CardTurned(game.turn, card), *paid]


def bid_limit(game: Game, bidding: Bidding, seat: Seat) -> int:
    return sum(game.hands[seat]) if _cash_only(game, bidding, seat) else game.dealt


def _cash_only(game: Game, bidding: Bidding, seat: Seat) -> bool:
    return game.house.cash_bids or seat in bidding.capped


def bid(game: Game, bidding: Bidding, seat: Seat, amount: int) -> Outcome:
    _check_bidder(game, bidding, seat)
    if amount % BID_STEP:
        raise Refusal(Reason.NOT_TENS)
    if amount <= bidding.price:
        raise Refusal(Reason.TOO_LOW, bidding.price)
    if amount > (limit := bid_limit(game, bidding, seat)):
        cash_only = _cash_only(game, bidding, seat)
        raise Refusal(Reason.BEYOND_MEANS if cash_only else Reason.TOO_HIGH, limit)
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
    deciding = Deciding(
        bidding.card, bidding.bidders, bidding.price, bidding.leader, bidding.capped
    )
    return replace(game, phase=deciding), [HammerFell(bidding.leader, bidding.price)]


def sell(game: Game, sale: Deciding) -> Outcome:
    hand = game.hands[sale.leader]
    if sum(hand) >= sale.price:
        return replace(game, phase=Paying(sale.card, sale.price, sale.leader)), []
    if game.variant.caught is Caught.CAPPED:
        again = Bidding(sale.card, sale.bidders, capped=(*sale.capped, sale.leader))
    else:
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

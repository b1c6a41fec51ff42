"""What one seat may know and do. People, bots and spectators all get theirs from `view_for`."""

from typing import TypeAlias, assert_never

from msgspec import Struct

from kuhhandel.rules import phases
from kuhhandel.rules.auction import bid_limit
from kuhhandel.rules.cards import Animal, Herd, Seat
from kuhhandel.rules.money import BID_STEP, Amount, Cards
from kuhhandel.rules.phases import Phase, Trade
from kuhhandel.rules.state import Game, HouseRules
from kuhhandel.rules.tagged import Tagged
from kuhhandel.rules.turns import possible_trades
from kuhhandel.rules.variant import CLASSIC, Variant


class MayChoose(Tagged, frozen=True):
    """Answer with Auction, or a Challenge for one of the trades."""

    asked_in = phases.Choosing
    auction: bool
    trades: tuple[Trade, ...]


class MayBid(Tagged, frozen=True):
    """Answer with Bid or Pass. When `least` is above `most`, only Pass is left."""

    asked_in = phases.Bidding
    card: Animal
    least: Amount
    most: Amount
    leading: bool


class MaySell(Tagged, frozen=True):
    """Answer with Sell, or Buy."""

    asked_in = phases.Deciding
    card: Animal
    price: Amount
    leader: Seat
    can_buy: bool


class MayPay(Tagged, frozen=True):
    """Answer with Pay."""

    asked_in = phases.Paying
    card: Animal
    price: Amount


class MayAnswer(Tagged, frozen=True):
    """Answer with Accept or Counter."""

    asked_in = phases.Answering
    challenger: Seat
    trade: Trade
    palm: Amount
    tied: bool


class MayReoffer(Tagged, frozen=True):
    """Answer with Reoffer."""

    asked_in = phases.Reoffering
    trade: Trade


Prompt: TypeAlias = MayChoose | MayBid | MaySell | MayPay | MayAnswer | MayReoffer


class View(Struct, frozen=True, gc=False):
    # None, with an empty hand, for a spectator.
    seat: Seat | None
    hand: Cards
    # This seat's own cards under its palm. They are still in `hand`.
    offer: Cards
    herds: tuple[Herd, ...]
    scores: tuple[Amount, ...]
    deck: Amount
    dealt: Amount
    next_donkey: Amount | None
    turn: Seat
    phase: Phase
    prompt_id: Amount
    prompt: Prompt | None
    variant: Variant = CLASSIC
    house_rules: HouseRules = HouseRules()
    # With open money every seat's hand, whole: cards under a palm are still in it. Else empty.
    hands: tuple[Cards, ...] = ()

    @property
    def cash(self) -> int:
        return sum(self.hand)

    @property
    def herd(self) -> Herd:
        return {} if self.seat is None else self.herds[self.seat]

    @property
    def awaited(self) -> list[Seat]:
        return self.phase.awaited(self.turn)

    def is_coherent(self) -> bool:
        """Whether its parts fit together, as they always do in one from `view_for`."""
        phase, prompt = self.phase, self.prompt
        if isinstance(phase, phases.Bidding) and phase.leader not in (None, *phase.bidders):
            return False
        if prompt and (self.seat is None or not isinstance(phase, prompt.asked_in)):
            return False
        cards = sum(self.hands, self.hand + self.offer)
        all_or_none = len(self.hands) in (0, len(self.herds))
        return all_or_none and self.variant.edition.money_cards.issuperset(cards)


def view_for(game: Game, seat: Seat | None) -> View:
    return View(
        seat=seat,
        hand=() if seat is None else game.hands[seat],
        offer=game.offer if seat == game.turn else (),
        herds=game.herds,
        scores=game.scores,
        deck=sum(game.deck.values()),
        dealt=game.dealt,
        next_donkey=game.next_donkey,
        turn=game.turn,
        phase=game.phase,
        prompt_id=game.prompt_id,
        prompt=None if seat is None else _prompt(game, seat),
        variant=game.variant,
        house_rules=game.house,
        hands=game.hands if game.variant.open_money else (),
    )


def _prompt(game: Game, seat: Seat) -> Prompt | None:
    phase = game.phase
    if seat not in (phase.racers or phase.awaited(game.turn)):
        return None
    match phase:
        case phases.Bidding():
            least = phase.price + BID_STEP
            return MayBid(phase.card, least, bid_limit(game, seat), leading=seat == phase.leader)
        case phases.Choosing():
            return MayChoose(auction=bool(game.deck), trades=possible_trades(game, seat))
        case phases.Deciding(card, _, price, leader):
            return MaySell(card, price, leader, can_buy=sum(game.hands[seat]) >= price)
        case phases.Paying(card, price):
            return MayPay(card, price)
        case phases.Answering(trade, palm, tied):
            return MayAnswer(game.turn, trade, palm, tied)
        case phases.Reoffering(trade):
            return MayReoffer(trade)
        case phases.Over():
            return None
    assert_never(phase)

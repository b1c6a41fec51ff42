"""What one seat may know and do. People, bots and spectators all get theirs from `view_for`."""

from typing import TypeAlias, assert_never

from msgspec import Struct

from kuhhandel.rules import pedigree, phases
from kuhhandel.rules.auction import bid_limit
from kuhhandel.rules.cards import DUEL, Animal, Card, Herd, Pedigrees, Seat
from kuhhandel.rules.edition import Score
from kuhhandel.rules.money import BID_STEP, Amount, Cards
from kuhhandel.rules.pedigree import HIGHEST_CLAIM
from kuhhandel.rules.phases import Phase, Trade
from kuhhandel.rules.state import Game, HouseRules
from kuhhandel.rules.tagged import Tagged
from kuhhandel.rules.turns import possible_trades
from kuhhandel.rules.variant import CLASSIC, Variant


class MayChoose(Tagged, frozen=True):
    """Answer with Auction, in a duel with Draw, or with a Challenge for one of the trades."""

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


class MayLay(Tagged, frozen=True):
    """Answer with Lay, or Take the rat and the `pile` of so many cards."""

    asked_in = phases.Laying
    pile: Amount


class MayClaim(Tagged, frozen=True):
    """Answer with Claim, for 1 to `most` cards, or Pass."""

    asked_in = phases.Claiming
    animal: Animal
    most: Amount


class MaySellClaim(Tagged, frozen=True):
    """Answer with Sell, or Buy with exactly `count` cards."""

    asked_in = phases.DecidingClaim
    animal: Animal
    count: Amount
    leader: Seat
    can_buy: bool


class MayPayClaim(Tagged, frozen=True):
    """Answer with Pay, with exactly `count` cards."""

    asked_in = phases.PayingClaim
    animal: Animal
    count: Amount


class MayShare(Tagged, frozen=True):
    """Answer with Keep or Give."""

    asked_in = phases.Sharing
    card: Card


Prompt: TypeAlias = (
    MayChoose
    | MayBid
    | MaySell
    | MayPay
    | MayAnswer
    | MayReoffer
    | MayLay
    | MayClaim
    | MaySellClaim
    | MayPayClaim
    | MayShare
)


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
    # With open counts, how many money cards each seat holds. Else empty.
    counts: tuple[Amount, ...] = ()
    # By seat in Master, and else empty.
    pedigrees: tuple[Pedigrees, ...] = ()

    @property
    def duel(self) -> bool:
        return len(self.herds) == DUEL

    def pedigrees_of(self, seat: Seat | None) -> Pedigrees:
        return self.pedigrees[seat] if self.pedigrees and seat is not None else ()

    def score(self, seat: Seat) -> Score:
        return self.variant.edition.score(self.herds[seat], self.pedigrees_of(seat))

    def quartet_gain(self, seat: Seat | None, animal: Animal) -> int:
        """What all four add to this seat's score, whether it holds them yet or not."""
        others = {} if seat is None else {**self.herds[seat], animal: 0}
        return self.variant.edition.quartet_gain(others, animal, self.pedigrees_of(seat))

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
        by_seat = self.hands, self.counts, self.pedigrees
        all_or_none = all(len(each) in (0, len(self.herds)) for each in by_seat)
        return all_or_none and self.variant.edition.money_cards.issuperset(cards)


def view_for(game: Game, seat: Seat | None) -> View:
    phase = game.phase
    return View(
        seat=seat,
        hand=() if seat is None else game.hands[seat],
        offer=game.offer if seat == game.turn else (),
        herds=game.herds,
        scores=game.scores,
        deck=game.cards_left,
        dealt=game.dealt,
        next_donkey=game.next_donkey,
        turn=game.turn,
        phase=pedigree.seen_by(seat, game, phase) if isinstance(phase, phases.Claiming) else phase,
        prompt_id=game.prompt_id,
        prompt=None if seat is None else _prompt(game, seat),
        variant=game.variant,
        house_rules=game.house,
        hands=game.hands if game.variant.open_money else (),
        counts=tuple(map(len, game.hands)) if game.variant.open_counts else (),
        pedigrees=game.pedigrees if game.variant.master else (),
    )


def _prompt(game: Game, seat: Seat) -> Prompt | None:
    phase = game.phase
    if seat not in (phase.racers or phase.awaited(game.turn)):
        return None
    match phase:
        case phases.Bidding():
            least = phase.price + BID_STEP
            most = bid_limit(game, phase, seat)
            return MayBid(phase.card, least, most, leading=seat == phase.leader)
        case phases.Choosing(again):
            return MayChoose(bool(game.deck), () if again else possible_trades(game, seat))
        case phases.Deciding(card, _, price, leader):
            return MaySell(card, price, leader, can_buy=sum(game.hands[seat]) >= price)
        case phases.Paying(card, price):
            return MayPay(card, price)
        case phases.Answering(trade, palm, tied):
            return MayAnswer(game.turn, trade, palm, tied)
        case phases.Reoffering(trade):
            return MayReoffer(trade)
        case phases.Laying(_, pile):
            return MayLay(pile)
        case phases.Claiming(animal):
            return MayClaim(animal, min(len(game.hands[seat]), HIGHEST_CLAIM))
        case phases.DecidingClaim(animal, count, leader):
            return MaySellClaim(animal, count, leader, can_buy=len(game.hands[seat]) >= count)
        case phases.PayingClaim(animal, count):
            return MayPayClaim(animal, count)
        case phases.Sharing():
            assert game.looked_at
            return MayShare(game.looked_at)
        case phases.Over():
            return None
    assert_never(phase)

"""The whole truth about a game, secrets included. Players get only views of it."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from kuhhandel.rules.cards import (
    DECK_MONEY,
    DUEL,
    QUARTET,
    Animal,
    Card,
    Herd,
    Pedigrees,
    Seat,
    with_cards,
)
from kuhhandel.rules.events import Event
from kuhhandel.rules.money import Cards
from kuhhandel.rules.phases import Choosing, Phase
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.variant import CLASSIC, Variant

# A duel's deck has six of these nine. To hold no luck, it keeps all nine until six have come up.
DUEL_MONEY = [*DECK_MONEY] * 3
UNUSED_MONEY = 3


class HouseRules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # Bids are limited to the money the bidder holds.
    cash_bids: bool = False
    # Seconds for a decision, after which the host lets a bot make it.
    time_limit: Annotated[int, Meta(ge=5, le=3600)] | None = None


class NamedClaim(NamedTuple):
    seat: Seat
    # 0 for a pass.
    cards: int
    # Named before the count had fallen that far, as a bot does.
    early: bool


class Game(Struct, frozen=True, gc=False):
    hands: tuple[Cards, ...]
    herds: tuple[Herd, ...]
    scores: tuple[int, ...]
    # Unordered: a card is drawn only when it is turned up.
    deck: Mapping[Card, int]
    # All the money in the game, but for what a duel's deck has given in secret.
    dealt: int
    turn: Seat
    phase: Phase
    house: HouseRules
    pedigrees: tuple[Pedigrees, ...]
    # Under the challenger's palm, and still part of their hand.
    offer: Cards = ()
    moves: int = 0
    # How many moves had been made when the present question was put.
    prompt_id: int = 0
    variant: Variant = CLASSIC
    # On a rat, in the order in which they were laid.
    laid: Cards = ()
    # For a pedigree card, in the order in which they were named.
    claims: tuple[NamedClaim, ...] = ()
    looked_at: Card | None = None

    @property
    def duel(self) -> bool:
        return len(self.hands) == DUEL

    @property
    def cards_left(self) -> int:
        return sum(self.deck.values()) - (UNUSED_MONEY if self.duel and self._money_left else 0)

    @property
    def odds(self) -> Mapping[Card, float]:
        """How likely each card is to come up next, as weights."""
        if not (money := self._money_left):
            return self.deck
        share = (money - UNUSED_MONEY) / money
        return {card: n * share if card in DECK_MONEY else n for card, n in self.deck.items()}

    @property
    def _money_left(self) -> int:
        return sum(self.deck.get(card, 0) for card in DECK_MONEY)

    @property
    def seats(self) -> range:
        return range(len(self.hands))

    @property
    def next_donkey(self) -> int | None:
        """What the next donkey pays each player."""
        left = self.deck.get(Animal.DONKEY, 0) + (self.looked_at == Animal.DONKEY)
        return self.variant.edition.donkey_money[QUARTET - left] if left else None

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        """The other seats, starting with the next."""
        return (*range(seat + 1, len(self.hands)), *range(seat))

    def without(self, card: Card | None) -> tuple["Game", Card]:
        """Take a card off the deck. Raises Refusal if it is not there."""
        if not self.deck:
            raise Refusal(Reason.DECK_EMPTY)
        if card is None or card not in self.deck:
            raise Refusal(Reason.NOT_IN_DECK)
        deck = with_cards(self.deck, card, -1)
        if card in DECK_MONEY and self._money_left == UNUSED_MONEY + 1:
            deck = {each: n for each, n in deck.items() if each not in DECK_MONEY}
        return replace(self, deck=deck), card


Outcome: TypeAlias = tuple[Game, list[Event]]


def new_game(
    players: int, first: Seat = 0, house: HouseRules | None = None, variant: Variant = CLASSIC
) -> Game:
    if players not in variant.edition.players or not 0 <= first < players:
        raise ValueError(f"no game has {players} players and starts with seat {first}")
    if not all(0 <= seat < players for seat in variant.head_start):
        raise ValueError(f"a head start goes to a seat that {players} players do not have")
    hands = tuple(map(variant.first_hand, range(players)))
    return Game(
        hands=hands,
        herds=({},) * players,
        scores=(0,) * players,
        deck=dict(Counter(variant.deck() + DUEL_MONEY * (players == DUEL))),
        dealt=sum(map(sum, hands)),
        turn=first,
        phase=Choosing(),
        house=house or HouseRules(),
        pedigrees=((),) * players,
        variant=variant,
    )

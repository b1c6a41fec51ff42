"""The whole truth about a game. Only `hands` and `offer` are secret."""

from collections import Counter
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from kuhhandel.rules.cards import QUARTET, Animal, Herd, Seat
from kuhhandel.rules.events import Event
from kuhhandel.rules.money import Cards
from kuhhandel.rules.phases import Choosing, Phase
from kuhhandel.rules.variant import CLASSIC, Variant


class HouseRules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # Bids are limited to the money the bidder holds.
    cash_bids: bool = False
    # Seconds for a decision, after which the host lets a bot make it.
    time_limit: Annotated[int, Meta(ge=5, le=3600)] | None = None


class Game(Struct, frozen=True, gc=False):
    hands: tuple[Cards, ...]
    herds: tuple[Herd, ...]
    scores: tuple[int, ...]
    # Unordered: a card is drawn only when it is turned up.
    deck: Herd
    dealt: int
    turn: Seat
    phase: Phase
    house: HouseRules
    # Under the challenger's palm, and still part of their hand.
    offer: Cards = ()
    moves: int = 0
    # How many moves had been made when the present question was put.
    prompt_id: int = 0
    variant: Variant = CLASSIC

    @property
    def seats(self) -> range:
        return range(len(self.hands))

    @property
    def next_donkey(self) -> int | None:
        """What the next donkey pays each player."""
        left = self.deck.get(Animal.DONKEY)
        return self.variant.edition.donkey_money[QUARTET - left] if left else None

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        """The other seats, starting with the next."""
        return (*range(seat + 1, len(self.hands)), *range(seat))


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
        deck=dict(Counter(variant.deck())),
        dealt=sum(map(sum, hands)),
        turn=first,
        phase=Choosing(),
        house=house or HouseRules(),
        variant=variant,
    )

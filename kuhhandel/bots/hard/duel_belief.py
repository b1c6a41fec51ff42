"""Counting money in a duel, where only the cards from the deck are ever in doubt."""

from collections.abc import Sequence

from kuhhandel.bots.hard.belief import GUESSES, Belief, lacking
from kuhhandel.rules import Cards, Event, Seat
from kuhhandel.rules import events as told
from kuhhandel.rules.cards import DECK_MONEY, DUEL
from kuhhandel.rules.money import add, remove
from kuhhandel.rules.state import DUEL_MONEY


class DuelBelief(Belief):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat, DUEL)
        # The money cards that we have not seen: with the rival, in the deck or out of the game.
        self._unseen: Cards = tuple(DECK_MONEY[card] for card in DUEL_MONEY)
        self._looked_at: int | None = None

    def know(self, hands: Sequence[Cards]) -> None:
        super().know(hands)
        self._known = list(hands)
        # How many more cards the rival has, which came from the deck.
        self._hidden = 0

    def observe(self, event: Event) -> None:
        rival = 1 - self.seat
        match event:
            case told.DonkeyPaid(amount):
                self._known = [add(hand, [amount]) for hand in self._known]
            case told.LookedAt(_, card):
                self._looked_at = DECK_MONEY.get(card)
                return
            case told.CardGot(seat, None):
                # The card that we looked at is the first to be handed out.
                if seat == rival and self._looked_at:
                    self._reveal(rival, self._looked_at)
                elif seat == rival:
                    self._hidden += 1
                self._looked_at = None
            case told.MoneyGot(_, value):
                self._reveal(self.seat, value)
            case told.PilesSwapped(challenger, target, offer, counter):
                self._swap({challenger: offer, target: counter or ()})
            case _:
                return
        self.guesses = [self._guess() for _ in range(GUESSES)]

    def _swap(self, piles: dict[Seat, Cards]) -> None:
        rival = 1 - self.seat
        for card in lacking(self._known[rival], piles[rival]):
            self._hidden -= 1
            self._reveal(rival, card)
        self._known = [
            add(remove(hand, piles[seat]), piles[1 - seat]) for seat, hand in enumerate(self._known)
        ]

    def _reveal(self, seat: Seat, card: int) -> None:
        self._unseen = remove(self._unseen, [card])
        self._known[seat] = add(self._known[seat], [card])

    def _guess(self) -> list[Cards]:
        unseen = list(self._unseen)
        drawn = [unseen.pop(self._random.below(len(unseen))) for _ in range(self._hidden)]
        return [hand if s == self.seat else add(hand, drawn) for s, hand in enumerate(self._known)]

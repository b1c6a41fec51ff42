"""Counting money: a few guesses at all the hands, each kept in step with what a seat hears.

Every money card in play is known, so a guess only ever moves cards between hands. The guesses
come to differ at a trade between two other players, whose piles are unseen. When something shows
what a hand holds, a guess that contradicts it is replaced or corrected.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import assert_never

from kuhhandel.rules import Cards, Event, Seat, cheapest_payment
from kuhhandel.rules import events as told
from kuhhandel.rules.edition import CLASSIC_EDITION, MONEY_CARDS
from kuhhandel.rules.money import add, remove

GUESSES = 16
# How likely each card is to be part of a pile that we do not get to see.
_PILE_ODDS = {card: 1 + min(card // 50, 2) for card in MONEY_CARDS}
# How often to draw two unseen piles before giving up on finding a pair that fits the outcome.
_PILE_TRIES = 6

Guess = list[Cards]


class PortableRandom:
    """A generator simple enough for the training simulator to roll the very same numbers."""

    def __init__(self) -> None:
        self._state = 1

    def below(self, limit: int) -> int:
        self._state = (self._state * 1664525 + 1013904223) & 0xFFFFFFFF
        return (self._state >> 16) * limit >> 16


class Belief:
    def __init__(self, seat: Seat, players: int) -> None:
        self.seat = seat
        self.know([CLASSIC_EDITION.first_hand] * players)
        self._random = PortableRandom()
        self._challenger = self._target = seat
        self._offer_palm = self._counter_palm = 0
        # Who has laid each card on the rat, and our own. They leave their hands when it is taken.
        self._layers: list[Seat] = []
        self._laid: list[int] = []

    def know(self, hands: Sequence[Cards]) -> None:
        """Stop guessing: these are the hands, as at the start or with open money."""
        self.guesses: list[Guess] = [list(hands) for _ in range(GUESSES)]
        # Trades we did not see, for each seat, since its hand was last shown.
        self.unseen_trades = [0] * len(hands)

    def count(self, counts: Sequence[int]) -> None:
        """Make every guess agree with how many cards each seat is seen to hold."""
        for guess in self.guesses:
            spare = [s for s, count in enumerate(counts) for _ in range(len(guess[s]) - count)]
            short = [s for s, count in enumerate(counts) for _ in range(count - len(guess[s]))]
            for giver, taker in zip(spare, short, strict=False):
                _move(guess, giver, taker, guess[giver][:1])

    def on_the_rat(self) -> float:
        """The money that lies there, if the others have laid their cheapest cards."""
        theirs = Counter(seat for seat in self._layers if seat != self.seat).items()
        piles = (sum(sum(guess[seat][:n]) for seat, n in theirs) for guess in self.guesses)
        return sum(self._laid) + fmean(piles)

    def hands(self, seat: Seat) -> list[Cards]:
        return [guess[seat] for guess in self.guesses]

    def cash(self, seat: Seat) -> float:
        return sum(sum(guess[seat]) for guess in self.guesses) / GUESSES

    def observe(self, event: Event) -> None:
        match event:
            case told.BidMade() | told.Passed() | told.CardTurned() | told.HammerFell():
                pass
            case told.DonkeyPaid(amount):
                self.guesses = [[add(hand, [amount]) for hand in guess] for guess in self.guesses]
            case told.CaughtShort(seat, _, hand):
                if seat != self.seat:
                    self._shown(seat, hand)
            case told.Purchased(buyer, payee, _, price):
                if self.seat not in (buyer, payee):
                    self._unseen_payment(buyer, payee, price)
            case told.CardsPaid(payer, payee, cards):
                self._seen_swap(payer, payee, cards, ())
            case told.PilesSwapped(challenger, target, offer, counter):
                self._seen_swap(challenger, target, offer, counter or ())
            case told.Challenged(challenger, target, _, _, palm):
                self._challenger, self._target = challenger, target
                self._offered(palm)
            case told.Reoffered(_, palm):
                self._offered(palm)
            case told.Countered(target, palm):
                self._counter_palm = palm
                self._holds_palm(target, palm)
            case told.Tied():
                self._unseen_swap(0)
            case told.TradeWon(winner):
                self._unseen_swap(1 if winner == self._challenger else -1)
            case told.Laid(seat):
                self._layers.append(seat)
            case told.CardLaid(_, value):
                self._laid.append(value)
            case told.RatTaken(taker):
                if taker != self.seat:
                    self._unseen_pile(taker)
            case told.PileTaken(_, cards):
                self._seen_pile(cards)
            case told.Claimed(seat, count):
                self._holds(seat, count)
            case told.PedigreeWon(buyer, _, count, payee):
                if payee is not None and self.seat not in (buyer, payee):
                    self._cheapest_cards(buyer, payee, count)
            case (
                told.KeptFree()
                | told.Offered()
                | told.Accepted()
                | told.RatTurned()
                | told.RatsGathered()
                | told.PedigreeTurned()
                | told.QuartetClosed()
                | told.Skipped()
                | told.GameOver()
            ):
                pass
            case told.Drew() | told.LookedAt() | told.Shared() | told.CardGot() | told.MoneyGot():
                # A duel has a DuelBelief.
                pass
            case _:
                assert_never(event)

    def _unseen_pile(self, taker: Seat) -> None:
        for seat, count in Counter(self._layers).items():
            if seat == self.seat:
                self._seen_swap(seat, taker, tuple(self._laid), ())
            elif seat != taker:
                self._cheapest_cards(seat, taker, count)
        self._layers, self._laid = [], []

    def _seen_pile(self, cards: Cards) -> None:
        for seat, card in zip(self._layers, cards, strict=True):
            if seat != self.seat:
                self._seen_swap(seat, self.seat, (card,), ())
        self._layers, self._laid = [], []

    def _cheapest_cards(self, giver: Seat, taker: Seat, count: int) -> None:
        self._holds(giver, count)
        for guess in self.guesses:
            _move(guess, giver, taker, guess[giver][:count])

    def _offered(self, palm: int) -> None:
        self._offer_palm, self._counter_palm = palm, 0
        self._holds_palm(self._challenger, palm)

    def _holds_palm(self, seat: Seat, palm: int) -> None:
        if palm > 1:
            self._holds(seat, palm)

    def _holds(self, seat: Seat, count: int) -> None:
        if seat != self.seat:
            self._require(seat, lambda hand: len(hand) >= count)

    def _shown(self, seat: Seat, shown: Cards) -> None:
        self._require(seat, lambda hand: hand == shown, shown)
        for guess in self.guesses:
            if extra := remove(guess[seat], shown):
                others = self._others(seat)
                _move(guess, seat, others[self._random.below(len(others))], extra)
        self.unseen_trades[seat] = 0

    def _unseen_payment(self, payer: Seat, payee: Seat, price: int) -> None:
        self._require(payer, lambda hand: sum(hand) >= price)
        for guess in self.guesses:
            _move(guess, payer, payee, cheapest_payment(guess[payer], price) or ())

    def _seen_swap(self, one: Seat, other: Seat, there: Cards, back: Cards) -> None:
        rival, cards = (other, back) if one == self.seat else (one, there)
        self._require(rival, lambda hand: not lacking(hand, cards), cards)
        for guess in self.guesses:
            _move(guess, one, other, there)
            _move(guess, other, one, back)

    def _unseen_swap(self, outcome: int) -> None:
        """Swap piles of the sizes seen. `outcome` is the sign of offer minus counter."""
        challenger, target = self._challenger, self._target
        # After a second tie the piles have already changed hands.
        if self.seat in (challenger, target) or not self._offer_palm:
            return
        for guess in self.guesses:
            for _ in range(_PILE_TRIES):
                offer = self._pile(guess[challenger], self._offer_palm)
                counter = self._pile(guess[target], self._counter_palm)
                lead = sum(offer) - sum(counter)
                if not self._counter_palm or (lead > 0) - (lead < 0) == outcome:
                    _move(guess, challenger, target, offer)
                    _move(guess, target, challenger, counter)
                    break
        self._offer_palm = 0
        self.unseen_trades[challenger] += 1
        self.unseen_trades[target] += 1

    def _pile(self, hand: Cards, palm: int) -> Cards:
        if palm == 1 and not self._random.below(4):
            return ()
        rest, pile = list(hand), []
        odds = sum(_PILE_ODDS[card] for card in hand)
        for _ in range(min(palm, len(hand))):
            roll = self._random.below(odds)
            for card in rest:
                roll -= _PILE_ODDS[card]
                if roll < 0:
                    break
            rest.remove(card)
            pile.append(card)
            odds -= _PILE_ODDS[card]
        return tuple(pile)

    def _require(
        self, seat: Seat, fits: Callable[[Cards], bool], cards: Cards | None = None
    ) -> None:
        """Make every guess fit what has been learned of a hand; `cards` are known to be in it."""
        fitting = [guess for guess in self.guesses if fits(guess[seat])]
        for index, guess in enumerate(self.guesses):
            if fits(guess[seat]):
                continue
            # Copying from just a few would leave us sure of a guess that was only lucky.
            if len(fitting) >= GUESSES // 4:
                self.guesses[index] = list(fitting[self._random.below(len(fitting))])
            elif cards is None:
                while not fits(guess[seat]) and self._fetch(guess, seat, None):
                    pass
            else:
                for card in lacking(guess[seat], cards):
                    self._fetch(guess, seat, card)

    def _fetch(self, guess: Guess, seat: Seat, wanted: int | None) -> bool:
        """Move a card, any if none is named, to this seat from another hidden hand."""
        found = [
            (other, card)
            for other in self._others(seat)
            for card in guess[other]
            if wanted in (None, card)
        ]
        if found:
            other, card = found[self._random.below(len(found))]
            _move(guess, other, seat, (card,))
        return bool(found)

    def _others(self, seat: Seat) -> list[Seat]:
        return [other for other in range(len(self.unseen_trades)) if other not in (seat, self.seat)]


def lacking(hand: Cards, cards: Cards) -> list[int]:
    missing = list(cards)
    for card in hand:
        if card in missing:
            missing.remove(card)
    return missing


def _move(guess: Guess, giver: Seat, taker: Seat, cards: Cards) -> None:
    if cards:
        guess[giver] = remove(guess[giver], cards)
        guess[taker] = add(guess[taker], cards)

"""A duel's turn: look at one card, then share it and the next between the two players."""

from msgspec.structs import replace

from kuhhandel.rules.cards import DECK_MONEY, PEDIGREE_CARDS, Animal, Card, Seat
from kuhhandel.rules.events import CardGot, Drew, Event, LookedAt, MoneyGot, Shared
from kuhhandel.rules.phases import Sharing
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.state import Game, Outcome
from kuhhandel.rules.turns import add_animals, add_money, add_pedigree, end_turn, pay_donkey_money


def draw(game: Game, card: Card | None) -> Outcome:
    if not game.duel:
        raise Refusal(Reason.DUEL_ONLY)
    game, card = game.without(card)
    return replace(game, phase=Sharing(), looked_at=card), [
        Drew(game.turn),
        LookedAt(game.turn, card),
    ]


def share(game: Game, following: Card | None, *, keep: bool) -> Outcome:
    assert game.looked_at
    owners = (game.turn, 1 - game.turn) if keep else (1 - game.turn, game.turn)
    events: list[Event] = [Shared(game.turn, keep)]
    game, first = _hand_out(
        replace(game, looked_at=None), owners[0], game.looked_at, game.next_donkey
    )
    if not game.deck:
        if following:
            raise Refusal(Reason.NOT_IN_DECK)
        return end_turn(game, events + first)
    rest, card = game.without(following)
    game, second = _hand_out(rest, owners[1], card, game.next_donkey)
    return end_turn(game, events + first + second)


def _hand_out(game: Game, seat: Seat, card: Card, gift: int | None) -> Outcome:
    if value := DECK_MONEY.get(card):
        return add_money(game, seat, (value,)), [CardGot(seat, None), MoneyGot(seat, value)]
    if card in PEDIGREE_CARDS:
        return add_pedigree(game, seat, PEDIGREE_CARDS[card]), [CardGot(seat, card)]
    game, paid = pay_donkey_money(game, gift) if card == Animal.DONKEY and gift else (game, [])
    game, closed = add_animals(game, seat, Animal(card))
    return game, [CardGot(seat, card), *paid, *closed]

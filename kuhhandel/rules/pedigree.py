"""A pedigree card goes to whoever offers the most money cards, whatever their value.

Only the winning claim is a move of the game. Whoever runs it gathers the others with
`name_claim`, which leaves no trace in the record, and then plays `best_claim`.
"""

from msgspec.structs import replace

from kuhhandel.rules.cards import Animal, Seat
from kuhhandel.rules.events import CardsPaid, Claimed, Event, PedigreeTurned, PedigreeWon
from kuhhandel.rules.money import Cards
from kuhhandel.rules.moves import Claim, Move, Pass
from kuhhandel.rules.phases import Claiming, DecidingClaim, PayingClaim
from kuhhandel.rules.refusals import Reason, Refusal
from kuhhandel.rules.state import Game, NamedClaim, Outcome
from kuhhandel.rules.turns import add_pedigree, end_turn, hand_over

HIGHEST_CLAIM = 10


def turn_up(game: Game, animal: Animal) -> Outcome:
    claiming = Claiming(animal, game.clockwise_from(game.turn))
    return replace(game, phase=claiming), [PedigreeTurned(game.turn, animal)]


def name_claim(game: Game, seat: Seat, move: Move) -> Game:
    """Note a Claim or a Pass in secret. Raises Refusal."""
    claiming = game.phase
    if not (isinstance(claiming, Claiming) and isinstance(move, Claim | Pass)):
        raise Refusal(Reason.NOT_NOW)
    if seat not in claiming.silent:
        raise Refusal(Reason.OWN_AUCTION if seat == game.turn else Reason.NOT_YOUR_MOVE)
    cards = _checked(game, seat, move.count) if isinstance(move, Claim) else 0
    named = NamedClaim(seat, cards, early=claiming.count is None or cards < claiming.count)
    silent = tuple(each for each in claiming.silent if each != seat)
    return replace(game, phase=replace(claiming, silent=silent), claims=(*game.claims, named))


def seen_by(seat: Seat | None, game: Game, claiming: Claiming) -> Claiming:
    """Under a clock nobody passes, so to have spoken would give a losing claim away."""
    if claiming.count is None:
        return claiming
    others = game.clockwise_from(game.turn)
    return replace(claiming, silent=tuple(s for s in others if s != seat or s in claiming.silent))


def best_claim(game: Game) -> NamedClaim | None:
    """The highest. Between equals the first press, or else the first to the auctioneer's left."""
    order = game.clockwise_from(game.turn)
    claims = (each for each in game.claims if each.cards)
    return min(
        claims, key=lambda c: (-c.cards, c.early, c.early and order.index(c.seat)), default=None
    )


def claim(game: Game, claiming: Claiming, seat: Seat, count: int) -> Outcome:
    deciding = DecidingClaim(claiming.animal, _checked(game, seat, count), seat)
    return replace(game, phase=deciding, claims=()), [Claimed(seat, count)]


def _checked(game: Game, seat: Seat, count: int) -> int:
    if seat == game.turn:
        raise Refusal(Reason.OWN_AUCTION)
    if not 1 <= count <= HIGHEST_CLAIM:
        raise Refusal(Reason.CLAIM_OUT_OF_RANGE, HIGHEST_CLAIM)
    if count > len(game.hands[seat]):
        raise Refusal(Reason.TOO_FEW_CARDS)
    return count


def hammer(game: Game, claiming: Claiming) -> Outcome:
    game = add_pedigree(replace(game, claims=()), game.turn, claiming.animal)
    return end_turn(game, [PedigreeWon(game.turn, claiming.animal)])


def sell(game: Game, sale: DecidingClaim) -> Outcome:
    return replace(game, phase=PayingClaim(sale.animal, sale.count, sale.leader)), []


def purchase(game: Game, sale: DecidingClaim | PayingClaim, buyer: Seat, cards: Cards) -> Outcome:
    if len(cards) != sale.count:
        raise Refusal(Reason.WRONG_COUNT, sale.count)
    payee = sale.leader if buyer == game.turn else game.turn
    events: list[Event] = [
        PedigreeWon(buyer, sale.animal, sale.count, payee),
        CardsPaid(buyer, payee, tuple(sorted(cards))),
    ]
    return end_turn(add_pedigree(hand_over(game, buyer, payee, cards), buyer, sale.animal), events)

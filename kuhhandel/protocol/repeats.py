"""Whether a move has already been made, for a player who never heard that it counted."""

from collections.abc import Sequence

from kuhhandel.protocol.requests import Play
from kuhhandel.record import Played
from kuhhandel.rules import Bid, Pass, Seat, without_card


def was_made(play: Play, seat: Seat, moves: Sequence[Played]) -> bool:
    """A prompt's id is the place, among the game's moves, at which its answers begin."""
    price = 0
    for mover, move in moves[play.prompt_id :]:
        same = (mover, without_card(move)) == (seat, play.move)
        if same and (move != Pass() or play.price == price):
            return True
        if isinstance(move, Bid):
            price = move.amount
        elif not isinstance(move, Pass):
            break
    return False

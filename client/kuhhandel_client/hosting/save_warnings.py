"""What a table's owner must know, as it closes, of games that are not in the games folder."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kuhhandel.text.problems import N_, Problem

if TYPE_CHECKING:
    from kuhhandel_server import Host
    from kuhhandel_server.storage.unsaved import Unsaved

LOST = N_("The record of a game is lost: no disk would take it")
_NO_ROOM = N_("No other place had room for its record")


def save_warnings(host: "Host") -> list[Problem]:
    return [sentence for game in host.unsaved_games() for sentence in whereabouts(game)]


def tell_of_a_loss(warnings: Iterable[Problem]) -> bool:
    return any(each.sentence == _NO_ROOM for each in warnings)


def whereabouts(game: "Unsaved") -> list[Problem]:
    saved, moves = game.moves_resumable, game.moves
    if moves is None:
        sentences = [N_("The game could not be saved in {folder}")]
        sentences += [
            N_("Its record is in {copy}: move it somewhere safe") if game.copy else _NO_ROOM
        ]
    elif saved is None:
        sentences = [N_("The game could not be saved in {folder}, and cannot be continued")]
        sentences += [N_("Its record so far is in {copy}") if game.copy else _NO_ROOM]
    elif saved < moves:
        sentences = [N_("Only {saved} of {moves} moves are saved: the game would go on from there")]
        sentences += [_NO_ROOM]
    else:
        sentences = [
            N_("The game can be continued, but {folder} is full or read-only"),
            N_("Mend that and continue soon: a restart may clear the copy in the temporary folder"),
        ]
    values = {"saved": saved, "moves": moves, "copy": game.copy}
    return [Problem(each, folder=game.record_file.parent, **values) for each in sentences]

"""What is said of a table's games when it closes: only what is really on a disk."""

from typing import TYPE_CHECKING

from kuhhandel.text.problems import N_, Problem
from kuhhandel_client.net.hosting import Farewell

if TYPE_CHECKING:
    from kuhhandel_server import Host
    from kuhhandel_server.storage.saving import Unsaved

LOST = N_("The record of a game is lost: no disk would take it")


def farewell(host: "Host") -> Farewell:
    """It has nothing to say if every game is where it belongs."""
    unsaved = host.unsaved_games()
    sentences = tuple(sentence for game in unsaved for sentence in whereabouts(game))
    return Farewell(sentences, lost=any(game.copy is None for game in unsaved))


def whereabouts(game: "Unsaved") -> list[Problem]:
    if game.finished:
        sentences = [N_("The game could not be saved in {folder}")]
    elif game.moves_resumable is None:
        sentences = [N_("The game could not be saved in {folder}, and cannot be continued")]
    else:
        sentences = [N_("Only {saved} of {moves} moves are saved: the game would go on from there")]
    if game.copy is None:
        sentences.append(N_("No other place had room for its record"))
    elif game.finished:
        sentences.append(N_("Its record is in {copy}: move it somewhere safe"))
    elif game.moves_resumable is None:
        sentences.append(N_("Its record so far is in {copy}"))
    else:
        sentences.append(N_("To go on from the last move, make room and copy {copy} into {folder}"))
    values = {"saved": game.moves_resumable, "moves": game.moves, "copy": game.copy}
    return [Problem(each, folder=game.record_file.parent, **values) for each in sentences]

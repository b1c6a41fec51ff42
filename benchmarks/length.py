"""Replaying, resuming and rejoining a game ten times the usual length.

These run in this process: a program's start-up would hide how the work itself grows.
"""

import asyncio
import time
from itertools import count
from statistics import median

from kuhhandel import record, rules
from kuhhandel.protocol.pace import Pace
from kuhhandel.record import Played
from kuhhandel.system.files import games_folder, home
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.routes import FixedRoute
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage import Storage
from kuhhandel_server import Host
from tests.support import positions
from tests.support.programs import free_port, laptop

ROUNDS = 15


def _drawn_out(at_least: int) -> positions.Moves:
    """A game in which the same few animals are traded to and fro, up to its last card."""

    def dawdle(game: rules.Game) -> Played | None:
        if game.moves > at_least:
            return None
        if isinstance(game.phase, rules.Answering):
            return Played(game.phase.trade.target, rules.Accept())
        prompt = rules.view_for(game, game.turn).prompt
        for trade in prompt.trades if isinstance(prompt, rules.MayChoose) else ():
            if game.herds[game.turn][trade.animal] < game.herds[trade.target][trade.animal]:
                return Played(game.turn, rules.Challenge(trade.target, trade.animal, ()))
        return None

    moves = []
    for played, game in positions.play(3, dawdle):
        moves.append(played)
        if not game.deck:
            break
    return moves


async def _times(moves: positions.Moves) -> tuple[float, float, float]:
    ann = laptop("Ann")
    file = positions.save(
        moves, home(), [ann, laptop("Boris")], pace=Pace.UNTIMED, port=free_port()
    )
    began = time.perf_counter()
    record.read(next(games_folder().glob(f"*{file.stem}*"))).outcome()
    replayed = time.perf_counter()
    host = Host.resume(file)
    resumed = time.perf_counter()
    await host.open()
    await asyncio.sleep(0.3)
    ticket = Storage(ann).tickets.take(host.settings.id, "Ann")
    session = Session(FixedRoute(Endpoint("127.0.0.1", host.settings.port)), ticket.token, "Ann")
    knocked = time.perf_counter()
    visit = asyncio.create_task(session.run())
    await session.until(lambda: session.view)
    rejoined = time.perf_counter()
    visit.cancel()
    await host.close()
    return replayed - began, resumed - replayed, rejoined - knocked


def main() -> None:
    usual = positions.last_card(3)
    longer = (_drawn_out(detour) for detour in count(7 * len(usual), 50))
    long = next(moves for moves in longer if len(moves) >= 10 * len(usual))
    runs = [[asyncio.run(_times(moves)) for moves in (usual, long)] for _ in range(ROUNDS)]
    print(f"  {len(usual)} moves against {len(long)}")
    for n, what in enumerate(("replay", "resume", "rejoin")):
        short, slow = (median(run[which][n] for run in runs) * 1000 for which in (0, 1))
        print(f"  {what}: {short:.1f} ms against {slow:.1f} ms, {slow / short:.1f}×")
